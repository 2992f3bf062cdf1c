#include "scalar.hpp"

namespace simdlife::scalar {
namespace {

using Index = std::ptrdiff_t;

// `cell(row, col)` is a reference to a cell.
template <class CellAt>
void mark_cells(Grid grid, CellAt cell, Index rows, Index cols, const Laws& laws) {
  const auto state = [&](Index row, Index col) -> int {
    if (row < 0 || row >= rows || col < 0 || col >= cols) {
      return cell_at(grid, laws.edges, row, col) & 1;
    }
    return cell(row, col) & 1;
  };
  const auto block = [&](Index row, Index col) {
    std::size_t number = 0;
    for (Index i = 0; i < 9; ++i)
      number = 2 * number + (state(row + i / 3 - 1, col + i % 3 - 1) != 0 ? 1 : 0);
    return number;
  };
  for (Index row = 0; row < rows; ++row) {
    for (Index col = 0; col < cols; ++col) {
      int neighbours = 0;
      for (Index down = -1; down <= 1; ++down) {
        for (Index right = -1; right <= 1; ++right) {
          if (down != 0 || right != 0) neighbours += state(row + down, col + right);
        }
      }
      const unsigned alive = cell(row, col) & 1;
      const unsigned counts = alive != 0 ? laws.survival : laws.birth;
      const unsigned next =
          laws.table ? unsigned{(*laws.table)[block(row, col)]} : (counts >> neighbours) & 1;
      cell(row, col) = static_cast<std::uint8_t>(alive | (next << 1));
    }
  }
}

template <class CellAt>
void shift_cells(CellAt cell, Index rows, Index cols) {
  for (Index row = 0; row < rows; ++row) {
    for (Index col = 0; col < cols; ++col) cell(row, col) = (cell(row, col) >> 1) & 1;
  }
}

}  // namespace

void step(Grid grid, const Laws& laws) {
  const auto cell = [grid](Index row, Index col) -> std::uint8_t& {
    return grid.cells[row * static_cast<Index>(grid.stride) + col];
  };
  mark_cells(grid, cell, static_cast<Index>(grid.rows), static_cast<Index>(grid.cols), laws);
  shift_cells(cell, static_cast<Index>(grid.rows), static_cast<Index>(grid.cols));
}

}  // namespace simdlife::scalar
