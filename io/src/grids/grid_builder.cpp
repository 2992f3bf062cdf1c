#include "grids/grid_builder.hpp"

#include <stdexcept>
#include <string>
#include <utility>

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
  const Size size = options_.size.value_or(size_);
  if (size.width < size_.width || size.height < size_.height) {
    throw std::invalid_argument("the " + std::to_string(size_.width) + "x" +
                                std::to_string(size_.height) + " grid does not fit a " +
                                std::to_string(size.width) + "x" + std::to_string(size.height) +
                                " board");
  }
  PackedBoard board = make_board(size, options_.memory_limit);
  const auto left = static_cast<std::size_t>(size.width / 2 - size_.width / 2);
  auto top = static_cast<std::size_t>(size.height / 2 - size_.height / 2);
  for (auto next = cells_.begin(); next != cells_.end(); ++top) {
    for (std::size_t c = 0; c < static_cast<std::size_t>(size_.width); ++c) {
      board.set(top, left + c, *next++);
    }
  }
  return {.cells = std::move(board), .bounds = Bounds{{0, 0, size.width, size.height}}};
}

}  // namespace simdlife::io::detail
