// Where results go.
#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include <simdlife/io.hpp>

#include "arguments.hpp"
#include "sink.hpp"

namespace simdlife::cli {

// Throws now, rather than after a long run, if the output has no known format or is unwritable.
void check_output(const OutputArguments& output);

// The format of --format, else of the file's extension.
std::optional<io::Format> named_format(const OutputArguments& output);

// That, else `fallback` if it can be written, else RLE.
io::Format output_format(const OutputArguments& output, io::Format fallback);

// Writes in that format.
void write_output(const io::Pattern& pattern, const OutputArguments& output, io::Format fallback);

// Writes what `produce` puts into the sink.
void write_output(const OutputArguments& output,
                  const std::function<void(io::detail::Sink&)>& produce);

// Writes to standard output. Throws std::system_error if it cannot.
void print(std::string_view text);

}  // namespace simdlife::cli
