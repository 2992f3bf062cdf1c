#pragma once

#include <cstddef>

namespace simdlife::detail {

inline constexpr std::size_t cache_line = 64;

constexpr std::size_t divide_up(std::size_t value, std::size_t unit) {
  return value / unit + (value % unit != 0 ? 1 : 0);
}

constexpr std::size_t round_up(std::size_t value, std::size_t unit) {
  return divide_up(value, unit) * unit;
}

/// Where part `index` begins when `total` things are dealt into `parts` nearly equal parts.
constexpr std::size_t part_begin(std::size_t total, std::size_t parts, std::size_t index) {
  return total / parts * index + (index < total % parts ? index : total % parts);
}

/// `(rows - 1) * stride + cols`, or 0 for an empty board.
/// Throws std::invalid_argument if no object can be that large.
std::size_t board_bytes(std::size_t rows, std::size_t cols, std::size_t stride);

}  // namespace simdlife::detail
