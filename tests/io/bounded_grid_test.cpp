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
  expect_error("#R B3/S23:P10+0,10\no!", 1, "can have a shift");
  expect_error("#R B3/S23:T10+-0,10\no!", 1, "expected");
  expect_error("#R B3/S23:T0+0,0\no!", 1, "infinite side");
}

TEST(BoundedGrid, EveryGridIsWrittenBackWithItsSuffix) {
  using io::Format;
  for (const auto& [given, canonical] : {std::pair{"T10,8+10", "T10,8+2"},
                                         {"t9-2,8", "T9-2,8"},
                                         {"K10,8", "K10,8*"},
                                         {"K10*+3,8", "K10*+1,8"},
                                         {"K9*+1,8", "K9*,8"},
                                         {"C10,8", "C10,8"},
                                         {"S9", "S9"},
                                         {"T,10", "T0,10"},
                                         {"P10,0", "P10,0"}}) {
    io::Universe universe =
        parsed("x = 3, y = 3, rule = B3/S23:" + std::string(given) + "\nbo$2bo$3o!");
    universe.evolve(7);
    for (const Format format : {Format::rle, Format::mc, Format::cells}) {
      const std::string text = as(universe, format);
      EXPECT_NE(text.find("B3/S23:" + std::string(canonical) + "\n"), std::string::npos) << text;
      io::Universe again = parsed(text);
      io::Universe same = universe;
      again.evolve(30);
      same.evolve(30);
      EXPECT_EQ(as(again, Format::cells), as(same, Format::cells)) << text;
    }
  }
  expect_error("#CXRLE Pos=0,5\nx = 1, y = 1, rule = B3/S23:T0,4\no!", 3, "outside the strip");
}

TEST(BoundedGrid, AFormatThatNamesAnEdgeRefusesOneThatItCannotHold) {
  const io::Universe universe =
      parsed("3o!", {.size = io::Size{5, 3}, .edge = io::parse_edges("Dead, mirror")});
  for (const io::Format format : {io::Format::rle, io::Format::mc, io::Format::cells}) {
    EXPECT_THROW(as(universe, format), io::OptionError);
  }
  EXPECT_EQ(as(universe, io::Format::csv), "0,0,0,0,0\n0,1,1,1,0\n0,0,0,0,0\n");
}

TEST(BoundedGrid, AVastOneHoldsOnlyItsLiveCells) {
  io::Universe universe =
      parsed("x = 3, y = 3, rule = B3/S23:T1000000,1000000\nb2o$2o$bo!", {.memory_limit = 1 << 20});
  EXPECT_EQ(universe.evolve(1103), 1103);
  EXPECT_EQ(universe.population(), 116U);
  EXPECT_EQ(universe.algorithm(), std::nullopt);
  EXPECT_EQ(parsed(as(universe, io::Format::mc)).population(), 116U);
  EXPECT_EQ(universe.draw({-500'000, -500'000, 1'000'000, 1'000'000}, 500'000).shades.size(), 4U);

  universe = parsed("x = 7, y = 1, rule = B3/S23:K2000000000,1000000*\n7o!");
  EXPECT_EQ(universe.evolve_until_settled(100), 14);
  EXPECT_EQ(universe.evolve_until_repeat(100).repeat, Repeat{1});
  EXPECT_EQ(universe.evolve(1'000'000'000'000), 1'000'000'000'000);
}

TEST(BoundedGrid, BecomesABoardAsItFillsWhateverTheFrames) {
  const io::Universe start = parsed("x = 5, y = 4, rule = B2/S:K1024*,1000\n3obo$o2b2o$b2obo$obo!");
  io::Universe dense = start;
  dense.evolve(900, {.algorithm = Algorithm::dense});
  for (const std::int64_t every : {1, 900}) {
    io::Universe universe = start;
    std::int64_t frames = 0;
    const auto count = [&](const io::Universe&) { ++frames; };
    EXPECT_EQ(universe.evolve(900, {.memory_limit = 1 << 18, .on_frame = count, .every = every}),
              900);
    EXPECT_GT(universe.population(), 100'000U);
    EXPECT_EQ(frames, 900 / every + 1);
    EXPECT_TRUE(as(universe, io::Format::rle) == as(dense, io::Format::rle));
  }
}

// The cells of a pattern file differ from the background, and those of a grid are literal.
TEST(BoundedGrid, ALiveEdgeIsAliveUnderB0Too) {
  for (const char* rule : {"B01245/S0125", "AntiLife"}) {
    const io::ReadOptions options{.rule = Rule::parse(rule),
                                  .size = io::Size{9, 8},
                                  .edge = Edges{Edge::alive, Edge::mirror}};
    io::Universe relative = parsed("bo$2bo$3o!", options);
    io::Universe plain = relative;
    io::Universe literal = parsed(as(relative, io::Format::csv), options);
    relative.evolve(5);
    plain.evolve(5, {.reference = true});
    literal.evolve(5);
    EXPECT_EQ(as(relative, io::Format::csv), as(literal, io::Format::csv));
    EXPECT_EQ(as(plain, io::Format::csv), as(literal, io::Format::csv));
  }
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
