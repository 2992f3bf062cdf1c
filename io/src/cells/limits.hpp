// The limits that docs/reference/formats.md states.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

inline constexpr std::int64_t max_run_length = 2'147'483'647;
inline constexpr std::int64_t max_side = Size::max_side;
// Small enough that sums and differences of a few coordinates cannot overflow.
inline constexpr std::int64_t max_coordinate = 1'000'000'000'000'000'000;
inline constexpr const char* beyond_max_coordinate = "the pattern reaches beyond coordinate 10^18";
inline constexpr std::size_t max_line_length = std::size_t{1} << 20;  // of a comment or header
inline constexpr std::size_t most_picture_pixels = std::size_t{1} << 28;
inline constexpr std::int64_t most_gif_frames = std::int64_t{1} << 20;
// Of output that spells out what a pattern only counts: empty space, or the cells of a run.
inline constexpr std::uint64_t most_spelled_bytes = std::uint64_t{1} << 32;
inline constexpr std::uint64_t most_frame_bytes = std::uint64_t{1}
                                                  << 40;                // of all frames in an npy
inline constexpr std::int64_t most_empty_rows = std::int64_t{1} << 20;  // of a board with no width
// Beyond this much, text from gzip data may be only so many times the data's size. A binary grid's
// cells do not count, as its header is checked against the memory limit.
inline constexpr std::uint64_t unchecked_gzip_text = std::uint64_t{1} << 27;
inline constexpr std::uint64_t max_gzip_ratio = 200;

// Throws std::invalid_argument if a cell of the run lies beyond max_coordinate.
inline void check_coordinates(Run run) {
  if (std::min(run.x, run.y) < -max_coordinate || std::max(run.x, run.y) > max_coordinate ||
      run.length > max_coordinate - run.x + 1) {
    throw std::invalid_argument(beyond_max_coordinate);
  }
}

// Throws std::invalid_argument unless both sides are from 1 to max_side.
void check_size(Size size);

// At one bit a cell.
bool fits_memory(Size size, std::size_t memory_limit);

// Throws std::invalid_argument if a plane of so many bytes exceeds the limit.
void check_plane_memory(std::uint64_t bytes, std::size_t limit);

// Throws std::invalid_argument if writing one row takes more than the default memory limit.
void check_row_memory(std::uint64_t cols, std::uint64_t bytes);

// A dead board. Throws std::invalid_argument, before allocating, if it exceeds the limit.
PackedBoard make_board(Size size, std::size_t memory_limit);

// The same at one byte a cell.
Board make_byte_board(Size size, std::size_t memory_limit);

}  // namespace simdlife::io::detail
