// Cells with no place, and their cycles.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include <simdlife/ash.hpp>

#include "analysis/geometry.hpp"
#include "analysis/pulse.hpp"
#include "plane/clusters.hpp"
#include "plane/patch.hpp"

namespace simdlife::detail {

using Points = std::vector<Point>;  ///< In reading order.

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline constexpr auto reads_before = [](Point a, Point b) {
  return a.y != b.y ? a.y < b.y : a.x < b.x;
};

inline Box joined(const Box& a, const Box& b) {
  return {{std::min(a.first.x, b.first.x), std::min(a.first.y, b.first.y)},
          {std::max(a.last.x, b.last.x), std::max(a.last.y, b.last.y)}};
}

/// Of some cells.
Box box_of(std::span<const Point> cells);
Points cells_of(const Plane& plane);

/// Cells that come round again, moved by `shift`. The first phase is of an even generation.
struct Cycle {
  std::vector<Points> phases;
  Point shift;

  [[nodiscard]] std::int64_t period() const { return std::ssize(phases); }
};

/// If the runs, alone, have a period of at most `longest`. It gives up on what grows thirtyfold,
/// or has 2^24 cells in its phases together.
std::optional<Cycle> cycle_of(std::span<const Run> runs, std::int64_t longest,
                              const Options& options, Pulse& pulse);

/// As many cycles as can be, each of which runs alone as it does in the whole. They keep its
/// period.
std::vector<Cycle> parts_of(const Cycle& whole, const RuleGeometry& geometry, Pulse& pulse);

/// With its least period, and with no cells.
Object describe(const Cycle& cycle, const RuleGeometry& geometry, Pulse& pulse);

}  // namespace simdlife::detail
