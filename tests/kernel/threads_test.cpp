// CI runs these under ThreadSanitizer too.
#include <future>
#include <thread>

#include "allocations.hpp"
#include "methods.hpp"
#include "step/step.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Threads);

TEST_P(Threads, StepAndMarkMatchTheReference) {
  const Tuning tuning(eager_knobs());
  for (std::size_t rows = 1; rows <= 40; ++rows) {
    Trial trial(rows, 1 + rows * 37 % 150, GetParam(), rows);
    trial.options.tuning = &tuning;
    trial.options.threads = static_cast<int>(rows % 6);
    ASSERT_TRUE(gives(trial, reference_result(trial.cells, 2, trial.options), [&](BoardView board) {
      step(board, trial.options);
      mark(board, trial.options);
      shift(board, trial.options);
    }));
  }
}

TEST_P(Threads, ShareANarrowBoard) {
  std::mt19937_64 random(9);
  const Tuning tuning(eager_knobs());
  const detail::Setup setup({.backend = GetParam()});
  for (std::size_t i = 0; i < effort(60, 8); ++i) {
    const std::size_t threads = 2 + i % 3;
    std::size_t cols = 1 + random() % detail::widest_narrow_board;
    const std::size_t slab_rows = 80 + random() % (25000 / cols);
    while (cols > 1 && detail::deck_kernels(setup, slab_rows, cols) == nullptr) cols /= 2;
    ASSERT_NE(detail::deck_kernels(setup, slab_rows, cols), nullptr);
    Trial trial(threads * (slab_rows + 1) + i % 2, cols, GetParam(), random());
    set_laws(trial.options, i, random);
    trial.placement.gap = 0;
    trial.options.tuning = &tuning;
    trial.options.threads = static_cast<int>(threads);
    ASSERT_TRUE(gives_by(Method::decks, Cells::bytes, trial, 2,
                         reference_result(trial.cells, 2, trial.options)));
  }
}

Job shared_job(std::mt19937_64& random) {
  const detail::Knobs knobs = random() % 2 == 0 ? tiny_knobs(random) : eager_knobs();
  const std::size_t cols = 1 + random() % (300U << random() % 4);
  const std::size_t generations = 1 + random() % (random() % 2 == 0 ? 4 : 45);
  return {65 + random() % 700, cols, generations, knobs, 2 + random() % 4};
}

TEST_P(Threads, ShareRowsInShallowAndDeepPasses) {
  SIMDLIFE_NEEDS_THREADS();
  for (const bool deep : {false, true}) {
    EXPECT_TRUE(plans_run_right<detail::RowPlan>(
        GetParam(), effort(24, 4), shared_job,
        [&](const auto& plan) { return plan.threads > 1 && deep == (plan.depth > 1); }));
  }
}

TEST_P(Threads, ShareRowsWithSeveralChunksEach) {
  SIMDLIFE_NEEDS_THREADS();
  EXPECT_TRUE(
      plans_run_right<detail::RowPlan>(GetParam(), effort(24, 4), shared_job, [](const auto& plan) {
        return plan.threads > 1 && plan.depth > 1 && plan.rows > 2 * plan.threads * plan.chunk_rows;
      }));
}

TEST_P(Threads, ShareResidentAndCutPanels) {
  SIMDLIFE_NEEDS_THREADS();
  for (const bool resident : {false, true}) {
    EXPECT_TRUE(plans_run_right<detail::Plan>(
        GetParam(), effort(24, 4), shared_job,
        [&](const auto& plan) { return plan.threads > 1 && plan.resident == resident; }));
  }
}

TEST_P(Threads, EvolveMatchesTheReference) {
  std::mt19937_64 random(4);
  for (std::size_t i = 0; i < effort(60, 12); ++i) {
    const Tuning tuning(i % 2 == 0 ? tiny_knobs(random) : eager_knobs());
    const std::size_t rows = 127 + random() % 600;
    Trial trial(rows, 1 + random() % (i % 4 == 1 ? 300 : 900), GetParam(), random());
    trial.options.tuning = &tuning;
    trial.options.threads = static_cast<int>(i % 6);
    ASSERT_TRUE(evolves_right(trial, static_cast<std::int64_t>(1 + random() % 45)));
  }
}

// The gaps between one board's rows are the other's cells.
TEST_P(Threads, NeighbouringBoardsRunAtOnce) {
  SIMDLIFE_NEEDS_THREADS();
  const Tuning tuning(eager_knobs());
  const Options options{.edge = Edge::wrap, .backend = GetParam(), .tuning = &tuning};
  Board both(40, 150);
  fill_random(both, 0.4, 0);
  const BoardView left({both.data(), 6000}, 40, 75, 150);
  const BoardView right({both.data() + 75, 5925}, 40, 75, 150);
  const Board left_result = reference_result(left, 9, options);
  const Board right_result = reference_result(right, 9, options);
  std::thread other([&] { evolve(left, 9, options); });
  for (int g = 0; g < 9; ++g) step(right, options);
  other.join();
  EXPECT_TRUE(same_cells(left, left_result));
  EXPECT_TRUE(same_cells(right, right_result));
}

// Starting a thread allocates, which shows whether one was started. So may a duel of methods, which
// is why each call has a caller of its own, with no earlier calls to remember.
TEST(ThreadsStart, OnlyForLargeBoards) {
  SIMDLIFE_NEEDS_THREADS();
  const auto allocations = [](Board& board, std::int64_t generations, int threads) {
    const auto call = [&] {
      const AllocationWatch watch;
      evolve(board, generations, {.threads = threads, .algorithm = Algorithm::dense});
      return watch.count();
    };
    return std::async(std::launch::async, call).get();
  };
  Board small(300, 300);
  EXPECT_EQ(allocations(small, 1, 8), 0U);
  EXPECT_EQ(allocations(small, 100, 8), allocations(small, 100, 1));
  Board large(4096, 4096);
  EXPECT_GT(allocations(large, 1, 2), allocations(large, 1, 1));
  EXPECT_GT(allocations(large, 20, 2), allocations(large, 20, 1));
}

}  // namespace
}  // namespace simdlife::test
