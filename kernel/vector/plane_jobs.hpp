// What a driver may ask of the plane's kernels. The rule in kernels.hpp holds here too.
#pragma once

#include "vector/kernels.hpp"

namespace simdlife::detail {

/// 28 x 28 cells of the plane. The kernel uses the members up to `awake`.
struct alignas(64) PlaneTile {
  enum Side { up_left, up_right, left, right, down_left, down_right, sides };

  /// The columns in which cells differ from two generations ago: in any row, and in the two at the
  /// top and at the bottom.
  struct Change {
    std::uint32_t cols;
    std::uint32_t top;
    std::uint32_t bottom;
  };

  /// An even and an odd generation, each laid out as a little-endian window with an empty halo.
  std::uint32_t cells[2][32];
  std::uint32_t near[sides];  ///< Their numbers.
  std::uint32_t number;
  Change changed;
  bool awake;
  bool idle;
  std::int64_t x;
  std::int64_t y;
};

/// Tiles lie anywhere in memory, so those of a list that outgrows the cache are prefetched this far
/// ahead, and their links twice as far.
inline constexpr std::size_t plane_prefetch_distance = 12;
inline constexpr std::size_t plane_tiles_in_cache = 2048;

/// How many of `count` tiles prefetch for later ones, if the round has `others` besides.
SIMDLIFE_ALWAYS_INLINE constexpr std::size_t tiles_that_prefetch(std::size_t count,
                                                                 std::size_t others) {
  constexpr std::size_t last = 2 * plane_prefetch_distance;
  return count + others < plane_tiles_in_cache || count < last ? 0 : count - last;
}

/// One generation of these tiles, or two.
struct PlaneSweep {
  PlaneTile* const* tiles;
  std::size_t count;
  std::uint32_t* windows;  ///< Scratch: 32 words for each tile.
  unsigned phase;          ///< Which of the cells are now.
  bool twice;
  RuleMasks rule;
  PlaneTile* const* by_number;
  /// Threads that share a round must all advance their tiles before any commits them. A single
  /// generation has nothing to commit.
  enum Steps { advance = 1, commit = 2, both = 3 } steps;
  std::size_t others = 0;  ///< How many more tiles the round has.
  /// Unless it is null, two in place of `rule`: each takes the cells of one phase on.
  const TableCircuit* circuits = nullptr;
};

/// 32 x 32 cells of the plane's tree. Row y is word 4 * (y % 8) + y / 8, with column x in bit x.
struct alignas(64) Leaf {
  std::uint32_t rows[32];
};

/// The middles of squares of four leaves, up to 16 generations on.
struct LeafSweep {
  const Leaf* const* quarters;  ///< NW, NE, SW and SE of each square.
  Leaf* middles;
  std::size_t count;
  unsigned generations;
  RuleMasks rule;
  const TableCircuit* circuits;  ///< As in a PlaneSweep.
  unsigned phase;
};

struct PlaneKernels {
  void (*sweep)(const PlaneSweep&);
  void (*leaves)(const LeafSweep&);
};

}  // namespace simdlife::detail
