// Where results go.
#pragma once

#include <list>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <simdlife/io.hpp>

#include "arguments.hpp"
#include "system.hpp"

namespace simdlife::cli {

// Throws now, rather than after a long run, if the output has no known format or is unwritable.
void check_output(const OutputArguments& output);

// The format of --format, else of the file's extension.
std::optional<io::Format> named_format(const OutputArguments& output);

// For a check: writing goes through `Results`.
io::Destination destination(const OutputArguments& output);

// Throws std::invalid_argument if `path` would replace the file that `stream` is open on. "-" is
// standard output.
void check_apart(const std::string& path, const std::string& stream);

// The files of one command. None changes before `commit`, so a command that fails changes none.
class Results {
 public:
  io::OutputFile& open(const std::string& path) { return files_.emplace_back(os::path_of(path)); }
  io::Destination open(const OutputArguments& output);

  // Prints `report`, and then gives the files their names. It is the last thing a command does.
  void commit(std::string_view report = {});

 private:
  std::list<io::OutputFile> files_;
};

// The error's cause, and the flag that bears on it if there is one.
std::string explain(const std::invalid_argument& error);

// Writes a line to standard error. Whatever it quotes cannot act on the terminal.
void say(std::string_view line);

// Writes to standard output. Throws std::system_error if it cannot.
void print(std::string_view text);

}  // namespace simdlife::cli
