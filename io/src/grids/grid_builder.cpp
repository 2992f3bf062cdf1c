#include "grids/grid_builder.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "grids/grid.hpp"
#include "limits.hpp"

namespace simdlife::io::detail {

void GridBuilder::add_cell(bool alive) {
  if (cells_.size() / 8 == options_.memory_limit) {
    throw std::invalid_argument("the board exceeds the memory limit of " +
                                std::to_string(options_.memory_limit) + " bytes");
  }
  cells_.push_back(alive);
  ++cells_in_row_;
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
  for (auto next = cells_.begin(); next != cells_.end(); ++row) {
    for (std::size_t c = 0; c < board.cols(); ++c) {
      if (*next++) board.set(row, c);
    }
  }
  return grid_pattern(std::move(board), options_);
}

}  // namespace simdlife::io::detail
