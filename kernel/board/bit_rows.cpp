#include "board/bit_rows.hpp"

#include <algorithm>
#include <cstring>

#include <simdlife/packed_board.hpp>

namespace simdlife::detail {

BitRows bits_of(const PackedBoard& board) noexcept {
  return {board.bits_.data(), board.rows(), board.cols(), board.bits_.cols()};
}

void copy_bits(const std::uint8_t* from, std::size_t from_bit, std::uint8_t* to, std::size_t to_bit,
               std::size_t count) {
  if ((from_bit | to_bit) % 8 == 0) {
    const std::size_t whole = count / 8 * 8;
    std::memcpy(to + to_bit / 8, from + from_bit / 8, whole / 8);
    from_bit += whole;
    to_bit += whole;
    count -= whole;
  }
  while (count != 0) {
    const std::size_t bits = std::min(count, 8 - to_bit % 8);
    unsigned field = from[from_bit / 8];
    if (from_bit % 8 + bits > 8) field |= unsigned{from[from_bit / 8 + 1]} << 8;
    field = field >> (from_bit % 8) << (to_bit % 8);
    const unsigned mask = ((1U << bits) - 1) << (to_bit % 8);
    to[to_bit / 8] = static_cast<std::uint8_t>((to[to_bit / 8] & ~mask) | (field & mask));
    from_bit += bits;
    to_bit += bits;
    count -= bits;
  }
}

}  // namespace simdlife::detail
