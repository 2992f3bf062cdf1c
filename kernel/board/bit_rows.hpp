#pragma once

#include <cstddef>
#include <cstdint>

#include "base/arithmetic.hpp"

namespace simdlife::detail {

/// Rows of packed bits that someone else owns: column c is bit c % 8 of byte c / 8.
struct BitRows {
  std::uint8_t* data = nullptr;
  std::size_t rows = 0;
  std::size_t cols = 0;
  std::size_t stride = 0;

  [[nodiscard]] std::uint8_t* row(std::size_t r) const { return data + r * stride; }
  [[nodiscard]] std::size_t row_bytes() const { return divide_up(cols, 8); }
};

/// What a board that is to be run holds for a cell.
enum class Cells { bytes, bits };

/// The bytes of a packed row that is whole 64-bit words.
constexpr std::size_t word_bytes(std::size_t cols) { return 8 * divide_up(cols, 64); }

/// Copies `count` bits. Touches only the bytes that hold them, and keeps those bytes' other bits.
void copy_bits(const std::uint8_t* from, std::size_t from_bit, std::uint8_t* to, std::size_t to_bit,
               std::size_t count);

}  // namespace simdlife::detail
