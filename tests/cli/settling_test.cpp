// --until-settled, census, apgcodes as output, and the flags that frame a picture.
#include <algorithm>
#include <filesystem>
#include <string>

#include <nlohmann/json.hpp>

#include "command.hpp"

namespace simdlife::test {
namespace {

using nlohmann::json;

class Ash : public Command {
 protected:
  Ash() { files.put("r.rle", "b2o$2o$bo!"); }

  json stats_of(const std::string& script) {
    EXPECT_EQ(shell(script + " --stats"), 0) << script << streams.get("err");
    return json::parse(streams.get("out"));
  }

  void expect_said(const std::string& text) {
    EXPECT_NE(streams.get("err").find(text), std::string::npos) << streams.get("err");
  }
};

TEST_F(Ash, TheRPentominoHasItsLifespanAndObjects) {
  const json stats = stats_of("simdlife run r.rle --until-settled");
  EXPECT_EQ(stats.at("lifespan"), 1103);
  EXPECT_EQ(stats.at("generation"), 1103);
  EXPECT_EQ(stats.at("objects"), json::parse(R"({"xs4_33": 8, "xq4_153": 6, "xs6_696": 4,
      "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1})"));
  expect_said(
      "settled at generation 1103: 8 x block (xs4_33), "
      "6 x glider (xq4_153, period 4, c/4 diagonal), 4 x blinker (xp2_7, period 2), ");
}

TEST_F(Ash, TheDefaultLimitReachesLidka) {
  files.put("lidka.rle", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!");
  EXPECT_EQ(stats_of("simdlife run lidka.rle --until-settled").at("lifespan"), 29055);
}

TEST_F(Ash, WhatHasNotSettledStopsAtTheLimit) {
  for (const std::string input : {"r.rle", "'" GUN "'"}) {
    const json stats = stats_of("simdlife run " + input + " --until-settled -g 1102");
    EXPECT_EQ(json({stats.at("generation"), stats.at("lifespan"), stats.at("objects")}),
              json::parse("[1102, null, null]"));
    expect_said("not settled by generation 1102");
  }
}

TEST_F(Ash, WhatExplodesStopsAtALimitOnCells) {
  const std::string run = "simdlife run r.rle --until-settled ";
  const json stats = stats_of(
      "simdlife soup --size 16x16 | simdlife run - --edge infinite --rule B34/S34 "
      "--until-settled -g 10000");
  EXPECT_LT(stats.at("generation"), 10000);
  EXPECT_GT(stats.at("seconds"), 0);
  EXPECT_GT(stats.at("population"), stats.at("most_cells"));
  EXPECT_EQ(stats_of(run + "--most-cells 100").at("lifespan"), nullptr);
  expect_said("limit of 100 cells; a larger --most-cells");
  EXPECT_EQ(stats_of(run + "--most-cells 1e3").at("lifespan"), 1103);
}

TEST_F(Ash, HexagonalDominoesAreOneObject) {
  files.put("hex.rle", "x = 21, y = 2, rule = B2/S34H\n2o8bo8bo$10bo9bo!");
  EXPECT_EQ(stats_of("simdlife run hex.rle --until-settled").at("objects"),
            json::parse(R"({"xp2_3": 3})"));
}

TEST_F(Ash, DeathLeavesNoObjectAndABoardListsNone) {
  EXPECT_EQ(stats_of("echo '6bo$2o$bo3b3o!' | simdlife run - --until-settled").at("objects"),
            json::object());
  expect_said("died out at generation 130");

  const std::string run = "simdlife run r.rle --rule Life:T20 ";
  const json repeat = stats_of(run + "--until-repeat");
  const json settled = stats_of(run + "--until-settled");
  EXPECT_EQ(settled.at("lifespan"),
            repeat.at("generation").get<int>() - repeat.at("period").get<int>());
  EXPECT_TRUE(settled.at("objects").is_null());
}

TEST_F(Ash, FramesEndAtTheLifespan) {
  files.put("pre.rle", "3o$bo!");  // a traffic light from generation 9
  for (const std::string file : {"a.gif", "a.rle"}) {
    const std::string run = "simdlife run pre.rle -o " + file + " --populations a.csv ";
    EXPECT_EQ(stats_of(run + "--until-settled").at("objects"), json::parse(R"({"xp2_7": 4})"));
    const std::string found = files.get(file) + files.get("a.csv");
    output(run + "-g 9");
    EXPECT_EQ(found, files.get(file) + files.get("a.csv"));
  }
}

TEST_F(Ash, ABatchGivesEachBoardsLifespan) {
  output("simdlife soup --size 12x12 --count 8 -o boards.npy");
  output("simdlife soup --size 12x12 -o first.npy");
  const std::string flags = " --edge wrap --rule HighLife";
  const json all = stats_of("simdlife run boards.npy --until-settled -o ash.npy" + flags);
  const json& each = all.at("lifespans");
  ASSERT_EQ(each.size(), 8U);
  EXPECT_EQ(each[0], stats_of("simdlife run first.npy --until-settled" + flags).at("lifespan"));
  const int longest = *std::max_element(each.begin(), each.end());
  EXPECT_EQ(all.at("lifespan"), longest);
  output("simdlife run boards.npy -o later.npy -g " + std::to_string(longest) + flags);
  EXPECT_EQ(files.get("ash.npy"), files.get("later.npy"));

  const json cut =
      stats_of("simdlife run boards.npy --until-settled -g " + std::to_string(longest - 1) + flags);
  EXPECT_TRUE(cut.at("lifespan").is_null());
  for (std::size_t i = 0; i < each.size(); ++i) {
    EXPECT_EQ(cut.at("lifespans").at(i), each[i] == longest ? json() : each[i]);
  }
}

TEST_F(Ash, UntilRepeatPointsToUntilSettledOnThePlane) {
  stats_of("simdlife run r.rle --until-repeat -g 10");
  expect_said("--until-settled");
}

TEST_F(Ash, EachCommandOfACensusReproducesItsSoup) {
  for (const std::string rule : {"Life", "B36/S23"}) {
    const std::string command = "simdlife census --soups 12 --seed 5 --rule " + rule;
    const json census = json::parse(output(command + " --json"));
    const std::string text = output(command);
    EXPECT_EQ(census.at("soups"), 12);
    ASSERT_GT(census.at("objects").size(), 4U);
    for (const auto& item : census.at("details").items()) {
      const std::string soup = item.value().at("command");
      EXPECT_TRUE(stats_of(soup).at("objects").contains(item.key())) << soup;
      if (census.at("objects").at(item.key()) == 1) {
        EXPECT_NE(text.find(soup + '\n', text.find("Rare objects")), std::string::npos);
      }
    }
    const json& longest = census.at("longest").at(0);
    EXPECT_EQ(stats_of(longest.at("command")).at("lifespan"), longest.at("lifespan"));
  }
}

TEST_F(Ash, ACensusDependsOnItsSeedAndNotOnHowItRuns) {
  const std::string text = output("simdlife census --soups 64");
  EXPECT_EQ(text, output("simdlife census --soups 2^6 --seed 0 --threads 1 --backend scalar"));
  EXPECT_NE(text.find("glider, c/4 diagonal"), std::string::npos) << text;
  const std::string other = output("simdlife census --soups 64 --seed 1");
  EXPECT_NE(text.substr(text.find('\n')), other.substr(other.find('\n')));
}

TEST_F(Ash, ACensusNamesItsUnsettledSoups) {
  const json census = json::parse(output("simdlife census --soups 2 --rule B2/S --json"));
  EXPECT_EQ(census.at("unsettled"), 2);
  EXPECT_EQ(census.at("objects"), json::object());
  const std::string soup = census.at("unsettled_soups").at(1).at("command");
  EXPECT_NE(output("simdlife census --soups 2 --rule B2/S").find(soup), std::string::npos);
  ASSERT_EQ(shell(soup), 0);
  const json stats = json::parse(streams.get("out"));
  EXPECT_EQ(stats.at("lifespan"), nullptr);
  EXPECT_GT(stats.at("population"), 20'000);
}

TEST_F(Ash, AnApgcodeIsWrittenAndReadBack) {
  EXPECT_EQ(output("simdlife run glider.rle -g 7 --format apgcode"), "xq4_153\n");
  EXPECT_EQ(output("simdlife run board.json -g 0 --format apgcode"), "xq4_153\n");
  EXPECT_EQ(output("echo 'o!' | simdlife run - --format apgcode"), "xs0_0\n");
  EXPECT_EQ(output("echo '3o!' | simdlife run - --rule B36/S23 --format apgcode"),
            "xp2_7/b36s23\n");
  for (const std::string rule : {"tlife", "B/S23H", "B/S2V", "B/S"}) {
    output("echo '2o$2o!' | simdlife run - -o a.apgcode --rule " + rule);
    EXPECT_EQ(stats_of("simdlife run a.apgcode").at("rule"),
              stats_of("simdlife run r.rle --rule " + rule).at("rule"));
  }
  expect_failure("simdlife run r.rle -o r.apgcode", 2, "does not come round again");
  expect_failure("echo '2o70000b2o$2o70000b2o!' | simdlife run - -o r.apgcode", 2, "65,535");
  EXPECT_FALSE(std::filesystem::exists(files / "r.apgcode"));
}

TEST_F(Ash, BadFlagsAreRefusedByName) {
  const auto refused = [&](const std::string& arguments, const std::string& cause) {
    expect_failure("simdlife " + arguments, 2, cause);
  };
  refused("run r.rle --until-settled --until-repeat", "cannot go with --until-settled");
  refused("run board.json --until-settled --backend reference", "--backend reference");
  refused("census", "--soups is required");
  refused("census --soups 0", "--soups: expected");
  refused("census --soups 2^53", "at most 2^52");
  refused("census --soups 1 --rule Life:T20", "infinite plane");
  for (const std::string flag :
       {"--window 1,2,3", "--window 1,2,3,4,5", "--window 1,2,0,4", "--margin -1",
        "--live-colour 12345", "--dead-colour 0x1234", "--fps 0", "--fps 51", "--fps nan"}) {
    refused("run r.rle -o a.gif " + flag, flag.substr(0, flag.find(' ')) + ": expected");
  }
  for (const std::string flag :
       {"--window -4,-3,8,6", "--window -4,-3,8x6", "--margin 0", "--live-colour '#FC0'",
        "--dead-colour white", "--dead-colour 102030", "--fps 12.5"}) {
    output("simdlife run r.rle -o a.gif " + flag);
    refused("run r.rle " + flag, flag.substr(0, flag.find(' ')) + " needs a");
  }
  refused("run r.rle -o a.png --fps 10", "--fps needs a GIF");
}

}  // namespace
}  // namespace simdlife::test
