// Trajectories, a rule for each board, and packed soups.
#include <algorithm>
#include <thread>

#include "methods.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(History);
SIMDLIFE_FOR_EACH_BACKEND(HistoryThreads);
SIMDLIFE_FOR_EACH_BACKEND(OwnRules);

ConstBoardView board_of(const Board& stack, std::size_t index, std::size_t rows) {
  return {{stack.row(index * rows).data(), rows * stack.cols()}, rows, stack.cols()};
}

BatchView batch_of(BoardView stack, std::size_t rows) {
  return {{stack.data(), stack.rows() * stack.cols()}, stack.rows() / rows, rows, stack.cols()};
}

void expect_trajectory(std::size_t boards, std::size_t rows, std::size_t cols, std::int64_t every,
                       Backend backend, int threads) {
  constexpr std::size_t each = 4;
  Trial trial(boards * rows, cols, backend, rows + cols + static_cast<std::size_t>(every));
  const Tuning tuning(eager_knobs());
  trial.options.tuning = &tuning;
  trial.options.threads = threads;
  Board expected(boards * each * rows, cols);
  for (std::size_t i = 0; i < boards * each; ++i) {
    const auto generation = static_cast<std::int64_t>(i % each) * every;
    paste(reference_result(board_of(trial.cells, i / each, rows), generation, trial.options),
          expected, i * rows, 0);
  }
  Board frames(expected.rows(), cols);
  EXPECT_TRUE(gives(trial, trial.cells, [&](BoardView start) {
    trajectory(start, batch_of(frames, rows), every, trial.options);
  }));
  EXPECT_TRUE(same_cells(frames, expected)) << trial << " every " << every;
}

TEST_P(History, FramesAreTheReferencesAndTheStartIsLeftAlone) {
  for (const std::int64_t every : {0, 1, 2, 13}) {
    for (const auto& [rows, cols] : {std::pair(1U, 1U), {9, 5}, {32, 32}, {20, 65}, {70, 300}}) {
      expect_trajectory(rows < 32 ? 3 : 1, rows, cols, every, GetParam(), 1);
    }
  }
}

TEST_P(History, SmallBoardsGoEightAtATime) {
  for (const auto& [rows, cols] : {std::pair(2U, 4U), {25, 25}, {32, 32}, {9, 256}}) {
    expect_trajectory(19, rows, cols, 1, GetParam(), 1);
  }
}

TEST_P(HistoryThreads, TakeWholeBoardsOrShareOne) {
  expect_trajectory(29, 25, 25, 1, GetParam(), 3);
  expect_trajectory(1, 200, 270, 3, GetParam(), 3);
}

TEST_P(History, FramesOfAColumnAreTheReferencesUnderAnyTable) {
  std::mt19937_64 random(4);
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Trial trial(2 * 70, 1, GetParam(), seed);
    trial.options.rule = random_table(random);
    Board frames(4 * 70, 1);
    EXPECT_TRUE(gives(trial, trial.cells, [&](BoardView start) {
      trajectory(start, batch_of(frames, 70), 3, trial.options);
    }));
    EXPECT_TRUE(same_cells(board_of(frames, 3, 70),
                           reference_result(board_of(trial.cells, 1, 70), 3, trial.options)));
  }
}

TEST(Histories, RefuseSizesThatDisagree) {
  Board start(8, 5);
  Board frames(12, 5);
  EXPECT_TRUE(mentions(message_of([&] { trajectory(start, batch_of(frames, 3)); }), "3 rows"));
  EXPECT_TRUE(mentions(message_of([&] { trajectory(start, batch_of(frames, 4)); }), "divide"));
  EXPECT_TRUE(mentions(message_of([&] { trajectory(batch_of(start, 8), batch_of(frames, 2)); }),
                       "the boards 8"));
  EXPECT_TRUE(mentions(message_of([&] { trajectory(start, batch_of(start, 8), -1); }), "negative"));
}

TEST(HistoryThreadsStop, WithinALongStep) {
  const Board start(16, 8);
  Board frames(32, 8);
  std::fill_n(frames.data(), 32 * 8, 1);
  const auto run = [&](const std::function<bool(double)>& report) {
    trajectory(start, batch_of(frames, 8), std::int64_t{1} << 60,
               {.threads = 2, .on_progress = report});
  };
  std::thread::id reporter;
  run([&](double) {
    reporter = std::this_thread::get_id();
    return false;
  });
  EXPECT_EQ(reporter, std::this_thread::get_id());
  EXPECT_THROW(run([](double) -> bool { throw std::bad_cast(); }), std::bad_cast);
  EXPECT_EQ(population(board_of(frames, 0, 8)), 0);
  EXPECT_EQ(population(board_of(frames, 1, 8)), 64);
}

// Many small boards run in groups; the others run alone, by each method.
TEST_P(OwnRules, EachBoardFollowsItsOwn) {
  std::mt19937_64 random(5);
  const std::size_t many = effort(700, 150);
  for (const auto& [count, rows, cols, most] : {std::array<std::size_t, 4>{many, 6, 7, 30},
                                                {many, 4, 4, 1},
                                                {5, 64, 64, 40},
                                                {3, 40, 300, 40}}) {
    for (const bool same : {true, false}) {
      Trial trial(count * rows, cols, GetParam(), random());
      trial.placement.gap = 0;
      std::vector<Rule> rules(count);
      std::vector<std::int64_t> counts(count, static_cast<std::int64_t>(most));
      Board expected(count * rows, cols);
      for (std::size_t i = 0; i < count; ++i) {
        if (i != 1) rules[i] = random_rule(random);
        if (!same)
          counts[i] = static_cast<std::int64_t>(most - random() % std::min<std::size_t>(most, 3));
        const Options own{.rule = rules[i], .edge = trial.options.edge};
        paste(reference_result(board_of(trial.cells, i, rows), counts[i], own), expected, i * rows,
              0);
      }
      EXPECT_TRUE(gives(trial, expected, [&, height = rows](BoardView all) {
        same ? evolve_batch(batch_of(all, height), counts[0], rules, trial.options)
             : evolve_batch(batch_of(all, height), counts, rules, trial.options);
      }));
    }
  }
}

TEST(OwnRulesCalls, NeedOneForEachBoard) {
  Board cells = drawn({"...", "OOO", "..."});
  const std::vector<Rule> rules(2);
  EXPECT_TRUE(mentions(message_of([&] { evolve_batch(batch_of(cells, 3), 1, rules); }), "2 rules"));
  EXPECT_TRUE(same_cells(cells, drawn({"...", "OOO", "..."})));
}

TEST(OwnRulesCalls, ReturnTheGenerationsDone) {
  Board cells = drawn({"...", "OOO", "..."});
  const BatchView batch = batch_of(cells, 3);
  EXPECT_EQ(evolve_batch(batch, std::vector<std::int64_t>{6}), 6);
  const std::int64_t done =
      evolve_batch(batch, 1'000'000'000'000, {.on_progress = [](double) { return false; }});
  EXPECT_GT(done, 0);
  EXPECT_LT(done, 1'000'000'000'000);
  EXPECT_EQ(cells(1, 0), done % 2 == 0 ? 1 : 0);
}

TEST(PackedSoup, IsTheSoupOfBytes) {
  for (const double density : {0.0, 0.3, 0.5, 1.0}) {
    for (const std::size_t cols : {1U, 64U, 131U, 1024U, 1203U}) {
      Board bytes(5, cols);
      PackedBoard packed(5, cols);
      fill_random(bytes, density, 9);
      fill_random(packed, density, 9);
      EXPECT_TRUE(packed == PackedBoard(bytes)) << density << ' ' << cols;
    }
  }
}

}  // namespace
}  // namespace simdlife::test
