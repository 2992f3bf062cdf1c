// Populations of boards and batches, and boards of one column.
#include <algorithm>
#include <thread>

#include "methods.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(PopulationsThreads);

using Populations = std::vector<std::uint64_t>;

void add_expected(Populations& counts, ConstBoardView start, std::size_t count, std::int64_t every,
                  const Options& options) {
  Board board(start);
  for (std::size_t i = 0; i < count; ++i) {
    if (i != 0) board = expected_result(board, every, options);
    counts.push_back(population(board));
  }
}

// Any six variants in a row have each edge, under Conway's rule, a Life-like one and a table.
void set_any_laws(Options& options, std::size_t variant, std::mt19937_64& random) {
  set_laws(options, variant % 6, random);
  if (variant % 6 >= 4) options.rule = random_table(random);
}

void expect_populations(const Trial& trial, std::size_t count, std::int64_t every) {
  Populations expected;
  add_expected(expected, trial.cells, count, every, trial.options);
  Populations counts(count, 7);
  EXPECT_TRUE(gives(trial, trial.cells,
                    [&](BoardView start) { populations(start, counts, every, trial.options); }));
  EXPECT_EQ(counts, expected) << trial << " every " << every;
}

TEST_P(PopulationsThreads, OfSmallBoardsAreTheReferences) {
  std::mt19937_64 random(1);
  for (const auto& [rows, cols] :
       {std::pair(1U, 1U), {3, 3}, {1, 90}, {90, 1}, {40, 64}, {50, 131}, {33, 300}}) {
    for (std::size_t i = 0; i < effort(12, 6); ++i) {
      Trial trial(rows, cols, GetParam(), random());
      set_any_laws(trial.options, i, random);
      expect_populations(trial, 1 + random() % 8, static_cast<std::int64_t>(random() % 4));
    }
  }
}

// One panel, one for each thread, many small ones, and folded ones.
TEST_P(PopulationsThreads, InPanelsOfEveryKindAreRight) {
  std::mt19937_64 random(2);
  for (std::size_t i = 0; i < effort(72, 12); ++i) {
    const bool wide = random() % 3 == 0;
    const std::size_t rows = wide ? 1 + random() % 12 : i % 7 == 0 ? 256 : 130 + random() % 300;
    const std::size_t cols = wide ? 2000 + random() % 9000 : 100 + random() % 400;
    const Tuning tuning(random() % 2 == 0 ? eager_knobs() : tiny_knobs(random));
    Trial trial(rows, cols, GetParam(), random());
    set_any_laws(trial.options, i, random);
    trial.options.tuning = &tuning;
    trial.options.threads = static_cast<int>(1 + random() % 3);
    expect_populations(trial, 20, static_cast<std::int64_t>(1 + random() % 3));
  }
}

TEST_P(PopulationsThreads, OfBatchesAreRightUnderOneRuleOrMany) {
  const Tuning tuning(eager_knobs());
  std::mt19937_64 random(3);
  for (std::size_t i = 0; i < effort(24, 8); ++i) {
    const bool large = i % 8 == 7;
    const std::size_t boards = large ? 4 : 1 + random() % 600;
    const std::size_t rows = large ? 260 : 1 + random() % 10;
    const std::size_t cols = large ? 270 : i % 8 == 5 ? 1 : 1 + random() % 6;
    const std::size_t count = i % 5 == 0 ? 35 : 1 + random() % 5;
    const auto every = static_cast<std::int64_t>(i % 5 == 0 ? 1 : random() % 3);
    Trial trial(boards, rows * cols, GetParam(), random());
    set_any_laws(trial.options, i / 2, random);
    trial.placement.gap = 0;
    trial.options.tuning = &tuning;
    trial.options.threads = static_cast<int>(1 + i % 3);
    const std::array common{trial.options.rule, random_table(random)};
    std::vector<Rule> rules;
    Populations expected;
    for (std::size_t k = 0; k < boards; ++k) {
      const std::size_t pick = i % 2 == 0 ? 0 : random() % 3;
      rules.push_back(pick < 2 ? common[pick] : random_rule(random));
      add_expected(expected, ConstBoardView(trial.cells.row(k), rows, cols), count, every,
                   {.rule = rules[k], .edge = trial.options.edge});
    }
    Populations counts(expected.size(), 7);
    ASSERT_TRUE(gives(trial, trial.cells, [&](BoardView all) {
      const BatchView batch({all.data(), boards * rows * cols}, boards, rows, cols);
      i % 2 == 0 ? populations_batch(batch, counts, every, trial.options)
                 : populations_batch(batch, counts, every, rules, trial.options);
    }));
    ASSERT_EQ(counts, expected) << trial << " every " << every;
  }
}

// Every digit of the tally is needed.
TEST_P(PopulationsThreads, OfFullBoardsAreTheirSizes) {
  for (const std::size_t side : {8U, 64U, 128U, 256U}) {
    const std::size_t boards = side == 256 ? 2 : 100;
    std::vector<std::uint8_t> cells(boards * side * side, 1);
    Populations counts(boards * 10);
    populations_batch({cells, boards, side, side}, counts, 1,
                      {.rule = Rule(0, 511), .backend = GetParam()});
    EXPECT_EQ(counts, Populations(counts.size(), side * side));
  }
}

TEST(PopulationsCalls, RefuseWhatCannotBeCountedAndLeaveBracesToOptions) {
  Board cells = drawn({"O..", ".O.", "..O"});
  const BatchView batch({cells.data(), 9}, 3, 1, 3);
  Populations counts(4, 7);
  const std::vector<Rule> rules(2);
  EXPECT_TRUE(mentions(message_of([&] { populations(cells, counts, -1); }), "negative"));
  EXPECT_TRUE(mentions(message_of([&] { populations(cells, counts, INT64_MAX / 2); }), "2^63"));
  EXPECT_TRUE(mentions(message_of([&] { populations_batch(batch, counts); }), "divide"));
  EXPECT_TRUE(
      mentions(message_of([&] { populations_batch(batch, counts, 1, rules, {}); }), "2 rules"));
  EXPECT_EQ(counts, Populations(4, 7));
  populations(cells, counts, {});
  EXPECT_EQ(counts, (Populations{3, 1, 0, 0}));
}

TEST(PopulationsThreadsStop, WithinALongStepAndReportFromTheCaller) {
  for (const auto& [boards, side] : {std::pair(1U, 8U), {1, 300}, {2, 300}, {2000, 8}}) {
    std::vector<std::uint8_t> cells(std::size_t{boards} * side * side);
    const BatchView batch(cells, boards, side, side);
    Populations counts(2 * batch.count());
    const auto run = [&](std::int64_t every, const std::function<bool(double)>& report) {
      populations_batch(batch, counts, every, {.threads = 2, .on_progress = report});
    };
    std::thread::id reporter;
    run(std::int64_t{1} << 60, [&](double) {
      reporter = std::this_thread::get_id();
      return false;
    });
    EXPECT_EQ(reporter, std::this_thread::get_id());
    EXPECT_THROW(run(std::int64_t{1} << 60, [](double) -> bool { throw std::bad_cast(); }),
                 std::bad_cast);
    std::vector<double> reports;
    run(100, [&](double done) {
      reports.push_back(done);
      return true;
    });
    EXPECT_TRUE(std::ranges::is_sorted(reports));
    EXPECT_EQ(std::ranges::count(reports, 1.0), 1);
  }
}

}  // namespace
}  // namespace simdlife::test
