#include <string>
#include <system_error>
#include <vector>

#include <gtest/gtest.h>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

constexpr const char* glider = "1,0 2,1 0,2 1,2 2,2";

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(Read, Utf16InBothByteOrders) {
  for (const bool big : {false, true}) {
    const auto pattern = parse(utf16(u"\uFEFF#N \u00E9\u20AC\U0001F680\r\nbo$2bo$3o!", big));
    EXPECT_EQ(pattern.name, "\xC3\xA9\xE2\x82\xAC\xF0\x9F\x9A\x80");
    EXPECT_EQ(live_cells(pattern), glider);
    EXPECT_EQ(live_cells(parse(utf16(u"\uFEFF[[0,\r\n1]]", big))), "1,0");
  }
}

TEST(Read, EveryLineEndCountsOnce) {
  expect_error("#C a\r#C b\r\n#C c\n  x = 1, y = 1\r\ro?", 6, "'?'");
}

TEST(Read, ABufferMayEndAnywhere) {
  for (std::size_t padding = 65'500; padding < 65'540; ++padding) {
    const std::string start = "#C " + std::string(padding, 'c') + "\r\nx = 0, y = 0\r\n12b\r\n";
    EXPECT_EQ(live_cells(parse(start + "o!")), "12,0");
    expect_error(start + "?", 4, "'?'");
  }
}

TEST(Read, NamesCommentsAndGeneration) {
  const auto pattern = parse(
      "#CXRLE Pos = 1, -2 Gen=7\n#N Dot\n#O Someone\n#C  indented\n#Plain words\n"
      "x = 1, y = 1, colour = red, rule = b36 / s23, h = 3\no\n#C late\no!");
  EXPECT_EQ(pattern.name, "Dot");
  EXPECT_EQ(pattern.author, "Someone");
  EXPECT_EQ(pattern.comments, (std::vector<std::string>{" indented", "Plain words", "late"}));
  EXPECT_EQ(pattern.generation, 7);
  EXPECT_EQ(pattern.rule, Rule::parse("B36/S23"));
  EXPECT_EQ(live_cells(pattern), "1,-2 2,-2");
  EXPECT_EQ(pattern.warnings.size(), 1U);  // of the unknown keys
}

TEST(Read, HashRIsAPositionOrARule) {
  EXPECT_EQ(live_cells(parse("#R -3 4\no!")), "-3,4");
  EXPECT_EQ(parse("#R 23/36\no!").rule, Rule::parse("B36/S23"));
  EXPECT_EQ(parse("#rB36/S23\no!").rule, Rule::parse("B36/S23"));
}

TEST(Read, EveryFormatCarriesEveryRule) {
  for (const std::string& rule :
       std::vector<std::string>{"b3s2-i34q", "34/2H", "B13/S012V", "MAPa+D//w",
                                "MAPa+D//w==", "MAPq+/" + std::string(82, 'Z') + "g=="}) {
    for (const std::string& text :
         {"x = 1, y = 1, rule = " + rule + "\no!", "x=1,rule=" + rule + ",y=1\no!",
          "x = 1, y = 1, rule = " + rule + ":T9,9, h = 3\no!", "#r " + rule + "\no!",
          "#Life 1.05\n#R " + rule + "\n*", "#Life 1.06\n#R " + rule + "\n0 0",
          "[M2]\n#R " + rule + "\n*$\n4 1 0 0 0\n", "xs4_33/" + rule}) {
      const auto pattern = parse(text);
      EXPECT_EQ(pattern.rule, Rule::parse(rule)) << text;
      EXPECT_EQ(pattern.bounds.has_value(), text.find(':') != std::string::npos) << text;
    }
  }
  expect_error("x = 1, y = 1, rule = MAPa+D//w=\no!", 1, "base64");
}

TEST(Read, Warnings) {
  EXPECT_EQ(parse("x = 2, y = 1\n2o").warnings.size(), 1U);
  EXPECT_EQ(parse("x = 2, y = 1, rule = LifeHistory\nFAF!").warnings.size(), 1U);
}

TEST(Read, PlacementInBounds) {
  EXPECT_EQ(live_cells(parse("x = 3, y = 2, rule = B3/S23:T10\no!")), "-1,-1");
  EXPECT_EQ(live_cells(parse("x = 0, y = 2, rule = B3/S23:T10\no!")), "-5,-5");
  EXPECT_EQ(live_cells(parse("x = 3, y = 8, rule = B3/S23:p9,7\no!")), "-4,-3");
  EXPECT_EQ(live_cells(parse("#P 4 3\nx = 1, y = 1, rule = B3/S23:P9,7\no!")), "4,3");
  EXPECT_FALSE(parse("x = 1, y = 1, rule = B3/S23:T0,0\no!").bounds);
}

TEST(Read, OptionsOverrideTheFile) {
  const auto pattern = parse("x = 3, y = 1, rule = B3/S23:T2\n3o!",
                             {.rule = Rule::parse("B2/S"), .size = io::Size{6, 4}});
  EXPECT_EQ(live_cells(pattern), "-1,0 0,0 1,0");
  EXPECT_EQ(pattern.bounds->area.width, 6);
  EXPECT_EQ(pattern.bounds->edge, Edge::wrap);
  EXPECT_EQ(pattern.rule, Rule::parse("B2/S"));
  EXPECT_EQ(live_cells(parse("[[1,0,1]]", {.size = io::Size{7, 3}})), "2,1 4,1");
  EXPECT_EQ(live_cells(parse("x = 2, y = 1, rule = B2o/SH\nbo!", {.rule = Rule{}})), "1,0");
  expect_error("x = 2, y = 1, rule = 23/3/3\nAB!", 2, "the state 2", {.rule = Rule{}});
}

TEST(Read, EmptySpaceCostsNothing) {
  const auto pattern = parse("o2147483647b2147483647bo2000000000$o!", {.memory_limit = 1000});
  EXPECT_EQ(live_cells(pattern), "0,0 4294967295,0 0,2000000000");
  EXPECT_THROW(static_cast<void>(io::to_board(pattern)), std::invalid_argument);
}

// Wherever on a long line a count falls, and whatever cuts it.
TEST(Read, RleCountsAnywhereOnALine) {
  for (int before = 0; before < 300; ++before) {
    const std::string start(static_cast<std::size_t>(before), 'b');
    const std::string cells = std::to_string(before + 120) + ",0 0,12";
    for (const char* rest : {"120bo12$o!", "1\n20bo12$o!", "12 0bo1 2$o!", "0120b01o12$o!"}) {
      ASSERT_EQ(live_cells(parse("x = 0, y = 0\n" + start + rest)), cells) << before << " " << rest;
    }
    expect_error(start + "bo0b!", 1, "length 0");
    expect_error(start + "bo2147483648b!", 1, "longer");
  }
}

TEST(Read, GridsThatGollyForbidsAreRefusedWithTheCause) {
  const std::string start = "#C\nx = 1, y = 1, rule = B3/S23:";
  expect_error(start + "K4*,4*\no!", 2, "only one pair of sides twisted");
  expect_error(start + "K4+1,4*\no!", 2, "must be on its twisted sides");
  expect_error(start + "T4*,4\no!", 2, "only a Klein bottle has a twist");
  expect_error(start + "C4+1,4\no!", 2, "can have a shift");
  expect_error(start + "S4,4\no!", 2, "sphere");
  expect_error(start + "T4+1,4+1\no!", 2, "only one pair");
  expect_error(start + "T4+1,0\no!", 2, "infinite side");
  expect_error(start + "C0,4\no!", 2, "infinite side");
  expect_error(start + "P4,x\no!", 2, "expected");
  expect_error(start + "P-4,4\no!", 2, "from 1");
}

TEST(Read, BadRle) {
  expect_error("", 1, "empty");
  expect_error("\n<html>", 2, "known format");
  expect_error("0 1\n1 0", 2, "no cells", {.format = io::Format::rle});
  expect_error("#C only this", 1, "no cells");
  expect_error("x = three, y = 1\no!", 1, "whole number");
  expect_error("2o$\n2147483648o!", 2, "longer");
  expect_error("b0o!", 1, "length 0");
  expect_error("#P 1\no!", 1, "position");
  expect_error("#P 9223372036854775807 0\no!", 1, "10^18");
  expect_error("#P 1000000000000000000 0\n2o!", 2, "10^18");
  expect_error("2o$\n#r B2/S\no!", 2, "before the cells");
  expect_error("x = 2, y = 2, rule = B3/S23:P2,2\n2o$\n3o!", 3, "(1, 0) lies outside the 2x2");
  expect_error("x = 2, y = 2, rule = B3/S23:P2,2\n2$o!", 2, "outside the 2x2");
  expect_error("#C " + std::string(1 << 20, 'c'), 1, "longer");
  expect_error("o$o$o$o$o$o$o$o$o!", 1, "memory", {.memory_limit = 100});
}

TEST(Read, JsonCells) {
  EXPECT_EQ(live_cells(parse(" [ [false, true],\n[1.0, 0] ]\n")), "1,0 0,1");
  EXPECT_EQ(std::get<PackedBoard>(parse("[]").cells).rows(), 0U);
  EXPECT_EQ(std::get<PackedBoard>(parse("[[],[]]").cells).rows(), 2U);
}

TEST(Read, AGridTakesOneBitACell) {
  std::string row = "[[1";
  for (int c = 1; c < 128; ++c) {
    row += ",1";
  }
  EXPECT_EQ(population(std::get<PackedBoard>(parse(row + "]]", {.memory_limit = 16}).cells)), 128U);
  expect_error(row + ",1]]", 1, "memory", {.memory_limit = 16});
}

TEST(Read, BadJson) {
  expect_error("[[0,1],\n[1]\n]", 2, "ragged");
  expect_error("[[1,\n2\n]]", 2, "is 2 and");
  expect_error("[[-1]]", 1, "is -1");
  expect_error("[[1,0.5]]", 1, "is 0.5");
  expect_error(R"([["1"]])", 1, "string");
  expect_error("[[null]]", 1, "null");
  expect_error("[0,1]", 1, "a row");
  expect_error("[[0],,]", 1, "a row");
  expect_error("[[0][1]]", 1, "','");
  expect_error("[[0,?]]", 1, "'?'");
  expect_error("[[0,1", 1, "ends");
  expect_error("[[0,1]", 1, "end of the input");
  expect_error("[[0]]\n[[1]]", 2, "after");
  expect_error(R"({"board": []})", 1, "array of rows");
  expect_error(std::string(100'000, '['), 1, "not an array");
  expect_error("[[1,1,1]]", 1, "does not fit", {.size = io::Size{2, 2}});
  expect_error("[[1,1,1]]", 1, "memory", {.memory_limit = 2});
  expect_error("2o!", 1, "JSON", {.format = io::Format::json});
}

TEST(Read, UnreadableFiles) {
  EXPECT_THROW(static_cast<void>(io::read(CASES_DIR "/missing.rle")), std::system_error);
  EXPECT_THROW(static_cast<void>(io::read(CASES_DIR)), std::system_error);
}

}  // namespace
}  // namespace simdlife::test
