// Golly's bounded grids, and the line that is blamed for a cell outside one.
#include <string>

#include <gtest/gtest.h>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

// Each is what bgolly makes of the suffix.
TEST(BoundedGrid, TakesGollysShortSpellings) {
  for (const char* suffix : {"", "T", "p", "T0", "T,", "P0,", "K", "S"}) {
    EXPECT_FALSE(parse("x = 1, y = 1, rule = B3/S23:" + std::string(suffix) + "\no!").bounds)
        << suffix;
  }
  for (const char* suffix : {"T10+0,10", "T10,10-0", "T10,", "T10+20,10", "T10+,10", "T10-0"}) {
    const auto pattern = parse("x = 1, y = 1, rule = B3/S23:" + std::string(suffix) + "\no!");
    EXPECT_NE(written(pattern, io::Format::rle).find("B3/S23:T10,10\n"), std::string::npos)
        << suffix;
  }
  expect_error("#R B3/S23:T10,8+10\no!", 1, "shifted");
  expect_error("#R B3/S23:P10+0,10\no!", 1, "expected");
  expect_error("#R B3/S23:T10+-0,10\no!", 1, "expected");
  expect_error("#R B3/S23:T0+0,0\no!", 1, "shifted");
  expect_error("#R B3/S23:T,10\no!", 1, "infinite side");
}

TEST(BoundedGrid, WarnsOnceOfASideThatGollyWouldCut) {
  EXPECT_TRUE(parsed("#R B3/S23:T2000000000,1\no!").warnings().empty());
  const io::Pattern made{.cells = io::Runs(), .bounds = io::Bounds{{0, 0, 2'000'000'001, 1}}};
  for (const auto& warnings :
       {parse("#R B3/S23:P1,2000000001\no!").warnings, io::Universe(made).warnings(),
        parsed("o!", {.size = io::Size{2'000'000'001, 1}}).warnings()}) {
    ASSERT_EQ(warnings.size(), 1U);
    EXPECT_NE(warnings[0].find("2,000,000,000"), std::string::npos);
  }
}

TEST(BoundedGrid, ACellOutsideIsBlamedOnItsOwnLine) {
  const io::ReadOptions small{.size = io::Size{3, 3}};
  expect_error("!c\nO\n...O\n....O\nO\n!c\n", 3, "(2, 0) lies outside", small);
  expect_error("O\nO\n!c\nO\nO\nO\nO\n", 5, "(-1, 2) lies outside", small);
  expect_error("\nxs8_6996\n\n\n", 2, "outside", small);
  expect_error("#Life 1.05\n*\n****\n*\n", 3, "outside", small);
  expect_error("o$\n4o$\no!\n", 2, "outside", small);
  expect_error("[M2]\n$$$$$$$.......*$\n.....*$\n4 1 0 0 2\n#C end\n", 3, "(5, 1)", small);
  // The grid may be given after the cells.
  for (const std::string far : {"-9 0", "9 0", "0 -9", "0 9"}) {
    expect_error("#Life 1.06\n0 0\n" + far + "\n1 1\n#R B3/S23:P3,3\n", 3, "outside");
  }
  std::string tall;
  for (int row = 0; row < 50'000; ++row) tall += row == 40'000 ? "...O\n" : "O..\n";
  expect_error(tall, 40'001, "outside", {.size = io::Size{3, 50'000}});
}

}  // namespace
}  // namespace simdlife::test
