#include "support/harness.hpp"

namespace simdlife::test {
namespace {

TEST(Rule, ReadsEverySpelling) {
  for (const char* text : {"B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", " B 3 / S 2 3 ", "Life",
                           "B3/23", "Conway's Life"}) {
    EXPECT_EQ(Rule::parse(text), Rule()) << text;
  }
  for (const char* text : {"B2/S", "/2", "b2s", "SEEDS"}) {
    EXPECT_EQ(Rule::parse(text), Rule(0b100, 0)) << text;
  }
  EXPECT_EQ(Rule::parse("HighLife").to_string(), "B36/S23");
  EXPECT_EQ(Rule::parse("DayAndNight").to_string(), "B3678/S34678");
}

TEST(Rule, ReadsWhatItWrites) {
  std::mt19937_64 random(0);
  for (int i = 0; i < 500; ++i) {
    const Rule rule = random_rule(random);
    ASSERT_EQ(Rule::parse(rule.to_string()), rule);
  }
}

TEST(Rule, NamesWhatItRefuses) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "empty"},
      {"B39/S23", "at most 8"},
      {"B3/B3", "one birth part"},
      {"23", "one birth part"},
      {"B3/S23:T10,10", "suffix"},
      {"345/2/4", "Generations"},
      {"B2/S/C3", "Generations"},
      {"B2-a/S12", "non-totalistic"},
      {"B2/S34H", "hexagonal"},
      {"B2/S013V", "von Neumann"},
      {"R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"},
      {"WireWorld", "rule tables"}};
  for (const auto& bad : cases) {
    EXPECT_TRUE(mentions(message_of([&] { (void)Rule::parse(bad.first); }), bad.second));
  }
  EXPECT_THROW(Rule(512, 0), std::invalid_argument);
}

}  // namespace
}  // namespace simdlife::test
