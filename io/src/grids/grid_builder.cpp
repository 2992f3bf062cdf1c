#include "grids/grid_builder.hpp"

#include <bit>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells/limits.hpp"
#include "grids/grid.hpp"

namespace simdlife::io::detail {

void GridBuilder::add_cell(double value, std::string_view text) {
  if (value != live_.value() && value != 0) {
    live_.take(
        value, text,
        {static_cast<std::uint64_t>(size_.height), static_cast<std::uint64_t>(cells_in_row_)});
  }
  add_dead_cells(1);
  words_.back() |= static_cast<std::uint64_t>(value != 0) << ((count_ - 1) % 64);
}

void GridBuilder::add_dead_cells(std::size_t count) {
  count_ += count;
  cells_in_row_ += static_cast<std::int64_t>(count);
  if ((count_ + 7) / 8 > options_.memory_limit) {
    throw std::invalid_argument("the board exceeds the memory limit of " +
                                std::to_string(options_.memory_limit) + " bytes");
  }
  if (count_ > 64 * std::uint64_t{words_.size()})
    words_.resize(static_cast<std::size_t>((count_ + 63) / 64));
}

void GridBuilder::end_row() {
  if (++size_.height > 1 && cells_in_row_ != size_.width) {
    throw std::invalid_argument("ragged rows: row " + std::to_string(size_.height) +
                                " has length " + std::to_string(cells_in_row_) +
                                ", and row 1 has length " + std::to_string(size_.width));
  }
  size_.width = std::exchange(cells_in_row_, 0);
}

Pattern GridBuilder::finish() const {
  PackedBoard board = make_board(size_, options_.memory_limit);
  std::size_t row = 0;
  std::uint64_t row_start = 0;
  for (std::size_t word = 0; word < words_.size(); ++word) {
    for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
      const std::uint64_t cell =
          64 * std::uint64_t{word} + static_cast<unsigned>(std::countr_zero(bits));
      for (; cell - row_start >= board.cols(); row_start += board.cols()) ++row;
      board.set(row, static_cast<std::size_t>(cell - row_start));
    }
  }
  return grid_pattern(std::move(board), options_);
}

}  // namespace simdlife::io::detail
