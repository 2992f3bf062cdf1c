#include "analysis/shape.hpp"

#include <algorithm>

#include "rules/table_circuit.hpp"

namespace simdlife::detail {

Box box_of(std::span<const Point> cells) {
  Box box{cells[0], cells[0]};
  for (const Point cell : cells) box = joined(box, {cell, cell});
  return box;
}

Points cells_of(const Plane& plane) {
  Points cells;
  plane.for_each_cell([&](Point cell) { cells.push_back(cell); });
  return cells;
}

std::optional<Cycle> cycle_of(std::span<const Run> runs, std::int64_t longest,
                              const Options& options, Pulse& pulse) {
  constexpr std::uint64_t most_cells_in_a_cycle = 1 << 24;
  const Options plain{.rule = options.rule,
                      .backend = options.backend,
                      .tuning = options.tuning,
                      .memory_limit = options.memory_limit,
                      .algorithm = Algorithm::tiles};
  Plane plane;
  plane.paste(runs);
  const Points first = cells_of(plane);
  const std::uint64_t most_cells = 32 * first.size() + 1024;
  std::optional<Point> shift;
  for (std::uint64_t all = 0; !shift;) {
    if (plane.generation() == longest) return std::nullopt;
    evolve(plane, 1, plain);
    const std::uint64_t count = population(plane);
    pulse.add(static_cast<std::size_t>(count));
    if (count == 0 || count > most_cells || (all += count) > most_cells_in_a_cycle)
      return std::nullopt;
    if (count != first.size() || (alternates(options.rule) && plane.generation() % 2 != 0))
      continue;
    const Points now = cells_of(plane);
    const Point moved = now[0] - first[0];
    if (std::ranges::equal(first, now, [&](Point a, Point b) { return a + moved == b; }))
      shift = moved;
  }
  Cycle cycle{{first}, *shift};
  for (std::int64_t left = plane.generation(); --left > 0;) {
    pulse.add(first.size());
    evolve(plane, 1, plain);
    for (Point& cell : cycle.phases.emplace_back(cells_of(plane))) cell = cell - cycle.shift;
  }
  return cycle;
}

}  // namespace simdlife::detail
