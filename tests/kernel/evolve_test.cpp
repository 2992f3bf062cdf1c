#include <algorithm>

#include "allocations.hpp"
#include "methods.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Evolve);

// Whichever method is chosen. methods_test.cpp holds each of them to the reference.
TEST_P(Evolve, MatchesTheReferenceAtEveryWidthAndHeight) {
  for (std::size_t side = 1; side <= 260; side += effort(1, 3)) {
    const std::size_t other = 1 + side * 7 % 23;
    for (std::size_t i = 0; i < effort(4, 2); ++i) {
      Trial trial(i % 2 == 0 ? side : other, i % 2 == 0 ? other : side, GetParam(), 4 * side + i);
      if (side % 64 < 2 || side % 64 > 61) trial.options.edge = i < 2 ? Edge::wrap : Edge::dead;
      ASSERT_TRUE(evolves_right(trial, static_cast<std::int64_t>(1 + (side + i) % 5)));
    }
  }
}

TEST_P(Evolve, MatchesOnBothSidesOfTheSmallKernelsLimit) {
  for (const std::size_t cols : {1U, 64U, 65U, 192U, 256U, 257U}) {
    std::size_t rows = 2;
    while (detail::is_small(rows, cols)) ++rows;
    ASSERT_TRUE(evolves_right(Trial(rows - 1, cols, GetParam(), cols), 9));
    ASSERT_TRUE(evolves_right(Trial(rows, cols, GetParam(), cols), 9));
  }
}

TEST_P(Evolve, MatchesOnBothSidesOfTheSwitchToBits) {
  for (std::int64_t generations = 0; generations <= 40; ++generations) {
    ASSERT_TRUE(evolves_right(Trial(70, 100, GetParam(), static_cast<std::uint64_t>(generations)),
                              generations));
  }
}

TEST_P(Evolve, MatchesOnBothSidesOfTheLimitsOfABriefRun) {
  std::mt19937_64 random(3);
  for (const std::size_t rows : {1U, 2U, 3U, 7U, 8U, 9U, 64U, 65U, 256U, 257U}) {
    for (const std::size_t cols : {1U, 2U, 63U, 64U, 65U, 128U, 129U, 192U, 193U}) {
      for (std::size_t i = 0; i < 12; i += effort(1, 5)) {
        const auto generations = static_cast<std::int64_t>(1 + i / 4);
        Trial trial(rows, cols, GetParam(), random());
        set_laws(trial.options, i, random);
        ASSERT_TRUE(evolves_right(trial, generations));
      }
    }
  }
}

TEST_P(Evolve, TheRPentominoHas116CellsAt1103) {
  Board board(570, 570);
  paste(drawn({".OO", "OO.", ".O."}), board, 284, 284);
  evolve(board, 1103, {.backend = GetParam()});
  EXPECT_EQ(population(board), 116U);
}

template <class Check>
void for_each_brief_run(std::size_t rows, std::size_t cols, Check check) {
  for (const std::int64_t generations : {1, 2}) {
    Board bytes(rows, cols);
    fill_random(bytes, 0.5, 1);
    PackedBoard packed(bytes);
    check(bytes, generations);
    check(packed, generations);
  }
}

TEST(BriefRuns, StillReportProgress) {
  for_each_brief_run(20, 20, [](auto& board, std::int64_t generations) {
    double last = 0;
    evolve(board, generations, {.on_progress = [&](double done) { return last = done, true; }});
    EXPECT_EQ(last, 1.0);
  });
}

TEST(BriefRuns, RefuseBadOptionsUntouched) {
  for (const std::size_t rows : {0U, 20U}) {
    for_each_brief_run(rows, 20, [](auto& board, std::int64_t generations) {
      const auto start = board;
      const auto run = [&] { evolve(board, generations, {.threads = -1}); };
      EXPECT_TRUE(mentions(message_of(run), "threads"));
      EXPECT_TRUE(board == start);
    });
  }
}

TEST(BriefRuns, LeaveEmptyBoardsAlone) {
  for (const auto& [rows, cols] : {std::pair(0U, 20U), {20U, 0U}}) {
    for_each_brief_run(rows, cols, [](auto& board, std::int64_t generations) {
      EXPECT_EQ(evolve(board, generations, {.edge = Edge::wrap}), generations);
    });
  }
}

TEST(EvolveProgress, RisesToOne) {
  std::mt19937_64 random(0);
  const Tuning tuning(tiny_knobs(random));
  Board board(300, 300);
  std::vector<double> reports;
  const auto record = [&](double done) { return reports.push_back(done), true; };
  EXPECT_EQ(evolve(board, 100, {.tuning = &tuning, .on_progress = record}), 100);
  ASSERT_GT(reports.size(), 2U);
  EXPECT_TRUE(std::ranges::is_sorted(reports));
  EXPECT_EQ(reports.back(), 1.0);
}

// In one panel and in many. Each generation of a glider on this torus differs from those near it.
TEST(EvolveProgress, StopsOrThrowsAtAWholeGeneration) {
  std::mt19937_64 random(0);
  const Tuning tiny(tiny_knobs(random));
  Board start(200, 200);
  paste(drawn({".O.", "..O", "OOO"}), start, 0, 0);
  constexpr std::int64_t endless = std::int64_t{1} << 50;
  for (const Tuning* tuning : {&tiny, static_cast<const Tuning*>(nullptr)}) {
    Options options{.edge = Edge::wrap, .tuning = tuning};
    options.on_progress = [](double) { return false; };
    Board board = start;
    const std::int64_t done = evolve(board, endless, options);
    ASSERT_GT(done, 0);
    ASSERT_LT(done, endless);
    EXPECT_TRUE(same_cells(board, expected_result(start, 800 + done % 800, options)));

    Board thrown = start;
    options.on_progress = [](double) -> bool { throw std::runtime_error("enough"); };
    EXPECT_THROW(evolve(thrown, endless, options), std::runtime_error);
    EXPECT_EQ(thrown, board);
  }
}

TEST(EvolveProgress, StopsOrThrowsAtAWholeGenerationByEachMethod) {
  Board start(50, 50);
  paste(drawn({".O.", "..O", "OOO"}), start, 0, 0);
  constexpr std::int64_t endless = std::int64_t{1} << 50;
  for (const Method method : all_methods) {
    Options options{.edge = Edge::wrap, .on_progress = [](double) { return false; }};
    Board board = start;
    const std::int64_t done = evolve_by(method, board, endless, options);
    ASSERT_GT(done, 0) << name_of(method);
    ASSERT_LT(done, endless) << name_of(method);
    EXPECT_TRUE(same_cells(board, expected_result(start, done % 200, options))) << name_of(method);

    Board thrown = start;
    options.on_progress = [](double) -> bool { throw std::runtime_error("enough"); };
    EXPECT_THROW(evolve_by(method, thrown, endless, options), std::runtime_error);
    EXPECT_EQ(thrown, board) << name_of(method);
  }
}

TEST(EvolveErrors, ANegativeCountIsRefused) {
  Board board(3, 3);
  PackedBoard packed(3, 3);
  EXPECT_TRUE(mentions(message_of([&] { evolve(board, -1); }), "negative"));
  EXPECT_TRUE(mentions(message_of([&] { evolve(packed, -1); }), "negative"));
}

// Each allocation fails in turn: the call either throws with nothing written, or does without.
void expect_no_memory_to_lose_nothing(std::optional<Method> method) {
  std::mt19937_64 random(0);
  const Tuning tuning(tiny_knobs(random));
  Trial trial(300, 300, Backend::automatic, 1);
  trial.options.tuning = &tuning;
  trial.options.threads = 2;
  const Board expected = expected_result(trial.cells, 5, trial.options);
  std::size_t refusals = 0;
  for (std::size_t failing = 0;; ++failing) {
    Board board = trial.cells;
    bool threw = false;
    std::size_t allocations = 0;
    try {
      const AllocationWatch watch(failing);
      method ? evolve_by(*method, board, 5, trial.options) : evolve(board, 5, trial.options);
      allocations = watch.count();
    } catch (const std::bad_alloc&) {
      threw = true;
      ++refusals;
    }
    ASSERT_TRUE(same_cells(board, threw ? trial.cells : expected)) << failing;
    if (!threw && allocations <= failing) break;
  }
  EXPECT_GT(refusals, 0U);
}

TEST(EvolveErrors, NoMemoryLeavesTheBoardUntouched) { expect_no_memory_to_lose_nothing({}); }

TEST(EvolveErrors, NoMemoryLeavesTheBoardUntouchedByRowsAndByPanels) {
  expect_no_memory_to_lose_nothing(Method::rows);
  expect_no_memory_to_lose_nothing(Method::panels);
}

TEST(EvolveMemory, StaysWithinItsBound) {
  if (effort(1, 0) == 0) GTEST_SKIP() << "slow; light effort";
  for (const auto& [rows, cols] :
       {std::pair(12000U, 12000U), {600U, 600000U}, {3000000U, 64U}, {1U, 30000000U}}) {
    PackedBoard board(rows, cols);
    for (const int threads : {1, 2, 64}) {
      const AllocationWatch watch;
      evolve(board, 1000,
             {.edge = Edge::wrap, .threads = threads, .on_progress = [](double) { return false; }});
      const std::int64_t row_bytes = cols / 8;
      EXPECT_LT(watch.peak_bytes(), (8 << 20) + row_bytes * rows / 32 + 48 * row_bytes * threads)
          << rows << " rows, " << threads << " threads";
    }
  }
}

TEST(EvolveMemory, StaysWithinItsBoundByRowsAndByPanels) {
  if (effort(1, 0) == 0) GTEST_SKIP() << "slow; light effort";
  const Tuning tuning(eager_knobs());
  const auto check = [&](auto board, std::size_t own_bytes) {
    for (const Method method : {Method::rows, Method::panels}) {
      for (const std::size_t threads : {1U, 2U, 64U}) {
        const Options options{.threads = static_cast<int>(threads),
                              .tuning = &tuning,
                              .on_progress = [](double) { return false; }};
        const AllocationWatch watch;
        evolve_by(method, board, 16, options);
        EXPECT_LT(static_cast<std::size_t>(watch.peak_bytes()),
                  (8 << 20) + own_bytes / 32 + 48 * (board.cols() / 8) * threads)
            << board.rows() << " rows, " << threads << " threads, by " << name_of(method);
      }
    }
  };
  for (const auto& [rows, cols] : {std::pair(5000U, 5000U),
                                   {200U, 200000U},
                                   {500000U, 64U},
                                   {20U, 2000000U},
                                   {1U, 30000000U}}) {
    check(Board(rows, cols), rows * cols);
    check(PackedBoard(rows, cols), rows * cols / 8);
  }
}

}  // namespace
}  // namespace simdlife::test
