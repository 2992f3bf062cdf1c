// Refusing an output that is too large, before any of it is written. Past a stated limit these
// throw std::invalid_argument, and for a disk that lacks the room std::system_error.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// For a board of this size, whatever its cells.
void check_board_output(const Destination& to, Format format, Size board);

// For cells with the bounds of `pattern`. Their box and population are asked for only if they
// count.
void check_output_size(const Destination& to, Format format, const Pattern& pattern,
                       const std::function<std::optional<Rect>()>& box,
                       const std::function<Count()>& population);

// One count in RLE is limited, so a vast gap takes many. `box` is that of the live cells.
void check_rle_gaps(const Pattern& pattern, const Rect& box);

// For an npy of the start and so many more frames.
void check_frames_output(const Destination& to, std::int64_t steps, double frame_bytes);

}  // namespace simdlife::io::detail
