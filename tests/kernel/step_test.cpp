#include <bit>

#include "allocations.hpp"
#include "methods.hpp"
#include "step/step.hpp"

namespace simdlife::test {
namespace {

using Nested = std::vector<std::vector<int>>;

SIMDLIFE_FOR_EACH_BACKEND(Step);

// Every width to past three 64-byte vectors, with heights to past two bands of six.
template <class Check>
void for_each_size(Backend backend, Check check) {
  const std::size_t heights = effort(15, 2);
  for (std::size_t cols = 1; cols <= 200; ++cols) {
    for (std::size_t i = 0; i < heights; ++i) {
      const std::size_t rows = 1 + (cols * heights + i) % 15;
      check(Trial(rows, cols, backend, cols * 100 + rows));
      if (testing::Test::HasFailure()) return;
    }
  }
}

testing::AssertionResult steps_right(const Trial& trial) {
  return gives(trial, reference_result(trial.cells, 1, trial.options),
               [&](BoardView board) { step(board, trial.options); });
}

Nested nested(ConstBoardView board) {
  Nested rows;
  for (std::size_t r = 0; r < board.rows(); ++r) {
    rows.emplace_back(board.row(r).begin(), board.row(r).end());
  }
  return rows;
}

TEST_P(Step, MatchesTheReferenceAtEverySmallSize) {
  for_each_size(GetParam(), [](const Trial& trial) { ASSERT_TRUE(steps_right(trial)); });
}

// A gap keeps a board from the narrow kernel.
TEST_P(Step, MatchesTheReferenceInBandsAtEverySmallSize) {
  for_each_size(GetParam(), [](Trial trial) {
    ++trial.placement.gap;
    ASSERT_TRUE(steps_right(trial));
  });
}

TEST_P(Step, MatchesTheReferenceOnLargerBoards) {
  std::mt19937_64 random(1);
  for (std::size_t i = 0; i < effort(200, 10); ++i) {
    const std::size_t rows = 1 + random() % 80;
    const std::size_t cols = i % 4 == 0 ? 256U << random() % 5 : 1 + random() % 1500;
    Trial trial(rows, cols, GetParam(), random());
    if (i % 2 == 0) trial.placement.gap = (64 - cols % 64) % 64;  // All rows aligned alike.
    ASSERT_TRUE(steps_right(trial));
  }
}

TEST_P(Step, MatchesTheReferenceOnBoardsLargeEnoughToPrefetch) {
  for (const std::size_t gap : {0U, 100U}) {
    Trial trial(500, 2111, GetParam(), gap);
    trial.placement.gap = gap;
    ASSERT_TRUE(steps_right(trial));
  }
}

// From the least height at which the back end's own narrow kernel runs, to several decks.
TEST_P(Step, MatchesTheReferenceOnNarrowBoards) {
  const detail::Setup setup({.backend = GetParam()});
  std::mt19937_64 random(2);
  std::size_t widths = 0;
  for (std::size_t cols = 1; cols <= detail::widest_narrow_board; cols += effort(1, 17)) {
    const auto is_narrow = [&](std::size_t rows) {
      return detail::deck_kernels(setup, rows, cols) == setup.backend.kernels;
    };
    std::size_t least = 1;
    while (least < 1000 && !is_narrow(least)) ++least;
    for (std::size_t i = 0; i < 16; ++i) {
      const std::size_t rows = least + (i < 10 ? i : random() % (50000 / cols));
      if (!is_narrow(rows)) continue;
      Trial trial(rows, cols, GetParam(), random());
      set_laws(trial.options, i + cols, random);
      trial.placement.gap = 0;
      ASSERT_TRUE(gives_by(Method::decks, Cells::bytes, trial, 1,
                           reference_result(trial.cells, 1, trial.options)));
      widths += i == 0;
    }
  }
  EXPECT_GE(widths, effort(32, 2)) << "too few boards went to the narrow kernel";
}

TEST_P(Step, MarkEncodesBothStates) {
  for_each_size(GetParam(), [](const Trial& trial) {
    Board expected = reference_result(trial.cells, 1, trial.options);
    for (std::size_t i = 0; i < expected.rows() * expected.cols(); ++i) {
      expected.data()[i] =
          static_cast<std::uint8_t>(2 * expected.data()[i] + trial.cells.data()[i] % 2);
    }
    ASSERT_TRUE(gives(trial, expected, [&](BoardView board) { mark(board, trial.options); }));
  });
}

TEST_P(Step, ShiftKeepsOnlyValueTwo) {
  for_each_size(GetParam(), [](const Trial& trial) {
    Board expected = trial.cells;
    for (auto& cell : std::span(expected.data(), expected.rows() * expected.cols())) {
      cell = cell / 2 % 2;
    }
    ASSERT_TRUE(gives(trial, expected, [&](BoardView board) { shift(board, trial.options); }));
  });
}

TEST_P(Step, NestedVectorsMatchTheReference) {
  for_each_size(GetParam(), [](const Trial& trial) {
    Nested board = nested(reference_result(trial.cells, 0, trial.options));
    game_of_life(board, trial.options);
    ASSERT_EQ(board, nested(reference_result(trial.cells, 1, trial.options))) << trial;
  });
}

// The blocks lie three columns apart, so three offsets put a centre in every lane, and the 512
// rows of blocks hold each neighbourhood once for each column. The rule is read from its masks.
TEST_P(Step, GetsAll512NeighbourhoodsRightInEveryLane) {
  for (const Rule& rule : {Rule(), Rule::parse("B0257/S1348")}) {
    for (std::size_t offset = 0; offset < 3; ++offset) {
      Board board(3 * 512 + offset, 3 * 44 + offset);
      const auto for_each_block = [&](auto visit) {
        for (std::size_t i = 0; i < 512; ++i) {
          for (std::size_t j = 0; j < 44; ++j) {
            visit(3 * i + offset, 3 * j + offset, static_cast<unsigned>((i + 37 * j) % 512));
          }
        }
      };
      for_each_block([&](std::size_t row, std::size_t col, unsigned block) {
        for (unsigned k = 0; k < 9; ++k) board(row + k / 3, col + k % 3) = (block >> k) & 1;
      });
      step(board, {.rule = rule, .backend = GetParam()});
      std::size_t wrong = 0;
      for_each_block([&](std::size_t row, std::size_t col, unsigned block) {
        const unsigned counts = (block & 16) != 0 ? rule.survival() : rule.birth();
        wrong += board(row + 1, col + 1) != ((counts >> std::popcount(block & ~16U)) & 1);
      });
      EXPECT_EQ(wrong, 0U) << rule.to_string() << ", offset " << offset;
    }
  }
}

TEST_P(Step, NeverReadsTheGapsBetweenRows) {
  for (std::size_t cols = 1; cols <= 200; cols += effort(1, 7)) {
    for (const bool at_end : {false, true}) {
      const Trial trial(8, cols, GetParam(), cols);
      GuardedBoard board(trial.cells, {.gap = 2 * page_size() - cols, .at_end = at_end});
      board.guard_gaps();
      step(board.view(), trial.options);
      mark(board.view(), trial.options);
      shift(board.view(), trial.options);
      ASSERT_TRUE(same_cells(board.view(), reference_result(trial.cells, 2, trial.options)));
    }
  }
}

TEST_P(Step, DoesNotAllocate) {
  Board board(300, 301);
  Board narrow(300, 20);
  Nested ints = nested(board);
  const Options options{.edge = Edge::wrap, .backend = GetParam()};
  step(board, options);
  const AllocationWatch watch;
  step(board, options);
  step(narrow, options);
  mark(board, options);
  shift(board, options);
  game_of_life(ints, options);
  EXPECT_EQ(watch.count(), 0U);
  const Board copy = board;
  EXPECT_EQ(watch.count(), 1U) << "the watch is blind";
}

TEST_P(Step, LeavesEmptyBoardsAlone) {
  std::vector<std::uint8_t> bytes(8, 7);
  const Options options{.rule = Rule::parse("B0/S"), .edge = Edge::wrap, .backend = GetParam()};
  for (const BoardView board : {BoardView(bytes, 0, 8), BoardView(bytes, SIZE_MAX, 0, 2)}) {
    step(board, options);
    mark(board, options);
    shift(board, options);
  }
  EXPECT_EQ(bytes, std::vector<std::uint8_t>(8, 7));
  for (const Nested& empty : {Nested(), Nested(3)}) {
    Nested board = empty;
    game_of_life(board, options);
    EXPECT_EQ(board, empty);
  }
}

TEST(GameOfLife, RefusesBadBoardsUntouched) {
  const std::vector<std::pair<Nested, const char*>> cases{
      {{{1, 1, 1}, {1, 1, 1}, {1, 1}}, "row 2 has 2 cells"},
      {{{}, {1}}, "ragged"},
      {{{1, 1, 1}, {1, 1, 2}}, "row 1, column 2 is 2"},
      {{{1, -1, 1}}, "column 1 is -1"}};
  for (const auto& [bad, cause] : cases) {
    Nested board = bad;
    EXPECT_TRUE(mentions(message_of([&] { game_of_life(board); }), cause));
    EXPECT_EQ(board, bad);
  }
}

TEST(Frontier, MatchesTheReference) {
  for (std::size_t seed = 0; seed < effort(600, 100); ++seed) {
    Trial trial(1 + seed % 13, 1 + seed % 31, Backend::scalar, seed);
    trial.options.rule = Rule(trial.options.rule.birth() & ~1U, trial.options.rule.survival());
    ASSERT_TRUE(gives(trial, reference_result(trial.cells, 1, trial.options),
                      [&](BoardView board) { reference::frontier_step(board, trial.options); }));
  }
}

TEST(Frontier, TakesAFullBoard) {
  Board board(500, 500);
  fill_random(board, 1, 0);
  reference::frontier_step(board);
  EXPECT_EQ(population(board), 4U);  // Only the corners have three neighbours.
}

TEST(Frontier, RefusesB0Untouched) {
  Board board = drawn({"O."});
  const Options options{.rule = Rule::parse("B03/S23")};
  EXPECT_TRUE(mentions(message_of([&] { reference::frontier_step(board, options); }), "B0"));
  EXPECT_EQ(board, drawn({"O."}));
}

}  // namespace
}  // namespace simdlife::test
