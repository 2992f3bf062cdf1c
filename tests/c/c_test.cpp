// What the C functions do. tests/packaging compiles and links a program as C.
#include <simdlife/simdlife.h>

#include <array>
#include <memory>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include "kernel/allocations.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

using OwnedRule = std::unique_ptr<simdlife_rule, void (*)(simdlife_rule*)>;

OwnedRule parsed(const std::string& text) {
  simdlife_rule* rule = nullptr;
  EXPECT_EQ(simdlife_rule_parse(text.c_str(), &rule), SIMDLIFE_OK) << simdlife_last_error();
  return {rule, simdlife_rule_free};
}

Board soup(std::size_t rows, std::size_t cols) {
  Board board(rows, cols);
  fill_random(board, 0.4, 1);
  return board;
}

// One of the boards that lie one under another in `boards`.
BoardView part(Board& boards, std::size_t index, std::size_t rows) {
  return {{boards.row(index * rows).data(), rows * boards.cols()}, rows, boards.cols()};
}

testing::AssertionResult refused(simdlife_status status, std::string_view cause) {
  if (status == SIMDLIFE_INVALID_ARGUMENT) return mentions(simdlife_last_error(), cause);
  return testing::AssertionFailure() << "the status is " << status;
}

SIMDLIFE_FOR_EACH_BACKEND(FromC);

TEST_P(FromC, StepAndEvolveMatchTheReference) {
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    const Trial trial(5 + seed, 30 + 9 * seed, GetParam(), seed);
    const OwnedRule rule = parsed(trial.options.rule.to_string());
    simdlife_options options = SIMDLIFE_DEFAULT_OPTIONS;
    options.rule = rule.get();
    options.edge = trial.options.edge == Edge::wrap ? SIMDLIFE_EDGE_WRAP : SIMDLIFE_EDGE_DEAD;
    ASSERT_EQ(simdlife_backend_parse(to_string(GetParam()).c_str(), &options.backend), SIMDLIFE_OK);

    EXPECT_TRUE(gives(trial, reference_result(trial.cells, 1, trial.options), [&](BoardView b) {
      EXPECT_EQ(simdlife_step(b.data(), b.rows(), b.cols(), b.stride(), &options), SIMDLIFE_OK);
    }));
    EXPECT_TRUE(gives(trial, reference_result(trial.cells, 9, trial.options), [&](BoardView b) {
      EXPECT_EQ(simdlife_evolve(b.data(), b.rows(), b.cols(), b.stride(), 9, &options),
                SIMDLIFE_OK);
    }));
  }
}

TEST(C, WallsStatesChangesAndPixels) {
  const OwnedRule rule = parsed("345/2/4");
  EXPECT_EQ(simdlife_rule_states(rule.get()), 4);
  simdlife_options options = SIMDLIFE_DEFAULT_OPTIONS;
  options.rule = rule.get();
  options.edge = SIMDLIFE_EDGE_ALIVE;
  options.side_edge = SIMDLIFE_EDGE_MIRROR;
  const Options same{Rule::parse("345/2/4"), {Edge::alive, Edge::mirror}};
  Board board = soup(9, 20);
  Board expected = board;
  std::array<std::uint64_t, 5> counts{};
  std::array<std::uint64_t, 5> expected_counts{};
  changes(board, expected_counts, same);
  ASSERT_EQ(simdlife_changes(board.data(), 9, 20, 20, counts.data(), 5, &options), SIMDLIFE_OK);
  EXPECT_EQ(counts, expected_counts);
  evolve(expected, 3, same);
  ASSERT_EQ(simdlife_evolve(board.data(), 9, 20, 20, 3, &options), SIMDLIFE_OK);
  const std::array<std::uint32_t, 4> palette{0, 1, 2, 3};
  std::array<std::uint32_t, 180> pixels{};
  ASSERT_EQ(simdlife_render(board.data(), 9, 20, 20, palette.data(), 4, pixels.data(), 20),
            SIMDLIFE_OK);
  EXPECT_TRUE(std::ranges::equal(pixels, std::span(expected.data(), 180)));
}

TEST(C, NullOptionsAreTheDefaults) {
  const simdlife_options defaults = SIMDLIFE_DEFAULT_OPTIONS;
  EXPECT_EQ(defaults.threads, Options{}.threads);
  for (const simdlife_options* options : std::array<const simdlife_options*, 2>{&defaults}) {
    Board board = soup(20, 30);
    ASSERT_EQ(simdlife_evolve(board.data(), 20, 30, 30, 7, options), SIMDLIFE_OK);
    EXPECT_TRUE(same_cells(board, reference_result(soup(20, 30), 7, {})));
  }
}

TEST(C, OptionsOfTheFirstVersionStillWork) {
  const OwnedRule rule = parsed("B36/S23");
  const struct {
    std::uint32_t size;
    int edge, backend, threads;
    const simdlife_rule* rule;
  } first{sizeof first, 1, 1, 2, rule.get()};
  Board board = soup(20, 30);
  const auto* options = reinterpret_cast<const simdlife_options*>(&first);
  ASSERT_EQ(simdlife_evolve(board.data(), 20, 30, 30, 7, options), SIMDLIFE_OK);
  const Options same{.rule = Rule::parse("B36/S23"), .edge = Edge::wrap};
  EXPECT_TRUE(same_cells(board, reference_result(soup(20, 30), 7, same)));
}

TEST(C, BatchesTakeOneRuleOrOneEach) {
  const OwnedRule seeds = parsed("Seeds");
  const OwnedRule maze = parsed("Maze");
  const std::array<simdlife_rule*, 3> rules{seeds.get(), nullptr, maze.get()};
  simdlife_options options = SIMDLIFE_DEFAULT_OPTIONS;
  options.rule = maze.get();
  options.edge = SIMDLIFE_EDGE_WRAP;

  Board start = soup(3 * 7, 11);
  Board one = start;
  Board each = start;
  ASSERT_EQ(simdlife_evolve_batch(one.data(), 3, 7, 11, 5, &options), SIMDLIFE_OK);
  ASSERT_EQ(simdlife_evolve_batch_rules(each.data(), 3, 7, 11, 5, rules.data(), &options),
            SIMDLIFE_OK);
  for (std::size_t i = 0; i < 3; ++i) {
    const auto under = [&](const simdlife_rule* rule) {
      return reference_result(part(start, i, 7), 5,
                              {.rule = Rule::parse(simdlife_rule_text(rule)), .edge = Edge::wrap});
    };
    EXPECT_TRUE(same_cells(part(one, i, 7), under(maze.get())));
    EXPECT_TRUE(same_cells(part(each, i, 7), under(rules[i])));
  }
}

TEST(C, TrajectoryAndPopulationsMatchTheReference) {
  const Board wide = soup(7, 16);
  const ConstBoardView start({wide.data(), 7 * 16}, 7, 11, 16);
  simdlife_options options = SIMDLIFE_DEFAULT_OPTIONS;
  options.edge = SIMDLIFE_EDGE_WRAP;
  Board frames(3 * 7, 11);
  std::array<std::uint64_t, 5> counts{};
  ASSERT_EQ(simdlife_trajectory(wide.data(), 7, 11, 16, frames.data(), 3, 2, &options),
            SIMDLIFE_OK);
  ASSERT_EQ(simdlife_populations(wide.data(), 7, 11, 16, counts.data(), 5, &options), SIMDLIFE_OK);
  std::array<std::uint64_t, 6> pairs{};
  ASSERT_EQ(simdlife_populations_batch(frames.data(), 3, 7, 11, pairs.data(), 2, 2, &options),
            SIMDLIFE_OK);
  EXPECT_EQ(std::vector(pairs.begin(), pairs.begin() + 5),
            (std::vector{counts[0], counts[2], counts[2], counts[4], counts[4]}));
  for (std::size_t i = 0; i < 3; ++i) {
    const Board expected =
        reference_result(start, static_cast<std::int64_t>(2 * i), {.edge = Edge::wrap});
    EXPECT_TRUE(same_cells(part(frames, i, 7), expected));
    EXPECT_EQ(counts[2 * i], population(expected));
  }
}

TEST(C, RulesHaveAStandardForm) {
  EXPECT_STREQ(simdlife_rule_text(parsed("high life").get()), "B36/S23");
  EXPECT_STREQ(simdlife_rule_text(parsed("23/36/2").get()), "B36/S23");
  EXPECT_STREQ(simdlife_rule_text(parsed("3-4 Life").get()), "B34/S34");
  EXPECT_EQ(simdlife_rule_text(nullptr), Rule().to_string());
  simdlife_rule* rule = nullptr;
  EXPECT_TRUE(refused(simdlife_rule_parse("B9/S23", &rule), "B9/S23"));
  EXPECT_TRUE(refused(simdlife_rule_parse(nullptr, &rule), "text is a null pointer"));
  EXPECT_TRUE(refused(simdlife_rule_parse("Life", nullptr), "rule is a null pointer"));
  EXPECT_EQ(rule, nullptr);
  simdlife_rule_free(rule);
}

TEST(C, BackEndsAreThoseOfTheLibrary) {
  const std::size_t count = simdlife_supported_backends(nullptr, 0);
  ASSERT_EQ(count, supported_backends().size());
  std::vector<simdlife_backend> backends(count, -1);
  EXPECT_EQ(simdlife_supported_backends(backends.data(), count - 1), count);
  EXPECT_EQ(backends.back(), -1);
  simdlife_supported_backends(backends.data(), count);
  for (std::size_t i = 0; i < count; ++i) {
    EXPECT_EQ(simdlife_backend_name(backends[i]), to_string(supported_backends()[i]));
  }

  simdlife_backend backend = -1;
  EXPECT_STREQ(simdlife_backend_name(backend), "unknown");
  ASSERT_EQ(simdlife_chosen_backend(SIMDLIFE_BACKEND_AUTOMATIC, &backend), SIMDLIFE_OK);
  EXPECT_EQ(simdlife_backend_name(backend), to_string(chosen_backend()));
  EXPECT_TRUE(refused(simdlife_chosen_backend(99, &backend), "cannot run"));
  EXPECT_TRUE(refused(simdlife_chosen_backend(backend, nullptr), "chosen is a null pointer"));
  EXPECT_TRUE(refused(simdlife_backend_parse("mmx", &backend), "'mmx'"));
  EXPECT_TRUE(refused(simdlife_backend_parse(std::string(5000, 'x').c_str(), &backend), "xxx"));
}

TEST(C, EmptyBoardsMayBeNull) {
  EXPECT_EQ(simdlife_step(nullptr, 0, 5, 5, nullptr), SIMDLIFE_OK);
  EXPECT_EQ(simdlife_evolve(nullptr, 5, 0, 0, 9, nullptr), SIMDLIFE_OK);
  EXPECT_EQ(simdlife_evolve_batch_rules(nullptr, 0, 5, 5, 9, nullptr, nullptr), SIMDLIFE_OK);
}

TEST(C, BadArgumentsAreNamedAndChangeNothing) {
  Board board = soup(8, 8);
  std::uint8_t* cells = board.data();
  EXPECT_TRUE(refused(simdlife_step(nullptr, 8, 8, 8, nullptr), "cells is a null pointer"));
  EXPECT_TRUE(refused(simdlife_step(cells, 8, 8, 7, nullptr), "stride"));
  EXPECT_TRUE(refused(simdlife_step(cells, SIZE_MAX, 8, 8, nullptr), "overflows"));
  EXPECT_TRUE(refused(simdlife_evolve(cells, 8, 8, 8, -1, nullptr), "negative"));
  EXPECT_TRUE(refused(simdlife_evolve_batch(cells, SIZE_MAX / 8, 8, 8, 1, nullptr), "overflows"));
  EXPECT_TRUE(refused(simdlife_evolve_batch_rules(cells, 1, 8, 8, 1, nullptr, nullptr), "rules"));
  EXPECT_TRUE(refused(simdlife_trajectory(cells, 8, 8, 8, nullptr, 2, 1, nullptr), "frames"));
  EXPECT_TRUE(refused(simdlife_populations(cells, 8, 8, 8, nullptr, 2, nullptr), "populations"));

  const auto step_with = [&](auto simdlife_options::*member, auto value) {
    simdlife_options options = SIMDLIFE_DEFAULT_OPTIONS;
    options.*member = value;
    return simdlife_step(cells, 8, 8, 8, &options);
  };
  EXPECT_TRUE(refused(step_with(&simdlife_options::size, 0U), "SIMDLIFE_DEFAULT_OPTIONS"));
  EXPECT_TRUE(refused(step_with(&simdlife_options::size, 4096U), "later version"));
  EXPECT_TRUE(refused(step_with(&simdlife_options::edge, 4), "edge"));
  EXPECT_TRUE(refused(step_with(&simdlife_options::backend, -1), "back end"));
  EXPECT_TRUE(refused(step_with(&simdlife_options::threads, -1), "threads"));
  EXPECT_TRUE(same_cells(board, soup(8, 8)));
}

TEST(C, RunningOutOfMemoryIsAStatus) {
  simdlife_rule* rule = nullptr;
  const AllocationWatch watch(/*fail_at=*/0);
  EXPECT_EQ(simdlife_rule_parse("B3/S23", &rule), SIMDLIFE_OUT_OF_MEMORY);
  EXPECT_STREQ(simdlife_last_error(), "out of memory");
}

TEST(C, EachThreadKeepsItsOwnLastError) {
  SIMDLIFE_NEEDS_THREADS();
  ASSERT_TRUE(refused(simdlife_step(nullptr, 8, 8, 8, nullptr), "null"));
  std::thread([] {
    EXPECT_STREQ(simdlife_last_error(), "");
    EXPECT_TRUE(refused(simdlife_evolve(nullptr, 0, 1, 0, 1, nullptr), "stride"));
  }).join();
  EXPECT_EQ(simdlife_step(nullptr, 0, 0, 0, nullptr), SIMDLIFE_OK);
  EXPECT_TRUE(mentions(simdlife_last_error(), "null"));
}

}  // namespace
}  // namespace simdlife::test
