// Where results go.
#pragma once

#include <string_view>

#include <simdlife/io.hpp>

#include "arguments.hpp"

namespace simdlife::cli {

// Throws now, rather than after a long run, if the output has no known format or is unwritable.
void check_output(const OutputArguments& output);

// The format of --format, else of the file's extension, else `fallback`.
io::Format output_format(const OutputArguments& output, io::Format fallback);

// Writes in that format.
void write_output(const io::Pattern& pattern, const OutputArguments& output, io::Format fallback);

// Writes to standard output. Throws std::system_error if it cannot.
void print(std::string_view text);

}  // namespace simdlife::cli
