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

// Those on the grid.
template <class Visit>
void for_each_neighbour(Grid grid, Position at, Visit visit) {
  // Unsigned: one before the first row or column is past the last.
  for (const std::size_t row : {at.row - 1, at.row, at.row + 1}) {
    for (const std::size_t col : {at.col - 1, at.col, at.col + 1}) {
      if (row < grid.rows && col < grid.cols) visit(Position{row, col});
    }
  }
}

bool is_on_the_rim(Grid grid, Position at) {
  return at.row == 0 || at.row + 1 == grid.rows || at.col == 0 || at.col + 1 == grid.cols;
}

bool flips(Grid grid, const Laws& laws, Position at) {
  const bool alive = (cell(grid, at) & 1) != 0;
  const bool on_the_rim = is_on_the_rim(grid, at);
  unsigned neighbours = 0;
  unsigned block = 0;
  for (const std::size_t row : {at.row - 1, at.row, at.row + 1}) {
    for (const std::size_t col : {at.col - 1, at.col, at.col + 1}) {
      const unsigned state =
          1U & (on_the_rim ? cell_at(grid, laws.edges, static_cast<std::ptrdiff_t>(row),
                                     static_cast<std::ptrdiff_t>(col))
                           : cell(grid, {row, col}));
      neighbours += state;
      block = 2 * block + state;
    }
  }
  neighbours -= alive ? 1 : 0;
  const bool next = laws.table ? (*laws.table)[block]
                               : (((alive ? laws.survival : laws.birth) >> neighbours) & 1) != 0;
  return next != alive;
}

// Spreads from each live cell to its neighbours, and on from those that are alive too. A cell on
// the rim may have live neighbours beyond it.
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
      if ((cell(grid, {row, col}) & 1) != 0 || is_on_the_rim(grid, {row, col})) visit({row, col});
      while (!work.empty()) {
        const Position at = work.back();
        work.pop_back();
        for_each_neighbour(grid, at, visit);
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
