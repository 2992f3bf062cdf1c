#include <stdexcept>
#include <vector>

#include "scalar.hpp"

namespace simdlife::scalar {
namespace {

struct Position {
  std::size_t row;
  std::size_t col;
};

std::uint8_t& cell(Grid grid, Position at) { return grid.cells[at.row * grid.stride + at.col]; }

template <class Visit>
void for_each_neighbour(Grid grid, bool wrap, Position at, Visit visit) {
  for (int down = -1; down <= 1; ++down) {
    for (int right = -1; right <= 1; ++right) {
      if (down == 0 && right == 0) continue;
      const unsigned weight = 256U >> (3 * (down + 1) + right + 1);  // In the table.
      // Unsigned: one before the first row or column is past the last.
      Position near{at.row + static_cast<std::size_t>(down),
                    at.col + static_cast<std::size_t>(right)};
      if (near.row < grid.rows && near.col < grid.cols) {
        visit(near, weight);
      } else if (wrap) {
        visit({(near.row + grid.rows) % grid.rows, (near.col + grid.cols) % grid.cols}, weight);
      }
    }
  }
}

bool flips(Grid grid, const Laws& laws, Position at) {
  const bool alive = (cell(grid, at) & 1) != 0;
  int neighbours = 0;
  unsigned block = alive ? 16 : 0;
  for_each_neighbour(grid, laws.wrap, at, [&](Position near, unsigned weight) {
    neighbours += cell(grid, near) & 1;
    block += (cell(grid, near) & 1U) * weight;
  });
  const bool next = laws.table ? (*laws.table)[block]
                               : (((alive ? laws.survival : laws.birth) >> neighbours) & 1) != 0;
  return next != alive;
}

// Spreads from each live cell to its neighbours, and on from those that are alive too.
std::vector<Position> find_flips(Grid grid, const Laws& laws) {
  std::vector<Position> found;
  std::vector<Position> work;
  std::vector<bool> seen(grid.rows * grid.cols);
  const auto visit = [&](Position at) {
    if (seen[at.row * grid.cols + at.col]) return;
    seen[at.row * grid.cols + at.col] = true;
    if (flips(grid, laws, at)) found.push_back(at);
    if ((cell(grid, at) & 1) != 0) work.push_back(at);
  };
  for (std::size_t row = 0; row < grid.rows; ++row) {
    for (std::size_t col = 0; col < grid.cols; ++col) {
      if ((cell(grid, {row, col}) & 1) != 0) visit({row, col});
      while (!work.empty()) {
        const Position at = work.back();
        work.pop_back();
        for_each_neighbour(grid, laws.wrap, at,
                           [&](Position near, unsigned /*weight*/) { visit(near); });
      }
    }
  }
  return found;
}

}  // namespace

void frontier_step(Grid grid, const Laws& laws) {
  if ((laws.birth & 1) != 0) {
    throw std::invalid_argument(
        "the frontier algorithm cannot run a B0 rule: it visits only live cells and their "
        "neighbours, and B0 gives birth everywhere else");
  }
  const std::vector<Position> flipped = find_flips(grid, laws);
  // Nothing is written before here, so running out of memory leaves the board as it was.
  for (std::size_t row = 0; row < grid.rows; ++row) {
    for (std::size_t col = 0; col < grid.cols; ++col) cell(grid, {row, col}) &= 1;
  }
  for (const Position at : flipped) cell(grid, at) ^= 1;
}

}  // namespace simdlife::scalar
