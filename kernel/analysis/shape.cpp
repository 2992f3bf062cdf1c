#include "analysis/shape.hpp"

#include <simdlife/repeat.hpp>

namespace simdlife::detail {

Box box_of(std::span<const Point> cells) {
  Box box{cells[0], cells[0]};
  for (const Point cell : cells) box = joined(box, {cell, cell});
  return box;
}

Cells cells_of(const Plane& plane) {
  Cells cells;
  plane.for_each_cell([&](Point cell) { cells.push_back(cell); });
  return cells;
}

std::optional<Cycle> cycle_of(std::span<const Run> runs, std::int64_t longest,
                              const Options& options) {
  const Options plain{.rule = options.rule,
                      .backend = options.backend,
                      .tuning = options.tuning,
                      .memory_limit = options.memory_limit,
                      .algorithm = Algorithm::tiles};
  Plane plane;
  plane.paste(runs);
  const auto [generations, repeat] = evolve_until_repeat(plane, longest, plain);
  if (!repeat || repeat->died_out || repeat->period != generations) return std::nullopt;
  Cycle cycle{{}, {repeat->dx, repeat->dy}};
  for (std::int64_t phase = 0; phase < generations; ++phase) {
    for (Point& cell : cycle.phases.emplace_back(cells_of(plane))) cell = cell - cycle.shift;
    evolve(plane, 1, plain);
  }
  return cycle;
}

}  // namespace simdlife::detail
