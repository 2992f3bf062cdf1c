
#include <simdlife/highest_first.hpp>
#include "allocations.hpp"
#include "setup/backends.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

TEST(PackedBoard, HoldsWhatABoardHolds) {
  for (std::size_t cols = 1; cols <= 200; ++cols) {
    const Trial trial(3, cols, Backend::automatic, cols);
    const PackedBoard packed(GuardedBoard(trial.cells, trial.placement).view());
    const Board states = reference_result(trial.cells, 0, {});
    ASSERT_TRUE(gives(trial, states, [&](BoardView board) { packed.copy_to(board); }));
    ASSERT_EQ(population(packed), population(states));
    ASSERT_EQ(bounding_box(packed), bounding_box(states));
    for (std::size_t c = 0; c < cols; ++c) ASSERT_EQ(packed.get(2, c), states(2, c) == 1);
  }
}

TEST(PackedBoard, GivesRowsAsBitsAndBytes) {
  PackedBoard board(3, 10);
  board.set_row(1, std::vector<std::uint8_t>{0x05, 0xfe});
  board.set(1, 0, false);
  board.set(1, 3);
  board.copy_from(drawn({"O........."}), 2);
  EXPECT_EQ(board, PackedBoard(drawn({"..........", "..OO.....O", "O........."})));
  std::vector<std::uint8_t> bits(2, 0xff);
  board.get_row(1, bits);
  EXPECT_EQ(bits, (std::vector<std::uint8_t>{0x0c, 0x02}));
  Board row(1, 10);
  board.copy_to(row, 1);
  EXPECT_EQ(row, drawn({"..OO.....O"}));
}

TEST(PackedBoard, GivesRowsWithTheFirstCellHighest) {
  PackedBoard board(4, 10);
  std::vector<std::uint8_t> bits{0xb0, 0x7f, 0xff, 0x3f};
  set_rows_highest_first(board, 1, bits);
  EXPECT_EQ(board, PackedBoard(drawn({"..........", "O.OO.....O", "OOOOOOOO..", ".........."})));
  get_rows_highest_first(board, 1, bits);
  EXPECT_EQ(bits, (std::vector<std::uint8_t>{0xb0, 0x40, 0xff, 0x00}));
  EXPECT_THROW(set_rows_highest_first(board, 3, bits), std::out_of_range);
  EXPECT_THROW(get_rows_highest_first(board, 0, std::span(bits).first(3)), std::out_of_range);
}

SIMDLIFE_FOR_EACH_BACKEND(Bits);

TEST_P(Bits, AreReversedInEachByte) {
  const auto reverse = detail::backend_entry(GetParam()).kernels->bits().reverse;
  for (std::size_t count = 0; count <= 256; ++count) {
    std::vector<std::uint8_t> from(count + 1, 1);
    std::vector<std::uint8_t> to = from;
    std::vector<std::uint8_t> expected = from;
    for (std::size_t i = 0; i < count; ++i) {
      from[i] = static_cast<std::uint8_t>(37 * i + count);
      unsigned mirrored = 0;
      for (unsigned bit = 0; bit < 8; ++bit)
        mirrored = 2 * mirrored + (unsigned{from[i]} >> bit & 1U);
      expected[i] = static_cast<std::uint8_t>(mirrored);
    }
    reverse(from.data(), to.data(), count);
    ASSERT_EQ(to, expected);
    reverse(from.data(), from.data(), count);
    ASSERT_EQ(from, expected);
  }
}

TEST(PackedBoard, IsAValueOfOneBitACell) {
  const AllocationWatch watch;
  PackedBoard board(1000, 1000);
  EXPECT_LE(watch.bytes(), 1000 * (125 + 64));
  EXPECT_NE(board, PackedBoard(1000, 1001));
  PackedBoard copy = board;
  copy.set(999, 999);
  EXPECT_NE(copy, board);
  board = std::move(copy);
  EXPECT_EQ(population(board), 1U);
  EXPECT_EQ(copy.cols(), 0U);  // NOLINT(bugprone-use-after-move)
}

TEST(PackedBoard, RefusesWhatDoesNotFit) {
  PackedBoard board(3, 10);
  Board narrow(3, 9);
  Board rows(2, 10);
  std::vector<std::uint8_t> bits(3);
  EXPECT_THROW((void)board.get(3, 0), std::out_of_range);
  EXPECT_THROW(board.set(0, 10), std::out_of_range);
  EXPECT_THROW(board.copy_from(rows, 2), std::out_of_range);
  EXPECT_TRUE(mentions(message_of([&] { board.copy_to(narrow); }), "10 columns"));
  EXPECT_TRUE(mentions(message_of([&] { board.copy_to(rows); }), "3 rows"));
  EXPECT_TRUE(mentions(message_of([&] { board.get_row(0, bits); }), "2 bytes"));
  EXPECT_TRUE(mentions(message_of([] { PackedBoard(SIZE_MAX / 2, 1000); }), "overflow"));
}

}  // namespace
}  // namespace simdlife::test
