// Files such as PBM have a byte's first cell in its highest bit, and the library in its lowest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <simdlife/packed_board.hpp>

namespace simdlife {

/// From either order to the other. `to` may be `from.data()`.
void reverse_bits(std::span<const std::uint8_t> from, std::uint8_t* to,
                  Backend backend = Backend::automatic);

/// As PackedBoard's `get_row` and `set_row`, but for as many whole rows as `bits` holds, and with
/// the first cell of each byte in its highest bit. Both throw std::out_of_range for other bytes.
void get_rows_highest_first(const PackedBoard& board, std::size_t first_row,
                            std::span<std::uint8_t> bits);
void set_rows_highest_first(PackedBoard& board, std::size_t first_row,
                            std::span<const std::uint8_t> bits);

}  // namespace simdlife
