#include <simdlife/packed_board.hpp>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <string>

#include "bits/bit_count.hpp"
#include "board/bit_rows.hpp"
#include "setup/backends.hpp"

namespace simdlife {
namespace {

const detail::BitKernels& converter(Backend backend, std::size_t cols) {
  return detail::kernels_that_fit(detail::backend_entry(backend), cols).bits();
}

[[noreturn]] void refuse_position(const char* what, std::size_t index, std::size_t count) {
  throw std::out_of_range(std::string(what) + " " + std::to_string(index) +
                          " is outside a board that has " + std::to_string(count));
}

void check_cell(const PackedBoard& board, std::size_t row, std::size_t col) {
  if (row >= board.rows()) refuse_position("row", row, board.rows());
  if (col >= board.cols()) refuse_position("column", col, board.cols());
}

void check_size(const char* what, std::size_t given, std::size_t needed) {
  if (given == needed) return;
  throw std::invalid_argument("the board needs " + std::to_string(needed) + " " + what + ", not " +
                              std::to_string(given));
}

void check_rows(const PackedBoard& board, ConstBoardView cells, std::size_t first_row) {
  check_size("columns", cells.cols(), board.cols());
  if (first_row > board.rows() || cells.rows() > board.rows() - first_row) {
    refuse_position("row", std::max(first_row, board.rows()), board.rows());
  }
}

void check_row(const PackedBoard& board, std::size_t row, std::size_t bytes) {
  if (row >= board.rows()) refuse_position("row", row, board.rows());
  check_size("bytes for a row", bytes, detail::divide_up(board.cols(), 8));
}

}  // namespace

PackedBoard::PackedBoard(std::size_t rows, std::size_t cols)
    : bits_(rows, detail::word_bytes(cols)), spare_((0 - cols) % 64) {}

PackedBoard::PackedBoard(ConstBoardView cells, Backend backend)
    : PackedBoard(cells.rows(), cells.cols()) {
  copy_from(cells, 0, backend);
}

bool PackedBoard::get(std::size_t row, std::size_t col) const {
  check_cell(*this, row, col);
  return ((bits_.row(row)[col / 8] >> (col % 8)) & 1) != 0;
}

void PackedBoard::set(std::size_t row, std::size_t col, bool alive) {
  check_cell(*this, row, col);
  std::uint8_t& byte = bits_.row(row)[col / 8];
  const unsigned bit = 1U << (col % 8);
  byte = static_cast<std::uint8_t>(alive ? byte | bit : byte & ~bit);
}

void PackedBoard::copy_to(BoardView cells) const {
  check_size("rows", cells.rows(), rows());
  copy_to(cells, 0);
}

void PackedBoard::copy_to(BoardView cells, std::size_t first_row, Backend backend) const {
  check_rows(*this, cells, first_row);
  if (cells.empty()) return;
  converter(backend, cols())
      .unpack_rows({cells.data(), cells.rows(), cols(), cells.stride(), bits_.row(first_row).data(),
                    bits_.cols()});
}

void PackedBoard::copy_from(ConstBoardView cells, std::size_t first_row, Backend backend) {
  check_rows(*this, cells, first_row);
  if (cells.empty()) return;
  converter(backend, cols())
      .pack_rows({const_cast<std::uint8_t*>(cells.data()), cells.rows(), cols(), cells.stride(),
                  bits_.row(first_row).data(), bits_.cols()});
}

void PackedBoard::get_row(std::size_t row, std::span<std::uint8_t> bits) const {
  check_row(*this, row, bits.size());
  std::copy_n(bits_.row(row).data(), bits.size(), bits.data());
}

void PackedBoard::set_row(std::size_t row, std::span<const std::uint8_t> bits) {
  check_row(*this, row, bits.size());
  if (!bits.empty()) detail::copy_bits(bits.data(), 0, bits_.row(row).data(), 0, cols());
}

std::uint64_t population(const PackedBoard& board) {
  return detail::count_in_rows(*detail::widest_entry().kernels, detail::bits_of(board));
}

std::optional<Rect> bounding_box(const PackedBoard& board) {
  if (board.empty()) return std::nullopt;
  const detail::BitRows bits = detail::bits_of(board);
  const auto occupied = [](std::uint8_t byte) { return byte != 0; };
  std::optional<Rect> box;
  for (std::size_t r = 0; r < bits.rows; ++r) {
    const std::span row(bits.row(r), bits.row_bytes());
    const auto first = std::ranges::find_if(row, occupied);
    if (first == row.end()) continue;
    const auto last = std::find_if(row.rbegin(), row.rend(), occupied);
    const std::int64_t left = 8 * (first - row.begin()) + std::countr_zero(*first);
    const std::int64_t right = 8 * (row.rend() - last) - std::countl_zero(*last);
    box = unite(box, Rect{left, static_cast<std::int64_t>(r), right - left, 1});
  }
  return box;
}

}  // namespace simdlife
