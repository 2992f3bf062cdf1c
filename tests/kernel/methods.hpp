// Runs a board by a method that the test names, whatever the costs say.
#pragma once

#include <array>

#include "choice/geometry.hpp"
#include "evolve/board_engine.hpp"
#include "knobs.hpp"

namespace simdlife::test {

using detail::Cells;
using detail::Method;

using detail::all_methods;

inline std::string_view name_of(Method method) {
  return detail::method_names.at(static_cast<std::size_t>(method));
}

inline Tuning forcing(Method method, const Tuning* tuning = nullptr) {
  detail::Knobs knobs = detail::knobs_of(tuning);
  knobs.method = method;
  return Tuning(knobs);
}

template <class AnyBoard>
std::int64_t evolve_by(Method method, AnyBoard&& board, std::int64_t generations, Options options) {
  const Tuning tuning = forcing(method, options.tuning);
  options.tuning = &tuning;
  return evolve(board, generations, options);
}

inline bool takes(Method method, Cells cells, const Trial& trial) {
  return can_run(method, detail::Setup(trial.options),
                 {trial.cells.rows(), trial.cells.cols(), cells, trial.placement.gap == 0});
}

inline testing::AssertionResult gives_by(Method method, Cells cells, const Trial& trial,
                                         std::int64_t generations, ConstBoardView expected) {
  if (!takes(method, cells, trial)) {
    return testing::AssertionFailure() << name_of(method) << " cannot run " << trial;
  }
  const auto run = [&](auto&& board) {
    EXPECT_EQ(evolve_by(method, board, generations, trial.options), generations);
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

/// For the byte board and for a PackedBoard, where the method takes them.
inline testing::AssertionResult evolves_right_by(Method method, const Trial& trial,
                                                 std::int64_t generations) {
  const Board expected = expected_result(trial.cells, generations, trial.options);
  auto result = testing::AssertionSuccess();
  for (const Cells cells : {Cells::bytes, Cells::bits}) {
    if (result && takes(method, cells, trial)) {
      result = gives_by(method, cells, trial, generations, expected);
    }
  }
  return result;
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
  constexpr bool panels = std::is_same_v<Plan, detail::Plan>;
  std::mt19937_64 random(count);
  for (std::size_t done = 0, misses = 0; done < 2 * count;) {
    const Cells cells = done < count ? Cells::bytes : Cells::bits;
    const Job job = draw(random);
    const auto generations = static_cast<std::int64_t>(job.generations);
    const Tuning tuning(job.knobs);
    Options options{
        .backend = backend, .threads = static_cast<int>(job.threads), .tuning = &tuning};
    set_laws(options, done, random);
    if (const Edges edges = random_edges(random);
        done / 4 % 2 != 0 && (panels || !(edges.has(Edge::alive) || edges.has(Edge::mirror)))) {
      options.edge = edges;
    }
    if (panels && done % 3 == 1) options.rule = random_table(random);
    const auto plan = [&](const detail::Setup& setup) {
      if constexpr (panels) {
        const std::size_t row = cells == Cells::bytes ? job.cols : detail::word_bytes(job.cols);
        return Plan(setup, job.rows, job.cols, generations, job.rows * row);
      } else {
        return Plan(setup, job.rows, job.cols, cells, generations);
      }
    };
    const Plan planned = plan(detail::Setup(options));
    if (!wanted(planned)) {
      if (++misses < 1000) continue;
      return testing::AssertionFailure() << "no job has the plan that is to be tested";
    }
    Trial trial(job.rows, job.cols, backend, random());
    trial.options = options;
    Method method = Method::rows;
    if constexpr (panels) method = planned.folded ? Method::folded : Method::panels;
    const auto result = gives_by(method, cells, trial, generations,
                                 expected_result(trial.cells, generations, options));
    if (!result) return result;
    ++done;
    misses = 0;
  }
  return testing::AssertionSuccess();
}

}  // namespace simdlife::test
