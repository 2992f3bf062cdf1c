#include <algorithm>

#include "allocations.hpp"
#include "bits/plan.hpp"
#include "knobs.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Evolve);

TEST_P(Evolve, MatchesTheReferenceAtEveryWidthAndHeight) {
  const Tuning tuning(eager_knobs());
  for (std::size_t side = 1; side <= 260; side += effort(1, 3)) {
    const std::size_t other = 1 + side * 7 % 23;
    for (std::size_t i = 0; i < effort(4, 2); ++i) {
      Trial trial(i % 2 == 0 ? side : other, i % 2 == 0 ? other : side, GetParam(), 4 * side + i);
      trial.options.tuning = &tuning;
      if (side % 64 < 2 || side % 64 > 61) trial.options.edge = i < 2 ? Edge::wrap : Edge::dead;
      ASSERT_TRUE(evolves_right(trial, static_cast<std::int64_t>(1 + (side + i) % 5)));
    }
  }
}

TEST_P(Evolve, MatchesOnBothSidesOfTheSmallKernelsLimit) {
  const Tuning tuning(eager_knobs());
  std::uint64_t seed = 0;
  for (std::size_t rows = 1; rows <= 66; rows += effort(1, 5)) {
    for (const std::size_t cols : {1U, 2U, 25U, 63U, 64U, 65U}) {
      for (const Edge edge : {Edge::dead, Edge::wrap}) {
        Trial trial(rows, cols, GetParam(), ++seed);
        trial.options.edge = edge;
        trial.options.tuning = &tuning;
        ASSERT_TRUE(evolves_right(trial, 3));
      }
    }
  }
}

TEST_P(Evolve, MatchesOnBothSidesOfTheSwitchToBits) {
  for (std::int64_t generations = 0; generations <= 40; ++generations) {
    ASSERT_TRUE(evolves_right(Trial(70, 100, GetParam(), static_cast<std::uint64_t>(generations)),
                              generations));
  }
}

TEST_P(Evolve, MatchesAcrossTilesAndPasses) {
  std::mt19937_64 random(2);
  for (std::size_t i = 0; i < effort(300, 25); ++i) {
    const detail::Knobs knobs = tiny_knobs(random);
    const Tuning tuning(knobs);
    const std::size_t rows = 1 + random() % (i % 3 == 0 ? 66 : 400);
    const std::size_t cols = 1 + random() % (i % 3 == 1 ? 40 : 700);
    Trial trial(rows, cols, GetParam(), random());
    trial.options.tuning = &tuning;
    const std::size_t generations = knobs.time_depth * (1 + random() % 2) + random() % 3 - 1;
    ASSERT_TRUE(evolves_right(trial, static_cast<std::int64_t>(generations)));
  }
}

// Wide enough for waves of several generations, with the last column near a lane's end.
TEST_P(Evolve, MatchesInWaves) {
  std::mt19937_64 random(3);
  for (std::size_t i = 0; i < effort(80, 8); ++i) {
    detail::Knobs knobs = eager_knobs();
    knobs.wave_depth = 2 + random() % 15;
    knobs.strip_kib = 1 + random() % 8;
    const Tuning tuning(knobs);
    const std::size_t rows = i % 4 == 0 ? 128 : 1 + 60 * (i % 3) + random() % 60;
    Trial trial(rows, 2048 + 3 - random() % (i % 2 == 0 ? 12 : 70), GetParam(), random());
    trial.options.tuning = &tuning;
    ASSERT_TRUE(evolves_right(trial, static_cast<std::int64_t>(1 + random() % 35)));
  }
}

TEST_P(Evolve, MatchesOnBoardsThatAreFolded) {
  std::mt19937_64 random(8);
  for (std::size_t i = 0; i < effort(80, 8); ++i) {
    const Tuning tuning(i % 2 == 0 ? tiny_knobs(random) : eager_knobs());
    const std::size_t rows = 1 + random() % (i % 2 == 0 ? 4 : 20);
    Trial trial(rows, 12000 + random() % 9000, GetParam(), random());
    trial.options.tuning = &tuning;
    if (i % 2 == 1) {
      ASSERT_TRUE(
          detail::Plan(detail::Setup(trial.options), rows, trial.cells.cols(), 1, 0).folded);
    }
    ASSERT_TRUE(evolves_right(trial, static_cast<std::int64_t>(1 + random() % 70)));
  }
}

TEST_P(Evolve, MatchesOnBoardsLargerThanTheDefaultTile) {
  if (effort(1, 0) == 0) GTEST_SKIP() << "slow; light effort";
  const auto depth = static_cast<std::int64_t>(detail::knobs_of(nullptr).time_depth);
  std::uint64_t seed = 0;
  for (const auto& [rows, cols] : {std::pair(5003U, 4501U), {9000U, 70U}, {70U, 40001U}}) {
    for (const Edge edge : {Edge::dead, Edge::wrap}) {
      Trial trial(rows, cols, GetParam(), ++seed);
      trial.options.edge = edge;
      ASSERT_TRUE(evolves_right(trial, depth + 1));
    }
  }
}

TEST_P(Evolve, RunsTheNamedRulesRight) {
  const Tuning tuning(eager_knobs());
  for (const char* name : {"Life", "HighLife", "DayAndNight", "Seeds"}) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      Trial trial(70, 90, GetParam(), seed);
      trial.options.rule = Rule::parse(name);
      trial.options.tuning = &tuning;
      ASSERT_TRUE(evolves_right(trial, 2));
    }
  }
}

TEST_P(Evolve, TheRPentominoHas116CellsAt1103) {
  Board board(570, 570);
  paste(drawn({".OO", "OO.", ".O."}), board, 284, 284);
  evolve(board, 1103, {.backend = GetParam()});
  EXPECT_EQ(population(board), 116U);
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

// In one tile and in many. Each generation of a glider on this torus differs from those near it.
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

TEST(EvolveErrors, ANegativeCountIsRefused) {
  Board board(3, 3);
  PackedBoard packed(3, 3);
  EXPECT_TRUE(mentions(message_of([&] { evolve(board, -1); }), "negative"));
  EXPECT_TRUE(mentions(message_of([&] { evolve(packed, -1); }), "negative"));
}

// Each allocation fails in turn: the call either throws with nothing written, or does without.
TEST(EvolveErrors, NoMemoryLeavesTheBoardUntouched) {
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
      evolve(board, 5, trial.options);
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

}  // namespace
}  // namespace simdlife::test
