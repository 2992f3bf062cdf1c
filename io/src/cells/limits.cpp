#include "cells/limits.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace simdlife::io::detail {
namespace {

// Rows are whole 64-bit words.
std::int64_t packed_row_bytes(Size size) { return (size.width + 63) / 64 * 8; }

bool fits(Size size, std::int64_t row_bytes, std::uint64_t limit) {
  return row_bytes == 0 ||
         static_cast<std::uint64_t>(size.height) <= limit / static_cast<std::uint64_t>(row_bytes);
}

void check_memory(Size size, std::int64_t row_bytes, std::size_t memory_limit) {
  const std::uint64_t limit = memory_limit_or_default(memory_limit);
  if (!fits(size, row_bytes, limit)) {
    throw std::invalid_argument(
        "a " + std::to_string(size.width) + "x" + std::to_string(size.height) +
        " board exceeds the memory limit of " + std::to_string(limit) + " bytes");
  }
}

}  // namespace

void check_size(Size size) {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side) {
    throw std::invalid_argument("a board's width and height must be from 1 to " +
                                std::to_string(max_side));
  }
}

bool fits_memory(Size size, std::size_t memory_limit) {
  return fits(size, packed_row_bytes(size), memory_limit);
}

void check_plane_memory(std::uint64_t bytes, std::size_t limit) {
  if (bytes <= limit) return;
  throw std::invalid_argument("on the plane, the pattern exceeds the memory limit of " +
                              std::to_string(limit) + " bytes");
}

void check_row_memory(std::uint64_t cols, std::uint64_t bytes) {
  constexpr std::uint64_t too_few_to_ask = 1 << 20;
  if (bytes <= too_few_to_ask || bytes <= memory_limit_or_default(0)) return;
  throw std::invalid_argument("a row of " + std::to_string(cols) +
                              " cells is too wide for memory: it takes " + std::to_string(bytes) +
                              " bytes, and the limit is " +
                              std::to_string(memory_limit_or_default(0)));
}

PackedBoard make_board(Size size, std::size_t memory_limit) {
  check_memory(size, packed_row_bytes(size), memory_limit);
  return {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)};
}

Board make_byte_board(Size size, std::size_t memory_limit) {
  check_memory(size, size.width, memory_limit);
  return {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)};
}

}  // namespace simdlife::io::detail
