#include "cells/states.hpp"

#include <stdexcept>
#include <string>

#include "cells/limits.hpp"

namespace simdlife::io {

void detail::append_row(Pattern& pattern, Point start, std::span<const std::uint8_t> cells) {
  const auto is_set = [](std::uint8_t cell) { return cell != 0; };
  for (auto first = std::ranges::find_if(cells, is_set); first != cells.end();) {
    const auto end = std::find(first, cells.end(), 0);
    std::get<Runs>(pattern.cells).append({start.x + (first - cells.begin()), start.y, end - first});
    if (pattern.rule.states() > 2) pattern.states.insert(pattern.states.end(), first, end);
    first = std::find_if(end, cells.end(), is_set);
  }
}

void detail::check_state(int state, const Rule& rule) {
  if (state < rule.states()) return;
  throw std::invalid_argument("a cell has the state " + std::to_string(state) + ", but under " +
                              rule.to_string() + " the highest is " +
                              std::to_string(rule.states() - 1));
}

void detail::check_states(const Pattern& pattern) {
  const auto* batch = std::get_if<Batch>(&pattern.cells);
  const bool in_batch = batch != nullptr && pattern.rule.states() > 2;
  const std::vector<std::uint8_t>& states = in_batch ? batch->cells : pattern.states;
  if (states.empty()) return;
  const auto [lowest, highest] = std::ranges::minmax(states);
  check_state(highest, pattern.rule);
  if (!in_batch && (lowest == 0 || live_count(pattern) != states.size())) {
    throw std::invalid_argument("a pattern needs a state, from 1 up, for each cell that it holds");
  }
}

Board to_bytes(const Pattern& pattern, std::optional<Rect> area, std::size_t memory_limit) {
  detail::check_bounds(pattern);
  if (!area)
    area = pattern.bounds ? pattern.bounds->area : detail::live_box(pattern).value_or(Rect{});
  if (area->width < 0 || area->height < 0 ||
      std::max({area->x, area->y, area->width, area->height}) > Plane::max_coordinate ||
      std::min(area->x, area->y) < -Plane::max_coordinate) {
    throw std::invalid_argument("the area is out of range");
  }
  Board board = detail::make_byte_board({area->width, area->height}, memory_limit);
  detail::for_each_state_run(pattern, [&](Run run, std::uint8_t state) {
    const std::int64_t first = std::max(run.x, area->x) - area->x;
    const std::int64_t end = std::min(run.x + run.length - area->x, area->width);
    if (first >= end || run.y < area->y || run.y - area->y >= area->height) return;
    std::fill_n(&board(static_cast<std::size_t>(run.y - area->y), static_cast<std::size_t>(first)),
                end - first, state);
  });
  return board;
}

Pattern from_bytes(ConstBoardView cells, const Rule& rule) {
  Pattern pattern{.bounds = Bounds{{0, 0, static_cast<std::int64_t>(cells.cols()),
                                    static_cast<std::int64_t>(cells.rows())}},
                  .rule = rule};
  if (rule.states() == 2) {
    pattern.cells = PackedBoard(cells);
    return pattern;
  }
  PackedBoard board(cells.rows(), cells.cols());
  Board row(1, cells.cols());
  for (std::size_t r = 0; !cells.empty() && r < cells.rows(); ++r) {
    std::ranges::transform(cells.row(r), row.data(),
                           [](std::uint8_t cell) { return std::min<std::uint8_t>(cell, 1); });
    board.copy_from(row, r);
    std::ranges::remove_copy(cells.row(r), std::back_inserter(pattern.states), 0);
  }
  pattern.cells = std::move(board);
  detail::check_states(pattern);
  return pattern;
}

}  // namespace simdlife::io
