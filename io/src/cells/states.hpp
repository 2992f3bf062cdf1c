// Cells of more than two states. A pattern holds where they are as it does live cells, and their
// states in a list beside that, so whatever moves the one leaves the other right.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include "cells/cells.hpp"

namespace simdlife::io::detail {

constexpr bool holds_states(Format format) {
  return format == Format::rle || format == Format::json || format == Format::csv ||
         format == Format::npy || format == Format::png || format == Format::gif;
}

inline bool asks_for_states(const ReadOptions& options) {
  return options.rule && options.rule->states() > 2;
}

// Hands out a pattern's states, in reading order.
class StateCursor {
 public:
  explicit StateCursor(const Pattern& pattern) : left_(pattern.states) {}

  [[nodiscard]] bool empty() const { return left_.empty(); }

  std::uint8_t next() {
    if (left_.empty()) return 1;
    return std::exchange(left_, left_.subspan(1)).front();
  }

  // Gives each cell that is not 0 its state.
  void fill(std::span<std::uint8_t> cells) {
    for (std::size_t i = 0; !left_.empty() && i < cells.size(); ++i) {
      if (cells[i] != 0) cells[i] = next();
    }
  }

  // Calls `visit(run, state)` for each part of the next run that has one state.
  template <class Visit>
  void split(Run run, Visit visit) {
    while (run.length > 0 && !left_.empty()) {
      const std::uint8_t state = next();
      std::int64_t length = 1;
      for (; length < run.length && left_.front() == state; ++length) next();
      visit(Run{run.x, run.y, length}, state);
      run = {run.x + length, run.y, run.length - length};
    }
    if (run.length > 0) visit(run, std::uint8_t{1});
  }

 private:
  std::span<const std::uint8_t> left_;
};

template <class Visit>
void for_each_state_run(const Pattern& pattern, Visit visit) {
  StateCursor states(pattern);
  for_each_run(pattern, [&](Run run) { states.split(run, visit); });
}

// Adds the cells of a row that are not 0 to a pattern of Runs, after all that it has.
void append_row(Pattern& pattern, Point start, std::span<const std::uint8_t> cells);

// These throw std::invalid_argument unless the states suit the rule, and the cells.
void check_state(int state, const Rule& rule);
void check_states(const Pattern& pattern);

}  // namespace simdlife::io::detail
