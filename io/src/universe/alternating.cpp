#include "universe/alternating.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells/background.hpp"
#include "cells/limits.hpp"

namespace simdlife::io::detail::alternating {
namespace {

// Single steps, in generations that are counted from the start of a call.
class Turns {
 public:
  Turns(std::int64_t start, std::int64_t total, const Options& options)
      : on_progress_(options.on_progress), total_(total), steps_{options, options} {
    steps_[0].rule = relative_rule(options.rule, start);
    steps_[1].rule = relative_rule(options.rule, start % 2 + 1);
    steps_[0].on_progress = steps_[1].on_progress = nullptr;
  }

  void step(PackedBoard& board, std::int64_t from) const {
    simdlife::evolve(board, 1, steps_[from % 2 == 0 ? 0 : 1]);
  }

  // Returns whether the call goes on.
  [[nodiscard]] bool report(std::int64_t done) const {
    return !on_progress_ ||
           on_progress_(done < total_ ? static_cast<double>(done) / static_cast<double>(total_)
                                      : 1.0);
  }

 private:
  decltype(Options::on_progress) on_progress_;
  std::int64_t total_;
  std::array<Options, 2> steps_;
};

// How far a search came: to the first generation of a cycle, or with no period to where it gave up.
struct Cycle {
  PackedBoard cells;
  std::int64_t generations = 0;
  std::int64_t period = 0;
  bool stopped = false;
};

// Brent's method: a mark waits for the cells to come back, twice as long each time. Its last place
// is `most`, which is on any cycle that has begun by then.
Cycle find_period(const PackedBoard& board, const Turns& turns, std::int64_t most,
                  std::int64_t longest_period) {
  Cycle mark{board};
  PackedBoard ahead = board;
  for (std::int64_t waited = 1;; ++waited) {
    turns.step(ahead, mark.generations % 2 + waited - 1);
    if (waited % 2 == 0 && ahead == mark.cells) {
      mark.period = waited;
      return mark;
    }
    const std::int64_t left = most - mark.generations;
    mark.stopped = !turns.report(mark.generations + std::min(waited, left));
    if (left != 0 && (mark.stopped || waited == left || waited > mark.generations)) {
      mark.cells = ahead;
      mark.generations += std::exchange(waited, 0);
    }
    if (mark.stopped || (left == 0 && waited >= longest_period)) return mark;
  }
}

Cycle find_cycle(const PackedBoard& board, const Turns& turns, std::int64_t most,
                 std::int64_t longest_period, std::size_t memory_limit) {
  constexpr std::size_t boards_held = 4;
  const Size size{static_cast<std::int64_t>(board.cols()), static_cast<std::int64_t>(board.rows())};
  if (!fits_memory(size, memory_limit / boards_held)) {
    throw std::length_error("the search's copies of the board exceed the memory limit of " +
                            std::to_string(memory_limit) + " bytes");
  }
  Cycle seen = find_period(board, turns, most, longest_period);
  if (seen.period == 0) return seen;
  // Two copies that are a period apart first meet where the cycle begins.
  Cycle first{board, 0, seen.period};
  PackedBoard ahead = board;
  for (std::int64_t done = 0; done < seen.period || ahead != first.cells; ++done) {
    turns.step(ahead, done);
    if (done >= seen.period) turns.step(first.cells, first.generations++);
    if (!turns.report(seen.generations)) return {std::move(seen.cells), seen.generations, 0, true};
  }
  return first;
}

}  // namespace

std::int64_t evolve(PackedBoard& board, std::int64_t start, std::int64_t generations,
                    const Options& options) {
  if (options.edge == Edge::wrap) {  // A torus has no outside, so it can run literally.
    if (start % 2 != 0) invert(board);
    std::int64_t done = 0;
    const auto restore = [&] {
      if ((start + done) % 2 != 0) invert(board);
    };
    try {
      done = simdlife::evolve(board, generations, options);
    } catch (...) {
      restore();
      throw;
    }
    restore();
    return done;
  }
  const Turns turns(start, generations, options);
  for (std::int64_t done = 0; done < generations;) {
    turns.step(board, done);
    if (!turns.report(++done)) return done;
  }
  return generations;
}

RepeatSearch evolve_until_repeat(PackedBoard& board, std::int64_t start, std::int64_t most,
                                 const Options& options) {
  const Turns turns(start, most, options);
  Cycle cycle =
      find_cycle(board, turns, most, std::max<std::int64_t>(most, 2), options.memory_limit);
  RepeatSearch search{cycle.generations};
  if (cycle.period != 0 && population(cycle.cells) == 0) {
    search.repeat = Repeat{.died_out = true};
  } else if (cycle.period != 0 && cycle.period <= most - cycle.generations) {
    search = {cycle.generations + cycle.period, Repeat{.period = cycle.period}};
  } else if (cycle.period != 0) {  // The first repeat is after `most`.
    while (search.generations < most) turns.step(cycle.cells, search.generations++);
  }
  board = std::move(cycle.cells);
  return search;
}

std::optional<std::int64_t> evolve_until_settled(PackedBoard& board, std::int64_t start,
                                                 std::int64_t most, const Options& options) {
  constexpr std::int64_t period_always_seen = 1024;  // as the kernel promises
  Cycle cycle = find_cycle(board, Turns(start, most, options), most,
                           std::max(most, period_always_seen), options.memory_limit);
  if (!cycle.stopped) board = std::move(cycle.cells);
  return cycle.period != 0 ? std::optional(cycle.generations) : std::nullopt;
}

}  // namespace simdlife::io::detail::alternating
