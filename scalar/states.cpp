#include <cstdlib>
#include <vector>

#include "scalar.hpp"

namespace simdlife::scalar {
namespace {

using Index = std::ptrdiff_t;

// `lives(alive_at, row, col)` says whether a cell that is not dying is alive next.
template <class Lives>
void step_states(Grid grid, const Edges& edges, int states, const Lives& lives) {
  const auto state_of = [&](int byte) { return states == 2 ? byte & 1 : byte; };
  const auto alive_at = [&](Index row, Index col) {
    return state_of(cell_at(grid, edges, row, col)) == 1;
  };
  std::vector<std::uint8_t> next;
  for (std::size_t row = 0; row < grid.rows; ++row) {
    for (std::size_t col = 0; col < grid.cols; ++col) {
      int state = state_of(grid.cells[row * grid.stride + col]);
      if (state <= 1 && lives(alive_at, static_cast<Index>(row), static_cast<Index>(col))) {
        state = 1;
      } else if (state != 0) {
        state = (state + 1) % states;
      }
      next.push_back(static_cast<std::uint8_t>(state));
    }
  }
  for (std::size_t i = 0; i < next.size(); ++i)
    grid.cells[i / grid.cols * grid.stride + i % grid.cols] = next[i];
}

bool is_neighbour(const Reach& reach, int down, int right) {
  const double radius = reach.range + 0.5;
  if (down == 0 && right == 0) return false;
  if (reach.shape == Shape::von_neumann) return std::abs(down) + std::abs(right) <= reach.range;
  return reach.shape == Shape::moore || down * down + right * right < radius * radius;
}

}  // namespace

void generations_step(Grid grid, const Edges& edges, const std::bitset<512>& table, int states) {
  step_states(grid, edges, states, [&](const auto& alive_at, Index row, Index col) {
    std::size_t block = 0;
    for (Index i = 0; i < 9; ++i)
      block = 2 * block + (alive_at(row + i / 3 - 1, col + i % 3 - 1) ? 1 : 0);
    return table[block];
  });
}

void larger_than_life_step(Grid grid, const Edges& edges, const Reach& reach, int states) {
  step_states(grid, edges, states, [&](const auto& alive_at, Index row, Index col) {
    std::size_t neighbours = 0;
    for (int down = -reach.range; down <= reach.range; ++down) {
      for (int right = -reach.range; right <= reach.range; ++right) {
        if (is_neighbour(reach, down, right) && alive_at(row + down, col + right)) ++neighbours;
      }
    }
    return (alive_at(row, col) ? reach.survival : reach.birth)[neighbours];
  });
}

}  // namespace simdlife::scalar
