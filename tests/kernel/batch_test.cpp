#include <algorithm>
#include <cmath>

#include "allocations.hpp"
#include "methods.hpp"
#include "step/step.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Batch);
SIMDLIFE_FOR_EACH_BACKEND(BatchThreads);

// The boards are the trial's rows.
Board expected_batch(const Trial& trial, std::size_t rows, std::size_t cols,
                     const std::vector<std::int64_t>& counts) {
  Board expected = trial.cells;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const BoardView board(expected.row(i), rows, cols);
    paste(expected_result(board, counts[i], trial.options), board, 0, 0);
  }
  return expected;
}

// With `same`, the overload for one count is called.
testing::AssertionResult batch_is_right(std::size_t rows, std::size_t cols,
                                        const std::vector<std::int64_t>& counts, bool same,
                                        Backend backend, std::uint64_t seed, int threads = 1,
                                        Method method = Method::automatic) {
  Trial trial(counts.size(), rows * cols, backend, seed);
  detail::Knobs knobs = eager_knobs();
  if (seed % 4 == 0) knobs.picoseconds = detail::Knobs().picoseconds;
  knobs.method = method;
  const Tuning tuning(knobs);
  trial.placement.gap = 0;
  trial.options.tuning = &tuning;
  trial.options.threads = threads;
  return gives(trial, expected_batch(trial, rows, cols, counts), [&](BoardView all) {
    const BatchView batch({all.data(), all.rows() * all.cols()}, counts.size(), rows, cols);
    same ? evolve_batch(batch, counts[0], trial.options)
         : evolve_batch(batch, counts, trial.options);
  });
}

std::vector<std::int64_t> random_counts(std::size_t boards, std::uint64_t limit,
                                        std::mt19937_64& random) {
  std::vector<std::int64_t> counts(boards);
  for (auto& count : counts) count = static_cast<std::int64_t>(random() % limit);
  return counts;
}

TEST_P(Batch, MatchesTheReferenceAtEverySmallSize) {
  std::uint64_t seed = 0;
  for (std::size_t rows = 1; rows <= 9; rows += effort(1, 4)) {
    for (std::size_t cols = 1; cols <= 17; ++cols) {
      const std::vector<std::int64_t> counts(70, static_cast<std::int64_t>(1 + seed % 3));
      ASSERT_TRUE(batch_is_right(rows, cols, counts, true, GetParam(), ++seed));
    }
  }
}

TEST_P(Batch, MatchesTheReferenceByEachMethod) {
  std::uint64_t seed = 0;
  for (const Method method : all_methods) {
    for (const auto& [rows, cols] : {std::pair(17U, 40U), {2U, 1100U}}) {
      ASSERT_TRUE(batch_is_right(rows, cols, std::vector<std::int64_t>(11, 3), true, GetParam(),
                                 ++seed, 1, method))
          << name_of(method);
    }
  }
}

TEST_P(Batch, MatchesTheReferenceInGroups) {
  const Tuning tuning = forcing(Method::groups);
  std::mt19937_64 random(8);
  for (std::size_t i = 0; i < effort(48, 8); ++i) {
    const detail::Setup plain({.backend = GetParam()});
    const std::size_t vector_bytes = plain.backend.kernels->vector_bytes;
    const std::size_t boards = 8 * vector_bytes - random() % 8;
    const std::size_t rows = 2 + random() % (i < 4 ? 4 : 30);
    const std::size_t cols = 4 + random() % (i < 4 ? 8 : 30);
    const auto generations = static_cast<std::int64_t>(2 + i % 3);
    Trial trial(boards, rows * cols, GetParam(), random());
    set_laws(trial.options, i, random);
    trial.placement.gap = 0;
    trial.options.tuning = &tuning;

    const Board expected = expected_batch(trial, rows, cols, std::vector(boards, generations));
    ASSERT_TRUE(gives(trial, expected, [&](BoardView all) {
      const AllocationWatch watch;
      evolve_batch(BatchView({all.data(), boards * rows * cols}, boards, rows, cols), generations,
                   trial.options);
      EXPECT_GE(static_cast<std::size_t>(watch.peak_bytes()), rows * cols * vector_bytes) << trial;
    }));
  }
}

TEST_P(BatchThreads, MatchAfterOneGeneration) {
  std::mt19937_64 random(9);
  std::size_t by_eights = 0;
  for (std::size_t i = 0; i < effort(300, 24); ++i) {
    const std::size_t cols = 1 + random() % (i % 2 == 0 ? 30 : 260);
    const std::size_t rows = 1 + random() % (2600 / cols);
    const std::vector<std::int64_t> counts(7 + random() % 20, 1);
    const auto threads = static_cast<int>(1 + i % 3);
    ASSERT_TRUE(batch_is_right(rows, cols, counts, true, GetParam(), i, threads, Method::eights));
    by_eights += can_run(Method::eights, detail::Setup(Options{}),
                         {.rows = rows, .cols = cols, .boards = counts.size()});
  }
  EXPECT_GE(by_eights, 8U);
}

// These are too large for a group. One engine, made for the longest run, serves them all.
TEST_P(Batch, MatchesTheReferenceOneBoardAtATime) {
  const std::vector<std::int64_t> counts{3, 0, 37, 1, 18};
  for (std::uint64_t seed = 0; seed < effort(8, 1); ++seed) {
    ASSERT_TRUE(batch_is_right(370, 371, counts, false, GetParam(), seed));
  }
}

TEST_P(Batch, MatchesOnBothSidesOfAGroupAndAShare) {
  std::mt19937_64 random(5);
  for (std::size_t edge = 64; edge <= effort(16384, 1024); edge *= 2) {
    for (const std::size_t boards : {edge - 1, edge, edge + 1}) {
      ASSERT_TRUE(
          batch_is_right(4, 5, random_counts(boards, 6, random), false, GetParam(), boards));
    }
  }
}

TEST_P(Batch, MatchesWithVeryDifferentCounts) {
  std::mt19937_64 random(6);
  auto counts = random_counts(effort(600, 100), 6, random);
  counts[17] = 255;
  ASSERT_TRUE(batch_is_right(25, 25, counts, false, GetParam(), 1));
  counts[3] = 3000;
  ASSERT_TRUE(batch_is_right(25, 25, counts, false, GetParam(), 2));
  ASSERT_TRUE(batch_is_right(5, 6, random_counts(100, 300, random), false, GetParam(), 3));
}

TEST_P(BatchThreads, MatchOnSmallAndLargeBoards) {
  std::mt19937_64 random(7);
  ASSERT_TRUE(batch_is_right(5, 7, random_counts(3000, 5, random), false, GetParam(), 1, 3));
  for (const std::size_t side : {128U, 129U, 181U, 182U, 256U, 257U, 362U, 363U}) {
    const auto counts = random_counts(side % 2 == 0 ? 5 : 2, 4, random);
    ASSERT_TRUE(batch_is_right(side, side, counts, false, GetParam(), side, 3));
  }
}

// Rules of every kind, some with many boards and some with one, in no order.
TEST_P(BatchThreads, MatchUnderAMixtureOfRules) {
  const Tuning tuning(eager_knobs());
  std::mt19937_64 random(10);
  for (std::size_t i = 0; i < effort(24, 6); ++i) {
    const bool large = i % 6 == 5;
    const std::size_t boards = large ? 6 : 300 + random() % 900;
    const std::size_t rows = large ? 260 : 3 + random() % 4;
    const std::size_t cols = large ? 270 : 3 + random() % 6;
    const std::array common{Rule(), Rule::parse("B2-a/S12"), random_rule(random),
                            random_table(random)};
    Trial trial(boards, rows * cols, GetParam(), random());
    trial.placement.gap = 0;
    trial.options.threads = static_cast<int>(1 + random() % 3);
    if (i % 2 == 0) trial.options.tuning = &tuning;
    std::vector<Rule> rules;
    std::vector<std::int64_t> counts;
    Board expected = trial.cells;
    for (std::size_t k = 0; k < boards; ++k) {
      const std::size_t pick = large ? k : random() % 6;
      rules.push_back(pick < 4    ? common[pick]
                      : pick == 4 ? random_rule(random)
                                  : random_table(random));
      counts.push_back(i % 3 == 0 ? 40 : static_cast<std::int64_t>(random() % 80));
      const BoardView board(expected.row(k), rows, cols);
      paste(expected_result(board, counts[k], {.rule = rules[k], .edge = trial.options.edge}),
            board, 0, 0);
    }
    ASSERT_TRUE(gives(trial, expected, [&](BoardView all) {
      const BatchView batch({all.data(), boards * rows * cols}, boards, rows, cols);
      i % 3 == 0 ? evolve_batch(batch, 40, rules, trial.options)
                 : evolve_batch(batch, counts, rules, trial.options);
    }));
  }
}

TEST(BatchErrors, AreThrownBeforeACellIsWritten) {
  std::vector<std::uint8_t> cells(18, 1);
  const BatchView batch(cells, 2, 3, 3);
  const std::vector<std::int64_t> negative{1, -1};
  const std::vector<std::int64_t> few{1};
  EXPECT_TRUE(mentions(message_of([&] { evolve_batch(batch, negative); }), "negative"));
  EXPECT_TRUE(mentions(message_of([&] { evolve_batch(batch, -1); }), "negative"));
  EXPECT_TRUE(mentions(message_of([&] { evolve_batch(batch, few); }), "2 boards"));
  EXPECT_TRUE(mentions(message_of([&] { BatchView(cells, 3, 3, 3); }), "buffer has 18"));
  EXPECT_TRUE(mentions(message_of([&] { BatchView(cells, SIZE_MAX / 2 + 2, 1, 2); }), "buffer"));
  {
    const AllocationWatch watch(1);
    EXPECT_THROW(evolve_batch(batch, 1), std::bad_alloc);
  }
  evolve_batch(BatchView(cells, 0, 3, 3), 1);
  evolve_batch(BatchView(cells, 5, 0, 3), 1);
  EXPECT_EQ(cells, std::vector<std::uint8_t>(18, 1));
}

// Gliders on tori of 13 × 19, whose period of 988 tells the generations apart.
TEST(BatchProgress, ReportsAndStopsOrThrowsAtAWholeGeneration) {
  constexpr std::size_t boards = 300;
  constexpr std::int64_t longest = 40'000;
  constexpr std::int64_t period = 988;
  Board glider(13, 19);
  paste(drawn({".O.", "..O", "OOO"}), glider, 0, 0);
  std::vector<Board> phases{glider};
  while (phases.size() < period) {
    phases.push_back(reference_result(phases.back(), 1, {.edge = Edge::wrap}));
  }

  detail::Knobs dear = detail::knobs_of(nullptr);  // So that the run takes several stretches.
  for (std::size_t& price : dear.picoseconds) price *= 8;
  const Tuning tuning(dear);

  enum class Ending { finishes, stops, throws };
  for (const bool same : {true, false}) {
    for (const Ending ending : {Ending::finishes, Ending::stops, Ending::throws}) {
      SCOPED_TRACE(testing::Message() << same << ' ' << static_cast<int>(ending));
      std::vector<std::uint8_t> cells(boards * glider.rows() * glider.cols());
      const BatchView batch(cells, boards, glider.rows(), glider.cols());
      std::vector<std::int64_t> counts(boards, longest);
      for (std::size_t i = 0; i < boards; ++i) {
        paste(glider, batch[i], 0, 0);
        if (!same && i != 7) counts[i] = static_cast<std::int64_t>(i) * 131;
      }
      std::vector<double> reports;
      const auto report = [&](double done) {
        reports.push_back(done);
        if (ending == Ending::finishes || reports.size() < 2) return true;
        return ending == Ending::stops ? false : throw std::runtime_error("the caller's");
      };
      const Options options{.edge = Edge::wrap, .tuning = &tuning, .on_progress = report};
      const auto run = [&] {
        same ? evolve_batch(batch, longest, options) : evolve_batch(batch, counts, options);
      };
      if (ending == Ending::throws) {
        EXPECT_EQ(message_of<std::runtime_error>(run), "the caller's");
      } else {
        run();
      }

      ASSERT_GE(reports.size(), 2);
      EXPECT_EQ(std::ranges::adjacent_find(reports, std::greater_equal{}), reports.end());
      EXPECT_EQ(reports.back() == 1, ending == Ending::finishes);
      const std::int64_t reached = std::llround(reports.back() * longest);
      for (std::size_t i = 0; i < boards; ++i) {
        const auto phase = static_cast<std::size_t>(std::min(counts[i], reached) % period);
        ASSERT_EQ(Board(batch[i]), phases[phase]) << "board " << i;
      }
    }
  }
}

}  // namespace
}  // namespace simdlife::test
