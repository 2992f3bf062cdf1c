#include <cmath>

#include "support/harness.hpp"

namespace simdlife::test {
namespace {

TEST(View, NeedsNoGapAfterItsLastRow) {
  std::vector<std::uint8_t> bytes(23);
  const BoardView view(bytes, 3, 3, 10);
  EXPECT_EQ(&view(2, 2), &bytes[22]);
  EXPECT_EQ(ConstBoardView(view).row(1).data(), &bytes[10]);
  EXPECT_TRUE(mentions(message_of([&] { BoardView(bytes, 3, 4, 10); }), "needs 24 bytes"));
}

TEST(View, RefusesImpossibleShapes) {
  const std::vector<std::uint8_t> bytes(100);
  EXPECT_TRUE(mentions(message_of([&] { ConstBoardView(bytes, 2, 5, 4); }), "stride"));
  EXPECT_TRUE(
      mentions(message_of([&] { ConstBoardView(bytes, SIZE_MAX / 2 + 2, 2); }), "overflow"));
  EXPECT_TRUE(mentions(message_of([&] { ConstBoardView(bytes, 2, 2, SIZE_MAX); }), "overflow"));
  EXPECT_TRUE(mentions(message_of([] { Board(SIZE_MAX / 2, 3); }), "overflow"));
}

TEST(Board, IsAValue) {
  Board board(2, 3);
  board(1, 2) = 1;
  Board copy = board;
  EXPECT_EQ(copy, drawn({"...", "..O"}));
  copy(0, 0) = 1;
  EXPECT_NE(copy, board);
  EXPECT_NE(Board(2, 3), Board(3, 2));
  const Board moved = std::move(board);
  EXPECT_EQ(population(moved), 1U);
  EXPECT_TRUE(board.empty());  // NOLINT(bugprone-use-after-move)
}

TEST(Board, PopulationAndBoundingBoxReadOnlyValueOne) {
  Board board(5, 700);
  std::fill_n(board.data(), 5 * 700, 0xfe);
  EXPECT_EQ(population(board), 0U);
  EXPECT_EQ(bounding_box(board), std::nullopt);
  board(1, 650) = 255;
  board(3, 7) = 1;
  EXPECT_EQ(population(board), 2U);
  EXPECT_EQ(bounding_box(board), (Rect{7, 1, 644, 3}));
  fill_random(board, 1, 0);
  EXPECT_EQ(population(board), 3500U);
}

TEST(Soup, HasItsDensity) {
  Board board(400, 500);
  for (const double density : {0.0, 0.01, 0.37, 0.5, 0.9, 1.0}) {
    fill_random(board, density, 3);
    const double deviation = std::sqrt(200000 * density * (1 - density));
    EXPECT_NEAR(static_cast<double>(population(board)), 200000 * density, 4 * deviation);
  }
  for (const double density : {-0.1, 1.1, std::nan("")}) {
    EXPECT_TRUE(mentions(message_of([&] { fill_random(board, density, 0); }), "density"));
  }
}

TEST(Soup, DependsOnlyOnSeedAndPosition) {
  Board whole(20, 200);
  fill_random(whole, 0.3, 7);
  Board part(5, 131);
  fill_random(part, 0.3, 7, 11);
  EXPECT_TRUE(same_cells(part, ConstBoardView({&whole(11, 0), 1000}, 5, 131, 200)));
  Board other(20, 200);
  fill_random(other, 0.3, 8);
  EXPECT_NE(other, whole);
}

// People keep seeds, so these cells may never change.
TEST(Soup, IsTheSameOnEveryPlatform) {
  Board board(2, 70);
  fill_random(board, 0.3, 42);
  EXPECT_TRUE(same_cells(
      board, drawn({"O..O.O.O.......OO.......OOO.....O..OOOOO..........O..O....O.O.....O.O.",
                    "O.OO...O.O.O...O.O..........O.O....O.O.OO..OO..O.O....O.OO..OOO.O.O..."})));
}

}  // namespace
}  // namespace simdlife::test
