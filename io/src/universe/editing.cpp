// A universe as a value. Where its cells are is worked out on a plane, and each then gets its state
// from the cell that it came from.
#include <algorithm>
#include <stdexcept>
#include <string>

#include "cells/background.hpp"
#include "cells/expansion.hpp"
#include "cells/limits.hpp"
#include "cells/states.hpp"
#include "universe/holder.hpp"

namespace simdlife::io {
namespace {

using detail::Holder;

void check_editable(const Holder& holder) {
  if (std::holds_alternative<Batch>(holder.pattern.cells) || holder.is_on_disk()) {
    throw std::invalid_argument(
        "the cells of a batch, or of a board on the disk, cannot be edited or listed");
  }
}

Plane footprint(const Holder& holder) {
  check_editable(holder);
  Plane plane = holder.plane() != nullptr ? *holder.plane()
                                          : to_plane(holder.to_pattern(), holder.memory_limit);
  plane.set_bounds(std::nullopt);
  return plane;
}

// The states of a universe's cells, to be looked up. Empty under two states.
class StateList {
 public:
  explicit StateList(const Holder& holder) {
    if (holder.pattern.rule.states() == 2) return;
    detail::for_each_state_run(
        holder.to_pattern(), [&](Run run, std::uint8_t state) { runs_.emplace_back(run, state); });
  }

  [[nodiscard]] std::uint8_t operator()(Point cell) const {
    const auto found = std::ranges::partition_point(runs_, [&](const auto& each) {
      const Run& run = each.first;
      return run.y != cell.y ? run.y < cell.y : run.x + run.length <= cell.x;
    });
    return found != runs_.end() && found->first.y == cell.y && found->first.x <= cell.x
               ? found->second
               : 0;
  }

 private:
  std::vector<std::pair<Run, std::uint8_t>> runs_;
};

// With all else from `from`.
template <class StateAt>
std::unique_ptr<Holder> holder_for(const Holder& from, Plane cells, const StateAt& state_at) {
  Pattern pattern = detail::with_cells(from.pattern, Runs());
  pattern.states.clear();
  if (pattern.rule.is_classic() && !pattern.bounds && !pattern.strip)
    return detail::on_plane(std::move(pattern), std::move(cells), from.memory_limit);
  pattern.cells = detail::expand(cells, from.memory_limit);
  if (pattern.rule.states() > 2)
    cells.for_each_cell([&](Point cell) { pattern.states.push_back(state_at(cell)); });
  detail::check_bounds(pattern);
  return std::make_unique<Holder>(std::move(pattern), from.memory_limit);
}

// `origin` gives the cell that one came from.
template <class Origin>
std::unique_ptr<Holder> mapped(const Holder& from, Plane cells, const Origin& origin) {
  const StateList states(from);
  return holder_for(from, std::move(cells), [&](Point cell) { return states(origin(cell)); });
}

bool has_live_background(const Pattern& pattern) {
  return (!pattern.bounds || pattern.relative) &&
         detail::background_lives(pattern.rule, pattern.generation);
}

}  // namespace

Universe Universe::from_cells(std::vector<Point> cells, const Rule& rule,
                              std::size_t memory_limit) {
  std::ranges::sort(cells, {}, [](Point cell) { return std::pair(cell.y, cell.x); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  Runs runs;
  for (const Point cell : cells) runs.append({cell.x, cell.y, 1});
  return Universe({.cells = std::move(runs), .rule = rule}, memory_limit);
}

std::vector<Point> Universe::cells() const {
  check_editable(*holder_);
  if (exact_population() > holder_->memory_limit / sizeof(Point)) {
    throw std::length_error("a list of " + to_string(exact_population()) +
                            " cells exceeds the memory limit of " +
                            std::to_string(holder_->memory_limit) + " bytes");
  }
  std::vector<Point> all;
  const auto add = [&](simdlife::Run run) {
    for (std::int64_t i = 0; i < run.length; ++i) all.push_back({run.x + i, run.y});
  };
  holder_->plane() != nullptr ? holder_->plane()->for_each_run(add)
                              : detail::for_each_run(to_pattern(), add);
  return all;
}

int Universe::get(Point cell) const {
  check_editable(*holder_);
  constexpr std::int64_t last = Plane::max_coordinate;
  const Rect area =
      bounds() ? bounds().value_or(Bounds{}).area : Rect{-last, -last, 2 * last + 1, 2 * last + 1};
  const bool on_plane = std::min(cell.x, cell.y) >= -last && std::max(cell.x, cell.y) <= last;
  return on_plane && detail::contains(area, {cell.x, cell.y, 1}) ? holder_->get(cell) : 0;
}

void Universe::set(Point cell, int state) {
  check_editable(*holder_);
  if (state < 0 || state >= rule().states()) {
    throw std::invalid_argument("under " + rule().to_string() + " a cell must be from 0 to " +
                                std::to_string(rule().states() - 1) + ", not " +
                                std::to_string(state));
  }
  if (state == 0 && get(cell) == 0) return;
  if (const std::optional<Bounds> own = bounds()) {
    detail::check_coordinates({cell.x, cell.y, 1});
    detail::check_inside(own->area, {cell.x, cell.y, 1});
  }
  if (strip()) {
    Pattern lone{.strip = strip()};
    std::get<Runs>(lone.cells).append({cell.x, cell.y, 1});
    detail::check_bounds(lone);
  }
  const detail::Job job{{.rule = rule(), .memory_limit = holder_->memory_limit}};
  if (auto ready = holder_->ready_for(job)) holder_ = std::move(ready);
  holder_->set(cell, static_cast<std::uint8_t>(state));
}

void Universe::set_rule(const Rule& other) {
  if (rule().is_classic() && other.is_classic()) {
    holder_->pattern.rule = other;
    return;
  }
  check_editable(*holder_);
  Pattern pattern = to_pattern();
  pattern.rule = other;
  detail::check_bounds(pattern);
  holder_ = std::make_unique<Holder>(std::move(pattern), holder_->memory_limit);
}

Universe Universe::moved(std::int64_t dx, std::int64_t dy) const {
  return Universe(mapped(*holder_, simdlife::moved(footprint(*holder_), dx, dy), [&](Point cell) {
    return Point{cell.x - dx, cell.y - dy};
  }));
}

Universe Universe::rotated(int quarter_turns) const {
  return Universe(
      mapped(*holder_, simdlife::rotated(footprint(*holder_), quarter_turns), [&](Point cell) {
        for (int i = 0; i < (quarter_turns & 3); ++i) cell = {cell.y, -cell.x};
        return cell;
      }));
}

Universe Universe::flipped(Axis axis) const {
  return Universe(mapped(*holder_, simdlife::flipped(footprint(*holder_), axis), [&](Point cell) {
    return axis == Axis::x ? Point{-cell.x, cell.y} : Point{cell.x, -cell.y};
  }));
}

Universe Universe::cropped(Rect area) const {
  return Universe(mapped(*holder_, simdlife::cropped(footprint(*holder_), area), std::identity()));
}

Universe Universe::combined(const Universe& other, Overlay how) const {
  if (rule() != other.rule()) {
    throw std::invalid_argument("the two patterns have different rules, " + rule().to_string() +
                                " and " + other.rule().to_string());
  }
  if (has_live_background(holder_->pattern) != has_live_background(other.holder_->pattern)) {
    throw std::invalid_argument("under " + rule().to_string() +
                                " one pattern's background is alive, and the other's is dead");
  }
  Plane cells = simdlife::combined(footprint(*holder_), footprint(*other.holder_), how);
  const StateList own(*holder_);
  const StateList others(*other.holder_);
  return Universe(holder_for(*holder_, std::move(cells), [&](Point cell) {
    return own(cell) != 0 ? own(cell) : others(cell);
  }));
}

}  // namespace simdlife::io
