#include "cells/cells.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells/background.hpp"
#include "cells/limits.hpp"
#include "cells/states.hpp"

namespace simdlife::io {
namespace detail {

std::string describe_outside(const Rect& area, Run run) {
  const bool starts_inside = contains(area, {run.x, run.y, 1});
  const std::int64_t x = starts_inside ? area.x + area.width : run.x;
  return "the live cell at (" + std::to_string(x) + ", " + std::to_string(run.y) +
         ") lies outside the " + std::to_string(area.width) + "x" + std::to_string(area.height) +
         " board";
}

std::optional<Rect> live_box(const Pattern& pattern) {
  if (std::holds_alternative<Batch>(pattern.cells)) return std::nullopt;
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    std::optional<Rect> box = bounding_box(*board);
    if (box) {
      box->x += board_origin(pattern).x;
      box->y += board_origin(pattern).y;
    }
    return box;
  }
  Point first{max_coordinate, max_coordinate};
  Point end{-max_coordinate, -max_coordinate};
  std::get<Runs>(pattern.cells).for_each([&](Run run) {
    first = {std::min(first.x, run.x), std::min(first.y, run.y)};
    end = {std::max(end.x, run.x + run.length), run.y + 1};
  });
  if (end.y < first.y) {
    return std::nullopt;
  }
  return Rect{first.x, first.y, end.x - first.x, end.y - first.y};
}

Count live_count(const Pattern& pattern) {
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    return population(*board);
  }
  if (const auto* batch = std::get_if<Batch>(&pattern.cells)) {
    return population(ConstBoardView(batch->cells, batch->count, batch->rows * batch->cols),
                      pattern.rule);
  }
  Count count;
  for_each_run(pattern, [&](Run run) { count += static_cast<std::uint64_t>(run.length); });
  return count;
}

namespace {

void check_strip(const Pattern& pattern, const Bounds& strip) {
  const Rect& area = strip.area;
  if (pattern.bounds || (area.width == 0) == (area.height == 0) ||
      area != centred({area.width, area.height})) {
    throw std::invalid_argument(
        "a strip has one side of 0, lies round the origin, and cannot go with bounds");
  }
  Plane().set_bounds(strip);  // checks the edges
  for_each_run(pattern, [&](Run run) {
    if (contains(across(strip, {run.x, run.y, run.length, 1}), run)) return;
    throw std::invalid_argument("the live cells at (" + std::to_string(run.x) + ", " +
                                std::to_string(run.y) + ") reach outside the strip, which is " +
                                std::to_string(area.width + area.height) + " cells across");
  });
}

}  // namespace

void check_bounds(const Pattern& pattern) {
  check_states(pattern);
  if (const auto* batch = std::get_if<Batch>(&pattern.cells)) {
    if (std::max({batch->count, batch->rows, batch->cols}) > std::size_t{max_side}) {
      throw std::invalid_argument("the batch's shape is out of range");
    }
    (void)ConstBoardView(batch->cells, batch->count, batch->rows * batch->cols);  // checks the size
    return;
  }
  if (pattern.strip) check_strip(pattern, *pattern.strip);
  if (!pattern.bounds) {
    return;
  }
  if (pattern.bounds->edge.is_twisted()) Plane().set_bounds(pattern.bounds);  // checks the join
  const Rect& area = pattern.bounds->area;
  if (std::min(area.width, area.height) < 0 || std::max(area.width, area.height) > max_side ||
      std::min(area.x, area.y) < -max_coordinate || std::max(area.x, area.y) > max_coordinate) {
    throw std::invalid_argument("the pattern's bounds are out of range");
  }
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    if (board->cols() != static_cast<std::size_t>(area.width) ||
        board->rows() != static_cast<std::size_t>(area.height)) {
      throw std::invalid_argument("the pattern's board and its bounds differ in size");
    }
    return;
  }
  std::get<Runs>(pattern.cells).for_each([&](Run run) { check_inside(area, run); });
}

Pattern with_cells(const Pattern& pattern, decltype(Pattern::cells) cells) {
  return {std::move(cells), pattern.bounds,   pattern.rule,     pattern.generation,
          pattern.name,     pattern.author,   pattern.comments, pattern.format,
          pattern.warnings, pattern.relative, pattern.strip,    pattern.states};
}

PackedBoard held_board(const Pattern& pattern, std::size_t memory_limit) {
  check_bounds(pattern);
  const Rect area = pattern.bounds ? pattern.bounds->area : live_box(pattern).value_or(Rect{});
  PackedBoard board = make_board({area.width, area.height}, memory_limit);
  for_each_run(pattern, [&](Run run) {
    for (std::int64_t x = run.x; x < run.x + run.length; ++x) {
      board.set(static_cast<std::size_t>(run.y - area.y), static_cast<std::size_t>(x - area.x));
    }
  });
  return board;
}

}  // namespace detail

PackedBoard to_board(const Pattern& pattern, std::size_t memory_limit) {
  const bool inverts = detail::needs_inverting(pattern, false);
  PackedBoard board = detail::held_board(pattern, memory_limit);
  if (inverts) detail::invert(board);
  return board;
}

}  // namespace simdlife::io
