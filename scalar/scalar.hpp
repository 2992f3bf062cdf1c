// The plain algorithms that every fast one is checked against. They share no code with them.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace simdlife::scalar {

/// Row-major cells; the bit of value 1 is a cell's state.
struct Grid {
  std::uint8_t* cells;
  std::size_t rows;
  std::size_t cols;
  std::size_t stride;
};

enum class Edge { dead, wrap, alive, mirror };
enum class Join { torus, klein_top, klein_side, cross, sphere };

struct Edges {
  Edge top_bottom = Edge::dead;
  Edge left_right = Edge::dead;
  Join join = Join::torus;
  std::ptrdiff_t shift_x = 0;
  std::ptrdiff_t shift_y = 0;
};

/// The byte that stands for a cell on the grid or beyond it.
std::uint8_t cell_at(Grid grid, const Edges& edges, std::ptrdiff_t row, std::ptrdiff_t col);

struct Laws {
  unsigned birth = 1U << 3;                   ///< Bit n: born with n neighbours.
  unsigned survival = (1U << 2) | (1U << 3);  ///< Bit n: survives with n neighbours.
  Edges edges{};

  /// In place of the counts: the next state for each 3 x 3 block, read as a binary number.
  std::optional<std::bitset<512>> table{};
};

/// Two passes. The first writes each cell's next state into its bit of value 2, and the second
/// makes that bit the whole cell.
void step(Grid grid, const Laws& laws);

/// One generation that applies the rule only to live cells, their neighbours and the rim.
/// Throws std::invalid_argument for a B0 rule, under which cells are born far from any of those.
void frontier_step(Grid grid, const Laws& laws);

/// Generations: a byte is the whole state. 1 is alive, and a cell that does not survive goes
/// through the states from 2 up, to 0. Only state 1 counts as a neighbour.
void generations_step(Grid grid, const Edges& edges, const std::bitset<512>& table, int states);

enum class Shape { moore, von_neumann, circular };

struct Reach {
  int range;
  Shape shape;
  std::vector<bool> birth;  ///< For each number of live neighbours.
  std::vector<bool> survival;
};

/// The same with the neighbours of Larger than Life, counted one by one.
void larger_than_life_step(Grid grid, const Edges& edges, const Reach& reach, int states);

}  // namespace simdlife::scalar
