// Answers from the Life literature, or worked by hand, which hold the reference to account too.
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Known);

TEST_P(Known, TheWorkedExample) {
  std::vector<std::vector<int>> board{{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}};
  game_of_life(board, {.backend = GetParam()});
  EXPECT_EQ(board, (std::vector<std::vector<int>>{{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {0, 1, 0}}));
}

TEST(KnownFrontier, TheWorkedExample) {
  Board board = drawn({".O.", "..O", "OOO", "..."});
  reference::frontier_step(board);
  EXPECT_TRUE(same_cells(board, drawn({"...", "O.O", ".OO", ".O."})));
}

TEST_P(Known, ABlinkerTurns) {
  Board board = drawn({"...", "OOO", "..."});
  step(board, {.backend = GetParam()});
  EXPECT_TRUE(same_cells(board, drawn({".O.", ".O.", ".O."})));
  step(board, {.backend = GetParam()});
  EXPECT_TRUE(same_cells(board, drawn({"...", "OOO", "..."})));
}

// It moves one cell diagonally in 4 generations, so it is first home after 4 * lcm(10, 75).
TEST_P(Known, AGliderCirclesATorus) {
  Board start(10, 75);
  paste(drawn({".O.", "..O", "OOO"}), start, 0, 0);
  Board board = start;
  for (int generation = 1; generation <= 600; ++generation) {
    step(board, {.edge = Edge::wrap, .backend = GetParam()});
    ASSERT_EQ(population(board), 5U);
    ASSERT_EQ(board == start, generation == 600) << generation;
  }
}

// Its six gliders are under 280 cells out by then.
TEST_P(Known, TheRPentominoHas116CellsAt1103) {
  Board board(570, 570);
  paste(drawn({".OO", "OO.", ".O."}), board, 284, 284);
  for (int generation = 0; generation < 1103; ++generation) step(board, {.backend = GetParam()});
  EXPECT_EQ(population(board), 116U);
}

TEST_P(Known, ATinyTorusCountsANeighbourEachTime) {
  Board one = drawn({"O"});
  step(one, {.rule = Rule::parse("B/S8"), .edge = Edge::wrap, .backend = GetParam()});
  EXPECT_EQ(one, drawn({"O"}));
  Board four = drawn({"O.", ".."});
  step(four, {.rule = Rule::parse("B4/S"), .edge = Edge::wrap, .backend = GetParam()});
  EXPECT_EQ(four, drawn({"..", ".O"}));
}

TEST_P(Known, TheOutsideStaysDeadUnderB0) {
  Board board(3, 4);
  const Options options{.rule = Rule::parse("B0/S8"), .backend = GetParam()};
  step(board, options);
  EXPECT_EQ(board, drawn({"OOOO", "OOOO", "OOOO"}));
  step(board, options);
  EXPECT_EQ(board, drawn({"....", ".OO.", "...."}));
}

}  // namespace
}  // namespace simdlife::test
