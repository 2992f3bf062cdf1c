// Runs a board by a method that the test names, whatever the costs say.
#pragma once

#include <array>

#include "evolve/board_engine.hpp"
#include "knobs.hpp"

namespace simdlife::test {

using detail::Cells;
using detail::Method;

inline constexpr std::array all_methods{Method::steps, Method::rows, Method::small, Method::tiles};

inline const char* name_of(Method method) {
  return std::array{"steps", "rows", "small", "tiles"}.at(static_cast<std::size_t>(method));
}

inline testing::AssertionResult gives_by(Method method, Cells cells, const Trial& trial,
                                         std::int64_t generations, ConstBoardView expected) {
  const auto run = [&](auto&& board) {
    EXPECT_EQ(detail::evolve_by(method, board, generations, trial.options), generations);
  };
  auto result = testing::AssertionSuccess();
  if (cells == Cells::bytes) {
    result = gives(trial, expected, run);
  } else {
    PackedBoard packed(trial.cells);
    run(packed);
    // This compares the rows' spare bits too.
    if (packed != PackedBoard(expected)) result = testing::AssertionFailure() << "packed " << trial;
  }
  return result ? result : result << " after " << generations << " by " << name_of(method);
}

/// For the byte board and, if the method takes one, for a PackedBoard.
inline testing::AssertionResult evolves_right_by(Method method, const Trial& trial,
                                                 std::int64_t generations) {
  const Board expected = expected_result(trial.cells, generations, trial.options);
  const auto result = gives_by(method, Cells::bytes, trial, generations, expected);
  if (!result || method == Method::steps) return result;
  return gives_by(method, Cells::bits, trial, generations, expected);
}

/// Any four variants in a row have each edge, under Conway's rule and under a random one.
inline void set_laws(Options& options, std::size_t variant, std::mt19937_64& random) {
  options.edge = variant % 2 == 0 ? Edge::dead : Edge::wrap;
  options.rule = variant % 4 < 2 ? Rule() : random_rule(random);
}

/// What a plan is made from.
struct Job {
  std::size_t rows;
  std::size_t cols;
  std::size_t generations;
  detail::Knobs knobs;
  std::size_t threads = 1;
};

/// Runs `count` jobs on bytes and as many on bits. Of those that `draw(random)` gives, it takes
/// only the ones whose plan, a detail::Plan or a detail::RowPlan, is `wanted`, and fails if there
/// are none.
template <class Plan, class Draw>
testing::AssertionResult plans_run_right(Backend backend, std::size_t count, Draw draw,
                                         const std::function<bool(const Plan&)>& wanted) {
  constexpr bool tiles = std::is_same_v<Plan, detail::Plan>;
  std::mt19937_64 random(count);
  for (std::size_t done = 0, misses = 0; done < 2 * count;) {
    const Cells cells = done < count ? Cells::bytes : Cells::bits;
    const Job job = draw(random);
    const auto generations = static_cast<std::int64_t>(job.generations);
    const Tuning tuning(job.knobs);
    Options options{
        .backend = backend, .threads = static_cast<int>(job.threads), .tuning = &tuning};
    set_laws(options, done, random);
    if (tiles && done % 3 == 1) options.rule = random_table(random);
    const auto plan = [&](const detail::Setup& setup) {
      if constexpr (tiles) {
        const std::size_t row = cells == Cells::bytes ? job.cols : detail::word_bytes(job.cols);
        return Plan(setup, job.rows, job.cols, generations, job.rows * row);
      } else {
        return Plan(setup, job.rows, job.cols, cells, generations);
      }
    };
    if (!wanted(plan(detail::Setup(options)))) {
      if (++misses < 1000) continue;
      return testing::AssertionFailure() << "no job has the plan that is to be tested";
    }
    Trial trial(job.rows, job.cols, backend, random());
    trial.options = options;
    const auto result = gives_by(tiles ? Method::tiles : Method::rows, cells, trial, generations,
                                 expected_result(trial.cells, generations, options));
    if (!result) return result;
    ++done;
    misses = 0;
  }
  return testing::AssertionSuccess();
}

}  // namespace simdlife::test
