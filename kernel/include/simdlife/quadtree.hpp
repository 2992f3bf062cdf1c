// A plane as a macrocell file has it, never expanded.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <simdlife/plane.hpp>

namespace simdlife {

/// A square of 2^level cells a side.
struct QuadtreeNode {
  static constexpr int leaf_level = 3;
  static constexpr int top_level = 63;

  int level = 0;
  /// Above a leaf: NW, NE, SW and SE, each 0 or an earlier node that is one level down.
  std::array<std::uint32_t, 4> children{};
  std::uint64_t bits = 0;  ///< In a leaf, cell (x, y) is bit 8 y + x.
};

/// Node 0 is the empty square of any level, and the last is the root. As in Golly, a root that is
/// 2 h wide has its top left cell at (-h, 1 - h).
using Quadtree = std::vector<QuadtreeNode>;

/// Nodes may be empty, unused or repeated. Throws std::invalid_argument for a level or a child that
/// cannot be, std::length_error past the limit, and std::out_of_range for a cell off the plane.
[[nodiscard]] Plane plane_of(const Quadtree& tree, std::size_t memory_limit = 0);

/// With no node empty, unused or repeated. It depends on the cells alone, not on their storage.
[[nodiscard]] Quadtree quadtree_of(const Plane& plane);

}  // namespace simdlife
