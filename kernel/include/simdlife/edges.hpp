// What lies beyond a board's sides.
#pragma once

#include <cstdint>

#include <simdlife/detail/language.hpp>

namespace simdlife {

enum class Edge {
  dead,    ///< Dead cells, for ever, under B0 rules too.
  wrap,    ///< The opposite side. On a side of 1 or 2 a neighbour counts each time it is met.
  alive,   ///< Live cells, for ever.
  mirror,  ///< The nearest cell inside.
};

/// One Edge for all sides, as in `.edge = Edge::wrap`, or one for each axis, as in
/// `.edge = {Edge::dead, Edge::wrap}`. The rows above and below are laid first and the columns
/// beside them second, so `left_right` has the last word at a corner.
struct Edges {
  /// How sides that all wrap are joined, as in Golly's bounded grids.
  enum class Join {
    torus,
    klein_top,   ///< The top meets the bottom reversed: Golly's :K30*,20.
    klein_side,  ///< The left meets the right reversed: :K30,20*.
    cross,       ///< Both do: :C30,20.
    sphere,      ///< The top meets the left, and the bottom the right, of a square: :S30.
  };

  constexpr Edges(Edge all = Edge::dead) noexcept : Edges(all, all) {}
  constexpr Edges(Edge above_and_below, Edge beside) noexcept
      : top_bottom(above_and_below), left_right(beside) {}
  /// A torus may shift along one axis, and a Klein bottle by 1 along its reversed sides, if they
  /// are of even length.
  constexpr Edges(Join how, std::int32_t along_x = 0, std::int32_t along_y = 0) noexcept
      : top_bottom(Edge::wrap),
        left_right(Edge::wrap),
        join(how),
        shift_x(along_x),
        shift_y(along_y) {}

  [[nodiscard]] constexpr bool has(Edge edge) const noexcept {
    return top_bottom == edge || left_right == edge;
  }

  /// Is any join reversed, turned or shifted?
  [[nodiscard]] constexpr bool is_twisted() const noexcept {
    return join != Join::torus || (shift_x | shift_y) != 0;
  }

  friend constexpr bool operator==(const Edges&, const Edges&) = default;

  Edge top_bottom;
  Edge left_right;
  Join join = Join::torus;
  std::int32_t shift_x = 0;  ///< A glider that leaves by the bottom comes in so far to the right.
  std::int32_t shift_y = 0;  ///< One that leaves by the right comes in so far down.
};

}  // namespace simdlife
