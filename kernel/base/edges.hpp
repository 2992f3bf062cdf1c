// What lies beyond a board. Whoever needs a cell from out there asks here.
#pragma once

#include <cstdint>
#include <optional>

#include <simdlife/edges.hpp>
#include <simdlife/geometry.hpp>

#include "vector/kernels.hpp"

namespace simdlife::detail {

/// Where a cell gets its state: from the cell `at`, or else for ever.
struct Origin {
  std::optional<Point> at;
  bool alive = false;
};

/// A board's size and edges. Positions count from its top left cell, and a side of 0 is infinite.
struct Surface {
  /// Throws std::invalid_argument for a join that such a board cannot have.
  Surface(const Edges& beyond, std::uint64_t rows, std::uint64_t cols);

  /// For any cell, but across a twisted join only for those next to the board.
  [[nodiscard]] Origin origin_of(Point cell) const;

  Edges edges;
  std::int64_t width;
  std::int64_t height;
};

/// The same on one axis that is not twisted; nothing for a cell that is dead or alive for ever.
inline std::optional<std::int64_t> origin_along(Edge edge, std::int64_t length, std::int64_t at) {
  if (length == 0 || (at >= 0 && at < length)) return at;
  if (edge == Edge::wrap)
    return at == -1 ? length - 1 : at == length ? 0 : (at % length + length) % length;
  if (edge == Edge::mirror) return at < 0 ? 0 : length - 1;
  return std::nullopt;
}

/// Does this edge make a wall, which not every kernel knows?
constexpr bool is_wall(Edge edge) { return edge == Edge::alive || edge == Edge::mirror; }

/// Is a corner the same whichever axis comes first?
constexpr bool corners_agree(const Edges& edges) {
  return !edges.has(Edge::dead) || !edges.has(Edge::alive);
}

constexpr Beyond beyond_of(Edge edge) {
  static_assert(static_cast<int>(Edge::wrap) == static_cast<int>(Beyond::wrap) &&
                static_cast<int>(Edge::alive) == static_cast<int>(Beyond::alive) &&
                static_cast<int>(Edge::mirror) == static_cast<int>(Beyond::mirror));
  return static_cast<Beyond>(edge);
}

/// For a line that is one row or column of a board in each bit.
constexpr LineEnds ends_for(Edge edge) {
  return is_wall(edge) ? LineEnds::walls : edge == Edge::wrap ? LineEnds::wrap : LineEnds::dead;
}

/// Throws std::invalid_argument for edges that no board can have.
void check_edges(const Edges& edges);

}  // namespace simdlife::detail
