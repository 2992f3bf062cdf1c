// The one way from a writer to a file or a stream.
#pragma once

#include <functional>

#include <simdlife/io.hpp>

#include "streams/sink.hpp"

namespace simdlife::io::detail {

inline bool is_picture(Format format) { return format == Format::png || format == Format::gif; }

// As WriteOptions::format says, for cells that were read as `input`. Throws std::invalid_argument
// for an unknown extension, a format that is only read, or a picture's options that are wrong.
Format output_format(const Destination& to, const WriteOptions& options, Format input);

// Calls `fill` with the destination's file, which it then commits unless the caller is to.
void fill_file(const Destination& to, const std::function<void(OutputFile&)>& fill);

// Writes what `produce` puts into the sink. If that throws, no file is made or changed.
void write_to(const Destination& to, const std::function<void(Sink&)>& produce);

}  // namespace simdlife::io::detail
