// What the command asks of the system, beyond the files of simdlife::io.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <simdlife/io.hpp>

namespace simdlife::cli::os {

// Names are UTF-8 on Windows, where GCC 12's `path` takes a plain string for Latin-1.
inline std::filesystem::path path_of(const std::string& name) {
  return std::u8string(name.begin(), name.end());
}

// Makes the three standard streams fit to carry bytes, and a terminal fit to be drawn on.
void prepare_streams();

enum Stream { standard_output = 1, standard_error = 2 };
bool is_terminal(Stream stream);

// Of standard error, in characters; 0 x 0 if it is not known.
io::Size terminal_size();

// Past every buffer and lock. Failures are ignored.
void write_error(std::string_view text);

// "-" is standard output.
bool are_one_file(const std::string& a, const std::string& b);

// A name in the folder for temporary files, for a file that only this user may read.
std::optional<std::string> private_file(const std::string& extension);

// From now on another thread calls `answer` for each signal that would end or suspend the command.
// `alone` is false for one of many ranks.
using Answer = void (*)(int signal, bool fatal);
void watch_signals(bool alone, Answer answer);

// Whoever started the command must see the signal itself, or a script would go on to its next line.
void take_default_action(int signal);

// For a command about to end, whose removed files may take long to close.
void hasten_the_end();

}  // namespace simdlife::cli::os
