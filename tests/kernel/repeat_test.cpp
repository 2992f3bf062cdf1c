#include "plane/repeat.hpp"

#include "support/harness.hpp"

namespace simdlife::test {
namespace {

void expect_repeat(const Board& cells, std::int64_t generations, std::optional<Repeat> repeat,
                   std::int64_t most = 1000) {
  // With no bits of the hash, every generation matches every other until the cells are compared.
  for (const std::uint64_t hash_mask : {~std::uint64_t{0}, std::uint64_t{0}}) {
    Plane plane;
    plane.paste(cells, {-2, -1});
    const RepeatSearch search = hash_mask != 0 ? evolve_until_repeat(plane, most)
                                               : detail::search_for_repeat(plane, most, {}, 0);
    EXPECT_EQ(search.generations, generations);
    EXPECT_EQ(plane.generation(), generations);
    EXPECT_EQ(search.repeat, repeat);
  }
}

TEST(Repeat, OnThePlane) {
  expect_repeat(drawn({"OO", "O."}), 2, Repeat{1});
  expect_repeat(drawn({"OOO"}), 2, Repeat{2});
  expect_repeat(drawn({".O.", "..O", "OOO"}), 4, Repeat{4, 1, 1}, 4);
  expect_repeat(drawn({".O.", "..O", "OOO"}), 3, std::nullopt, 3);
  expect_repeat(drawn({".O..O", "O....", "O...O", "OOOO."}), 4, Repeat{4, -2, 0});
  expect_repeat(drawn({"..O....O..", "OO.OOOO.OO", "..O....O.."}), 15, Repeat{15});
  expect_repeat(drawn({"......O.", "OO......", ".O...OOO"}), 130, Repeat{.died_out = true});
  expect_repeat(drawn({"."}), 0, Repeat{.died_out = true});
}

TEST(Repeat, OnABoardIsInTheSamePlace) {
  Board start(8, 8);
  paste(drawn({".O.", "..O", "OOO"}), start, 0, 0);
  Board board = start;
  EXPECT_EQ(evolve_until_repeat(board, 100, {.edge = Edge::wrap}).repeat, Repeat{32});
  const RepeatSearch crash = evolve_until_repeat(board, 100);
  EXPECT_EQ(crash.repeat, Repeat{1});
  EXPECT_EQ(board, reference_result(start, crash.generations, {}));
  PackedBoard empty(4, 4);
  EXPECT_EQ(evolve_until_repeat(empty, 9, {.rule = Rule::parse("B0/S")}).repeat, Repeat{2});
}

TEST(Repeat, HonoursTheMemoryLimitAndProgress) {
  PackedBoard board(drawn({".O.....", "..O....", "OOO....", ".......", "......."}));
  EXPECT_THROW(evolve_until_repeat(board, 100, {.edge = Edge::wrap, .memory_limit = 200}),
               std::length_error);
  const auto half = [](double done) { return done < 0.5; };
  EXPECT_EQ(evolve_until_repeat(board, 20, {.edge = Edge::wrap, .on_progress = half}).generations,
            10);
}

}  // namespace
}  // namespace simdlife::test
