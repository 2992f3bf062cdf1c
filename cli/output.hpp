// Where results go.
#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include <simdlife/io.hpp>

#include "arguments.hpp"

namespace simdlife::cli {

// Throws now, rather than after a long run, if the output has no known format or is unwritable.
void check_output(const OutputArguments& output);

// The format of --format, else of the file's extension.
std::optional<io::Format> named_format(const OutputArguments& output);

io::Destination destination(const OutputArguments& output);

// The error's cause, and the flag that bears on it if there is one.
std::string explain(const std::invalid_argument& error);

// Writes to standard output. Throws std::system_error if it cannot.
void print(std::string_view text);

}  // namespace simdlife::cli
