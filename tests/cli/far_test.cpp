// Very long runs, and the macrocell files that hold their results.
#include <string>
#include <utility>

#include <nlohmann/json.hpp>

#include "command.hpp"

namespace simdlife::test {
namespace {

class Far : public Command {
 protected:
  nlohmann::json stats(const std::string& arguments) {
    return nlohmann::json::parse(output("simdlife run --stats " + arguments));
  }
};

TEST_F(Far, CountsAreExact) {
  files.put("block.rle", "2o$2o!");
  for (const auto& [text, count] : {std::pair<std::string, std::int64_t>{"1e12", 1'000'000'000'000},
                                    {"2.50E+1", 25},
                                    {"10.0e0", 10},
                                    {"0e99999999999", 0},
                                    {"9007199254740993e0", 9'007'199'254'740'993},
                                    {"2^40", 1'099'511'627'776},
                                    {"3^39", 4'052'555'153'018'976'267},
                                    {"2^63-1", 9'223'372'036'854'775'807}}) {
    EXPECT_EQ(stats("block.rle -g " + text).at("generation").get<std::int64_t>(), count) << text;
  }
  for (const std::string text : {"1e19", "2^63", "2^64", "2^99999999999", "1.25e1", "1e-1", "-1e3",
                                 "e3", "1e", "2^", "^2", "2^-1", "2^2-5", ".e1", "1.2.3e5"}) {
    expect_failure("simdlife run block.rle -g " + text, 2, "2^63 - 1");
  }
}

TEST_F(Far, StatsNameTheAlgorithm) {
  EXPECT_EQ(stats("glider.rle --algorithm tiles").at("algorithm"), "tiles");
  EXPECT_EQ(stats("glider.rle --algorithm HashLife").at("algorithm"), "hashlife");
  expect_failure("simdlife run glider.rle --algorithm quick", 2, "automatic, tiles, hashlife");
  const auto torus = stats("glider.rle --rule Life:T8,8 -g 1e18");
  EXPECT_TRUE(torus.at("algorithm").is_null());
  EXPECT_EQ(torus.at("skipped").get<std::int64_t>() % 32, 0);
  EXPECT_FALSE(stats("board.json -g 1000").contains("skipped"));
}

TEST_F(Far, AGunGoesOnFromItsMacrocell) {
  const auto whole = stats("'" GUN "' -g 3e12");
  EXPECT_EQ(whole.at("population"), 500'000'000'036);  // a glider every 30 generations
  EXPECT_EQ(whole.at("algorithm"), "hashlife");
  output("simdlife run '" GUN "' -g 1e12 -o gun.mc.gz && gzip -t gun.mc.gz");
  const auto rest = stats("gun.mc.gz -g 2e12 -o gun.png");
  for (const char* key : {"generation", "population", "bounding_box"}) {
    EXPECT_EQ(rest.at(key), whole.at(key));
  }
  EXPECT_EQ(output("simdlife run '" GUN "' -g 6e11 --every 3e11 --populations - -o gun.gif"),
            "generation,population\n0,36\n300000000000,50000000036\n600000000000,100000000036\n");
}

TEST_F(Far, AMacrocellIsWrittenAsRleUnlessAskedFor) {
  EXPECT_EQ(output("simdlife run glider.rle --format mc | simdlife run - -g 3"),
            output("simdlife run glider.rle -g 4"));
  output("simdlife run glider.rle -o a.mc && simdlife run a.mc -g 3 -o plain");
  EXPECT_EQ(files.get("plain"), output("simdlife run glider.rle -g 4"));
}

TEST_F(Far, APopulationMayPass64Bits) {
  std::string blocks = "[M2]\n**$**$\n";
  for (int level = 4; level <= 43; ++level) {
    blocks += std::to_string(level);
    for (int i = 0; i < 4; ++i) blocks += " " + std::to_string(level - 3);
    blocks += '\n';
  }
  files.put("blocks.mc", blocks);
  const std::string count = "4835703278458516698824704";  // 2^82
  EXPECT_NE(output("simdlife run blocks.mc --stats").find("\"population\": " + count + ","),
            std::string::npos);
  EXPECT_EQ(output("simdlife run blocks.mc --populations -"),
            "generation,population\n0," + count + "\n1," + count + "\n");
}

TEST_F(Far, ALongRunThatFitsNoFormatIsKept) {
  expect_failure("export TMPDIR=.; simdlife run '" GUN "' -g 3e12 -o a.rle", 2, "format mc");
  // The pipe is full until the command reads it, so the wait begins after the command has.
  expect_failure("mkdir kept; export TMPDIR=kept; (yes '' | head -n 1000000; sleep 2; cat '" GUN
                 "') | simdlife run - --input-format rle -g 3e12",
                 2, "is kept in kept/simdlife-");
  EXPECT_EQ(stats("kept/*.mc -g 0").at("population"), 500'000'000'036);
}

}  // namespace
}  // namespace simdlife::test
