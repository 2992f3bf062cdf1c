#include <algorithm>

#include "scalar.hpp"

namespace simdlife::scalar {

std::uint8_t cell_at(Grid grid, const Edges& edges, std::ptrdiff_t row, std::ptrdiff_t col) {
  using Index = std::ptrdiff_t;
  const auto last_row = static_cast<Index>(grid.rows) - 1;
  const auto last_col = static_cast<Index>(grid.cols) - 1;
  const auto nearest = [&](Index r, Index c) {
    return grid.cells[std::clamp<Index>(r, 0, last_row) * static_cast<Index>(grid.stride) +
                      std::clamp<Index>(c, 0, last_col)];
  };
  const auto round = [](Index at, Index last) { return (at % (last + 1) + last + 1) % (last + 1); };
  const auto on_a_torus = [&](Index r, Index c) {
    return nearest(round(r, last_row), round(c, last_col));
  };
  const bool over = row < 0 || row > last_row;
  const bool beside = col < 0 || col > last_col;
  if (!over && !beside) return nearest(row, col);

  // On a cross-surface and a sphere, a corner is its own neighbour.
  if (edges.join == Join::cross) {
    if (over && beside) return nearest(row, col);
    return over ? on_a_torus(row, last_col - col) : on_a_torus(last_row - row, col);
  }
  if (edges.join == Join::sphere) return over && beside ? nearest(row, col) : nearest(col, row);
  if (edges.join == Join::klein_top) {
    return on_a_torus(row, over ? last_col - col - edges.shift_x : col);
  }
  if (edges.join == Join::klein_side) {
    return on_a_torus(beside ? last_row - row - edges.shift_y : row, col);
  }

  if (beside && edges.left_right == Edge::dead) return 0;
  if (beside && edges.left_right == Edge::alive) return 1;
  if (over && edges.top_bottom == Edge::dead) return 0;
  if (over && edges.top_bottom == Edge::alive) return 1;
  const Index r = row + (!beside ? 0 : col < 0 ? -edges.shift_y : edges.shift_y);
  const Index c = col + (!over ? 0 : row < 0 ? -edges.shift_x : edges.shift_x);
  return nearest(edges.top_bottom == Edge::wrap ? round(r, last_row) : r,
                 edges.left_right == Edge::wrap ? round(c, last_col) : c);
}

}  // namespace simdlife::scalar
