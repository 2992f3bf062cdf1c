// Patterns in other text, comments, other spellings of rules, PNG, and the warnings for guesses.
#include <string>

#include <gtest/gtest.h>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

constexpr const char* ship = "1,0 2,1 0,2 1,2 2,2";

void expect_warning(const std::string& text, const std::string& cause) {
  const auto warnings = parse(text).warnings;
  ASSERT_EQ(warnings.size(), 1U) << text;
  EXPECT_NE(warnings[0].find(cause), std::string::npos) << warnings[0];
}

TEST(Surroundings, AnRleStartsAtItsHeader) {
  for (const char* text : {
           "Look! At x = 5, y = 7 is:\n```\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n```\n",
           "[code]x = 3, y = 3, rule = B36/S23\nbo$2bo$3o![/code]",
           "[code]#r 23/36\nx = 3, y = 3\nbo$2bo$3o!\n[/code]",
           "a box\nx = 3, y = 3,\xC2\xA0rule\xC2\xA0= B36/S23\n\xC2\xA0 bo$2bo$3o!",
           "Try x = 3, y = 3, rule = 23/ 36 b o$2bo$ 3o! and see",
       }) {
    const auto pattern = parse(text);
    EXPECT_EQ(live_cells(pattern), ship) << text;
    EXPECT_EQ(pattern.rule, Rule::parse("B36/S23")) << text;
    EXPECT_TRUE(pattern.warnings.empty()) << text;
  }
  expect_error("Some\nwords\nx = 1, y = 1\n?!", 4, "'?'");
  EXPECT_EQ(live_cells(parse("bo$2bo$3o!\nx = 1, y = 1\no!")), ship);
}

TEST(Surroundings, ACommentIsAComment) {
  for (const std::string comment :
       {"# R-pentomino", "# R. Name", "#R-pentomino", "# P. Name", "#P30 gun", "# G is for gun"}) {
    for (const std::string& text :
         {comment + "\no!", "#Life 1.05\n" + comment + "\n*", "#Life 1.06\n" + comment + "\n0 0",
          "[M2]\n" + comment + "\n*$\n"}) {
      EXPECT_EQ(parse(text).comments.at(0), comment.substr(comment[1] == ' ' ? 2 : 1)) << text;
    }
  }
  EXPECT_EQ(parse("# R 23/36\no!").rule, Rule::parse("B36/S23"));
  expect_error("# R 345/2/400\no!", 1, "256 states");
}

TEST(Surroundings, OtherSpellingsOfOurRules) {
  for (const char* rule : {"B36/S23History", "HighLifeHistory", "23/36/2", "B36/S23/C2"}) {
    EXPECT_EQ(io::parse_rule(rule).rule, Rule::parse("B36/S23")) << rule;
  }
  EXPECT_EQ(live_cells(parse("x = 3, y = 1, rule = B36/S23History\nABC!")), "0,0 2,0");
  EXPECT_EQ(parse("x = 1, y = 1, rule = 23/3/22\no!").rule.states(), 22);
}

TEST(Surroundings, ASizeCentresAnRleWithNoHeader) {
  for (const std::string header : {"", "x = 0, y = 0\n", "x = 3, y = 3\n"}) {
    EXPECT_EQ(live_cells(parse(header + "b2o$2o$bo!", {.size = io::Size{40, 40}})),
              "0,-1 1,-1 -1,0 0,0 0,1");
  }
  expect_error("5o!", 1, "outside", {.size = io::Size{4, 4}});
}

TEST(Surroundings, AGuessIsSaidAloud) {
  expect_warning("x = 1, y = 1, rules = B36/S23\no!", "'rules'");
  expect_warning("x = 3, y = 1\nABA!", "state B");
  expect_warning("o!\n\nx = 2, y = 1\n2o!", "another pattern");
  expect_warning("o!\n2o$2o!", "another pattern");
  expect_warning("#C nothing\n3b!", "no live cell");
  expect_warning("...\n...\n", "no live cell");
  EXPECT_TRUE(parse("BO$2BO$3O! Boo!").warnings.empty());
  EXPECT_TRUE(parse("x = 0, y = 0\n!").warnings.empty());
}

TEST(Surroundings, BrokenUtf16IsHarmlessInAComment) {
  const std::string text("\xFF\xFE#\0N\0 \0\0\xD8\n\0o\0!\0x", 17);
  EXPECT_EQ(parse(text).name, "\xEF\xBF\xBD");
  EXPECT_EQ(live_cells(parse(text)), "0,0");
}

#if !defined(SIMDLIFE_WITHOUT_PNG)
std::string png_of(const std::string& text, io::Scale scale) {
  std::ostringstream bytes;
  parsed(text).write(bytes, {.format = io::Format::png, .scale = scale, .margin = 0});
  return bytes.str();
}

// As another program would have written it.
std::string without_note(std::string png) {
  return png.erase(33, 12 + static_cast<std::size_t>(png[36]));
}

TEST(PngInput, OursReadsBackAtAnyZoom) {
  for (const char* text : {"bo$2bo$3o!", "2o$2o!", "o5bo3$o!"}) {
    for (const std::int64_t zoom : {1, 2, 7}) {
      const auto pattern = parse(png_of(text, {zoom, 1}));
      EXPECT_EQ(live_cells(pattern), live_cells(parse(text))) << text << zoom;
      EXPECT_TRUE(pattern.warnings.empty());
    }
  }
}

TEST(PngInput, IsNotMisreadInSilence) {
  expect_error(png_of("bo$2bo$3o!", {1, 2}), 1, "several cells to a pixel");
  expect_warning(without_note(png_of("o3bo3$o!", {4, 1})), "enlarged 4 times");
  expect_warning(without_note(png_of("bo$2bo$3o!", {1, 1})), "plainly the ground");
  expect_warning(without_note(png_of("2o20bo$2o!", {1, 2})), "shades");
  const std::string png = png_of("bo$2bo$3o!", {100, 1});
  expect_error(png.substr(0, png.size() - 40), 1, "cannot read the PNG");
  expect_error(png, 1, "memory", {.memory_limit = 100'000});
}
#endif

}  // namespace
}  // namespace simdlife::test
