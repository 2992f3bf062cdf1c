#include <simdlife/highest_first.hpp>

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "board/bit_rows.hpp"
#include "setup/backends.hpp"
#include "vector/compiler.hpp"

namespace simdlife {
namespace {

using detail::BitRows;
using detail::bits_of;

auto reverse_kernel(Backend backend = Backend::automatic) {
  return detail::backend_entry(backend).kernels->bits().reverse;
}

// Calls `visit(row, at, bytes)` for each row, in order, where `at` is its place among `size` bytes.
// A row goes as whole words, running on into the next, wherever there is room for that.
template <class Visit>
void for_each_row(const BitRows& board, std::size_t row, std::size_t size, Visit visit) {
  if (size == 0) return;
  const std::size_t length = board.row_bytes();
  if (length == 0 || size % length != 0 || row > board.rows || size / length > board.rows - row) {
    throw std::out_of_range("the bytes are not whole rows of the board");
  }
  for (std::size_t at = 0; at < size; at += length) {
    visit(board.row(row++), at, std::min(board.stride, size - at));
  }
}

// The bits of a row's last word that are cells.
std::uint64_t last_cells(std::size_t cols) {
  const std::uint64_t cells = ~std::uint64_t{0} >> ((0 - cols) % 64);
  return detail::little_endian(cells);
}

}  // namespace

void reverse_bits(std::span<const std::uint8_t> from, std::uint8_t* to, Backend backend) {
  reverse_kernel(backend)(from.data(), to, from.size());
}

void get_rows_highest_first(const PackedBoard& board, std::size_t first_row,
                            std::span<std::uint8_t> bits) {
  const auto reverse = reverse_kernel();
  for_each_row(bits_of(board), first_row, bits.size(),
               [&](const std::uint8_t* row, std::size_t at, std::size_t bytes) {
                 reverse(row, &bits[at], bytes);
               });
}

void set_rows_highest_first(PackedBoard& board, std::size_t first_row,
                            std::span<const std::uint8_t> bits) {
  const auto reverse = reverse_kernel();
  const BitRows rows = bits_of(board);
  const std::uint64_t cells = last_cells(board.cols());
  for_each_row(rows, first_row, bits.size(),
               [&](std::uint8_t* row, std::size_t at, std::size_t bytes) {
                 reverse(&bits[at], row, bytes);
                 std::uint64_t last = 0;
                 std::memcpy(&last, row + rows.stride - 8, 8);
                 last &= cells;
                 std::memcpy(row + rows.stride - 8, &last, 8);
               });
}

}  // namespace simdlife
