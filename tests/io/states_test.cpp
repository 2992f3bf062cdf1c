// Files and universes under rules of more states, or a longer range.
#include "patterns.hpp"

namespace simdlife::test {
namespace {

using io::Format;

Board bytes_of(const io::Universe& universe, std::optional<Rect> area = std::nullopt) {
  return io::to_bytes(universe.to_pattern(), area);
}

TEST(StatesInFiles, EachFormatKeepsThemOrRefuses) {
  const std::string rle = "x = 5, y = 2, rule = 2/2/256\nABC2pA$.yO!\n";
  const io::Universe universe = parsed(rle);
  EXPECT_EQ(as(universe, Format::rle), rle);
  EXPECT_EQ(as(universe, Format::csv), "1,2,3,25,25\n0,255,0,0,0\n");
  for (const Format format : {Format::json, Format::csv, Format::npy}) {
    EXPECT_EQ(bytes_of(parsed(as(universe, format), {.rule = universe.rule()})),
              bytes_of(universe));
    EXPECT_THROW(parsed(as(universe, format), {.rule = Rule::parse("/2/255")}), io::ParseError);
  }
  for (const Format format :
       {Format::cells, Format::life106, Format::mc, Format::pbm, Format::apgcode})
    EXPECT_THROW(as(universe, format), io::OptionError);
  expect_error("x = 1, y = 1, rule = /2/3\nC!", 2, "the state 3");
  expect_error("x = 1, y = 1, rule = /2/3\nB!", 2, "the highest is 1", {.rule = Rule()});
  expect_error("x = 1, y = 1, rule = /2/3\npo!", 2, "unexpected 'o'");
  EXPECT_EQ(parse("0,1,2\n1,0,0\n2,0,0\n", {.rule = Rule::parse("/2/3")}).states,
            (std::vector<std::uint8_t>{1, 2, 1, 2}));
  EXPECT_EQ(parse(R"({"cells": [[2,0,1]], "rule": "/2/3"})").states,
            (std::vector<std::uint8_t>{2, 1}));
}

TEST(StatesInFiles, MCellIsRead) {
  const io::Universe universe = parsed(
      "#MCell 4.20\r\n#GAME Generations\r\n#RULE 345/2/30\r\n#BOARD 8x6\r\n#WRAP 1\r\n#D Two "
      "rows\r\n#L A2B$\r\n#L .aA");
  EXPECT_EQ(as(universe, Format::rle),
            "#CXRLE Pos=-1,-1\n#C Two rows\nx = 3, y = 2, rule = 345/2/30:T8,6\nA2B$.pA!\n");
  EXPECT_EQ(live_cells(parse("#MCell 2\n#GAME Life\n#RULE 23/3\n#L AC")), "0,0 1,0");
  EXPECT_EQ(
      parse("#MCell 2\n#RULE R2,C4,S3,B3,N+\n#L AC", {.rule = Rule::parse("/2/4")}).states.back(),
      3);
  expect_error("#MCell 2\n#GAME Generations\n#L AC", 3, "#RULE");
  expect_error("#MCell 4.20\n#GAME Margolus\n#L A", 2, "'Margolus' is not supported");
}

TEST(StatesInAUniverse, ThePlaneRunsAsALargeBoard) {
  for (const char* text :
       {"345/2/4", "12/2-a/30", "R5,C3,S33-57,B34-45", "R17,C2,S300-600,B340-470,NC"}) {
    const Rule rule = Rule::parse(text);
    Board soup(50, 50);
    fill_random(soup, 0.45, 1);
    const std::int64_t generations = rule.range() == 1 ? 75 : 7;
    io::Universe plane(io::overridden(io::from_bytes(soup, rule), {.infinite = true}));
    io::Universe board(io::overridden(io::from_bytes(soup, rule), {.size = io::Size{350, 350}}));
    plane.evolve(generations);
    board.evolve(generations);
    EXPECT_GT(plane.population(), 0U) << text;
    EXPECT_EQ(plane.population(), board.population());
    EXPECT_EQ(bytes_of(plane, Rect{-150, -150, 350, 350}), bytes_of(board)) << text;
  }
}

TEST(StatesInAUniverse, StripsAndVastGridsRunAsBoards) {
  const auto after = [](const std::string& place, const std::string& grid, Rect area) {
    io::Universe universe = parsed("#CXRLE Pos=" + place +
                                   "\nx = 4, y = 3, rule = 345/2/4:" + grid + "\nA.AB$2A$CA2A!");
    universe.evolve(45);
    EXPECT_GT(universe.population(), 0U) << grid;
    return bytes_of(universe, area);
  };
  for (const std::string kind : {"P", "T"}) {
    EXPECT_EQ(after("0,-2", kind + "0,11", {-60, -5, 120, 11}),
              after("0,-2", kind + "120,11", {-60, -5, 120, 11}));
    EXPECT_EQ(after("499995,499996", kind + "1000000", {499950, 499950, 50, 50}),
              after("95,96", kind + "200", {50, 50, 50, 50}));
  }
  EXPECT_EQ(after("499995,499996", "T1000000", {-500000, 499950, 50, 50}),
            after("95,96", "T200", {-100, 50, 50, 50}));
}

TEST(StatesInAUniverse, RepeatsAreFoundAndTheRestRefused) {
  io::Universe brain = parsed("x = 2, y = 2, rule = /2/3\nBA$BA!");
  EXPECT_EQ(brain.evolve_until_repeat(9).repeat, (Repeat{1, 1, 0}));
  EXPECT_EQ(parsed("x = 2, y = 2, rule = /2/3:T7,5\nBA$BA!").evolve_until_repeat(9).repeat,
            Repeat{7});
  EXPECT_EQ(parsed("x = 1, y = 1, rule = /2/9\nA!").evolve_until_repeat(20).generations, 8);
  EXPECT_THROW(brain.evolve(1, {.algorithm = Algorithm::hashlife}), std::invalid_argument);
  EXPECT_THROW(brain.evolve_until_settled(9), std::invalid_argument);
  EXPECT_THROW(parsed("x = 1, y = 1, rule = /02/3\nA!").evolve(1), std::invalid_argument);
  EXPECT_EQ(brain.draw({1, 0, 3, 1}).shades, (std::vector<std::uint8_t>{8, 15, 0}));
  EXPECT_EQ(as(brain.rotated(1).moved(1, -1), Format::rle),
            "#CXRLE Pos=0,0 Gen=1\nx = 2, y = 2, rule = /2/3\n2B$2A!\n");
}

}  // namespace
}  // namespace simdlife::test
