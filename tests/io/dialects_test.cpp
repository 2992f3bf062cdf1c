// What other programs put in pattern files: it is read, kept, or refused by name.
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

using Lines = std::vector<std::string>;

TEST(Dialects, XlifesPartsAreRefusedByName) {
  for (const std::string cells :
       {"#P 0 0\n.*\n**\n", "x = 1, y = 1\no!\n", "3 4\n-5 6\n", ".O\n"}) {
    for (const std::string line :
         {"#B ship", "#E", "#I :ship 0 0 0 1 0", "#I gun.l", "#I\tgun -3 4"}) {
      expect_error((line + "\n").append(cells), 1, "Xlife's " + line.substr(0, 2));
    }
    for (const std::string line :
         {"#Built by me", "#I found this", "#B3/S23", "#E-mail me", "# I"}) {
      EXPECT_EQ(live_cells(parse((line + "\n").append(cells))), live_cells(parse(cells))) << line;
    }
  }
  expect_error("o!\n#I gun 0 0\n", 2, "Xlife's #I");
}

TEST(Dialects, ALongArrayThatNamesAnXAndAYIsNoRle) {
  std::string rows;
  for (int row = 0; row < 10'000; ++row) rows += "[0,1,0],\n";
  EXPECT_EQ(parsed("// x = 5, y = 5\nconst $board = [\n" + rows + "];\n").population(), 10'000U);
}

TEST(Dialects, DblifeIsRefusedByName) {
  expect_error("! glider\n.O\n2.O\n3O\n", 3, "dblife");
  expect_error("!\n12.O3.2O\n", 2, "dblife");
  expect_error("! glider\n1k1h@!\n.O\n", 2, "dblife");
  expect_error("5k13h@!\n.O\n2.O\n", 1, "dblife");
}

TEST(Dialects, ASecondDrawingGetsAWarning) {
  for (const std::string between : {"\n!Name: two\n", "!\n", "# two\n", "```\n```\n"}) {
    const Lines warnings = parse("!Name: one\n.O\nOO\n" + between + "OO\n").warnings;
    ASSERT_EQ(warnings.size(), 1U) << between;
    EXPECT_NE(warnings[0].find("another pattern"), std::string::npos);
  }
  EXPECT_EQ(parse("!Name: one\n.O\n\nOO\n!The end\n\n").warnings, Lines{});
}

TEST(Dialects, AMacrocellsTagsAreCapitals) {
  const io::Pattern pattern = parse("[M2]\n#r B36/S23\n#g 5\n#g is a letter\n#B one\n**$\n");
  EXPECT_EQ(pattern.rule, Rule());
  EXPECT_EQ(pattern.generation, 0);
  EXPECT_EQ(pattern.comments, (Lines{"r B36/S23", "g 5", "g is a letter", "B one"}));
}

TEST(Dialects, TextRoundAnRleIsKept) {
  const io::Pattern pattern = parse(
      "Look:\n```\nx = 2, y = 1\n2o! By A. Person,\n```\n\n#C in 1971\n#R B2/S\nx = 1, y = 1\no!");
  const Lines expected{"Look:", "By A. Person,", "in 1971", "#R B2/S", "x = 1, y = 1", "o!"};
  EXPECT_EQ(pattern.comments, expected);
  const io::Pattern again = parse(written(pattern, io::Format::rle));
  EXPECT_EQ(again.comments, expected);
  EXPECT_EQ(again.rule, Rule());
  EXPECT_EQ(live_cells(again), "0,0 1,0");
  EXPECT_EQ(parse("o!\n" + std::string(3 << 20, 'z')).comments.size(), 3U);
}

TEST(Dialects, PlaintextKeepsTheRuleAndTheBounds) {
  for (const std::string rule : {"B36/S23", "B3/S23:T5,4", "B02-a/S12:P4,7"}) {
    const io::Pattern pattern = parse("x = 3, y = 2, rule = " + rule + "\nobo$bo!");
    const std::string text = written(pattern, io::Format::cells);
    EXPECT_TRUE(text.starts_with("!Rule: " + rule + "\n")) << text;
    EXPECT_EQ(written(parse(text), io::Format::rle), written(pattern, io::Format::rle));
  }
  EXPECT_EQ(written(parse("obo!"), io::Format::cells), "O.O\n");
  for (const char* text : {"!Rule: B36/S23 (HighLife)\nO\n", "!Rule: B36/S23.\nO\n"}) {
    EXPECT_EQ(parse(text).rule, Rule::parse("HighLife")) << text;
  }
  EXPECT_EQ(parse("!Rule: never touch it\nO\n").comments, Lines{"Rule: never touch it"});
}

TEST(Dialects, ACtrlZMayCloseAnyText) {
  for (const std::string text : {"#Life 1.05\n#P 1 1\n.*\n", "#Life 1.06\n3 4", "!c\n.O", "2o!",
                                 "[M2]\n**$\n", "xs4_33", "[[0,1]]", "0,1,1\n", "P1 2 1 0 1"}) {
    for (const std::string& end : Lines{"\x1a", "\r\n\x1a\r\n", std::string("\x1a\x1a\0\0", 4),
                                        "\x1a" + std::string(200'000, '\x1a')}) {
      const io::Pattern pattern = parse(text + end);
      EXPECT_EQ(written(pattern, io::Format::rle), written(parse(text), io::Format::rle)) << text;
      EXPECT_EQ(pattern.warnings, parse(text).warnings);
    }
  }
  expect_error("!c\nO\n\x1a" + std::string(70'000, '\n') + "O\n", 3, "unexpected");
  EXPECT_EQ(live_cells(parse("P4 8 1\n\x1a")), "3,0 4,0 6,0");
}

TEST(Dialects, TheOddStatesOfASuperRuleAreAlive) {
  const io::Pattern pattern = parse("x = 0, y = 0, rule = B36/S23Super\n.ABCDE.GH$MNOWX2pA!");
  EXPECT_EQ(pattern.rule, Rule::parse("B36/S23"));
  EXPECT_EQ(live_cells(pattern), "1,0 3,0 5,0 7,0 0,1 2,1 3,1 5,1 6,1");
  EXPECT_EQ(pattern.warnings, Lines{});
  EXPECT_EQ(parse("#R LifeSuper\nAF!").warnings.size(), 1U);
  expect_error("#R LifeSuper\n.pB!", 2, "unexpected");
  expect_error("#R LifeSuper\nAp", 2, "unexpected");
  EXPECT_EQ(live_cells(parse("[M2]\n#R LifeSuper\n1 25 24 13 0\n")), "-1,0 -1,1");
  for (const std::string shift : {"", " ", "  "}) {  // One of them is cut between 'p' and 'A'.
    std::string row = "#R LifeSuper\n" + shift;
    for (int run = 0; run < 50'000; ++run) row += "2pA";
    EXPECT_EQ(parsed(row + "!").population(), 100'000);
  }
}

TEST(Dialects, ARulesNameMayHaveSpaces) {
  for (const std::string text :
       {"x = 2, y = 1, rule = Day And Night\n2o!", "x = 2, y = 1, rule = Day And Night 2o!",
        "x=2,y=1,rule=Day And Night o o!", "#R Day And Night\n2o!", "!Rule: Day And Night\nOO",
        "#Life 1.06\n#R Day And Night\n0 0\n1 0"}) {
    EXPECT_EQ(parse(text).rule, Rule::parse("B3678/S34678")) << text;
    EXPECT_EQ(live_cells(parse(text)), "0,0 1,0");
  }
}

TEST(Dialects, APatternThatDoesNotFitIsRefusedWithBothSizes) {
  const io::ReadOptions small{.size = io::Size{3, 3}};
  expect_error("x = 5, y = 2\n5o$o!", 2, "3x3 board; the pattern is 5x2", small);
  expect_error("#CXRLE Pos=0,0\n5o$\n7o!", 2, "3x3 board; the pattern is 7x2", small);
  expect_error("#R B3/S23:T3,3\n5o$\n7o!", 2, "3x3 board; the pattern is 7x2");
  expect_error("!c\nOOOO\nO\n", 2, "3x3 board; the pattern is 4x2", small);
  expect_error("#Life 1.06\n9 9\n", 2, "the pattern is 1x1, but the file puts it off", small);
  expect_error("[M2]\n*.....*$\n", 2, "3x3 board; the pattern is 7x1", small);
}

}  // namespace
}  // namespace simdlife::test
