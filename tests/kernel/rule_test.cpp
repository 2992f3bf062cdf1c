#include <bit>
#include <bitset>
#include <map>
#include <type_traits>

#include "support/harness.hpp"

namespace simdlife::test {
namespace {

using Table = std::bitset<512>;

static_assert(std::is_trivially_copyable_v<Rule>);

template <class Lives>
Table table_where(Lives lives) {
  Table table;
  for (unsigned block = 0; block < 512; ++block) table[block] = lives(block);
  return table;
}

// The blocks that a picture of three rows gives when it is turned and mirrored.
Table images_of(std::string picture, bool alive) {
  Table table;
  for (int image = 0; image < 8; ++image) {
    std::size_t block = 0;
    for (const char c : picture) {
      if (c != ' ') block = 2 * block + (c == 'O' || (c == '-' && alive) ? 1 : 0);
    }
    table.set(block);
    const std::string before = picture;
    for (std::size_t y = 0; y < 3; ++y) {
      for (std::size_t x = 0; x < 3; ++x) {
        picture[4 * y + x] = image == 3 ? before[4 * y + 2 - x] : before[4 * (2 - x) + y];
      }
    }
  }
  return table;
}

const std::map<std::string, std::string>& hensel_pictures() {
  static const std::map<std::string, std::string> pictures{
      {"0", "... .-. ..."},  {"1c", "..O .-. ..."}, {"1e", ".O. .-. ..."}, {"2a", ".OO .-. ..."},
      {"2c", "..O .-. ..O"}, {"2e", ".O. .-O ..."}, {"2i", ".O. .-. .O."}, {"2k", ".O. .-. ..O"},
      {"2n", "..O .-. O.."}, {"3a", ".OO .-O ..."}, {"3c", "..O .-. O.O"}, {"3e", ".O. .-O .O."},
      {"3i", "OOO .-. ..."}, {"3j", ".OO O-. ..."}, {"3k", ".O. .-O O.."}, {"3n", ".OO .-. ..O"},
      {"3q", ".OO .-. O.."}, {"3r", ".OO .-. .O."}, {"3y", ".O. .-. O.O"}, {"4a", ".OO .-O ..O"},
      {"4c", "O.O .-. O.O"}, {"4e", ".O. O-O .O."}, {"4i", ".OO .-. .OO"}, {"4j", ".OO O-. .O."},
      {"4k", ".OO O-. ..O"}, {"4n", "OOO .-. ..O"}, {"4q", ".OO .-O O.."}, {"4r", ".OO .-O .O."},
      {"4t", "OOO .-. .O."}, {"4w", ".OO O-. O.."}, {"4y", ".OO .-. O.O"}, {"4z", ".OO .-. OO."},
      {"5a", "O.. O-. OOO"}, {"5c", "OO. O-O .O."}, {"5e", "O.O O-. O.O"}, {"5i", "... O-O OOO"},
      {"5j", "O.. .-O OOO"}, {"5k", "O.O O-. .OO"}, {"5n", "O.. O-O OO."}, {"5q", "O.. O-O .OO"},
      {"5r", "O.. O-O O.O"}, {"5y", "O.O O-O .O."}, {"6a", "O.. O-O OOO"}, {"6c", "OO. O-O OO."},
      {"6e", "O.O O-. OOO"}, {"6i", "O.O O-O O.O"}, {"6k", "O.O O-O OO."}, {"6n", "OO. O-O .OO"},
      {"7c", "OO. O-O OOO"}, {"7e", "O.O O-O OOO"}, {"8", "OOO O-O OOO"},
  };
  return pictures;
}

constexpr std::string_view conway_map =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

TEST(Rule, ReadsEverySpelling) {
  for (const char* text : {"B3/S23", "b3s23", "S23/B3", "s32b3", "23/3", " B 3 / S 2 3 ", "Life",
                           "B3/23", "3/S23", "23/B3", "23b3", "B3_S23", "Conway's Life"}) {
    EXPECT_EQ(Rule::parse(text), Rule()) << text;
  }
  for (const char* text : {"B2/S", "/2", "b2s", "B2", "SEEDS"}) {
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

TEST(Rule, EachHenselClassIsItsPicture) {
  ASSERT_EQ(hensel_pictures().size(), 51U);
  Table covered;
  for (const auto& [name, picture] : hensel_pictures()) {
    const Table births = images_of(picture, false);
    const Table survivals = images_of(picture, true);
    EXPECT_EQ(Rule::parse("B" + name + "/S").table(), births) << name;
    EXPECT_EQ(Rule::parse("B/S" + name).table(), survivals) << name;
    EXPECT_EQ(Rule::from_table(births).to_string(), "B" + name + "/S");
    if (name.size() == 2) {
      const Table all = Rule(1U << (name[0] - '0'), 0).table();
      EXPECT_EQ(Rule::parse(std::string{'B', name[0], '-', name[1]}).table(), all & ~births)
          << name;
    }
    EXPECT_TRUE((covered & births).none()) << name;
    covered |= births | survivals;
  }
  EXPECT_TRUE(covered.all());
}

TEST(Rule, SuffixesChooseTheNeighbours) {
  const auto two_of = [](unsigned cells) {
    return table_where([=](unsigned block) { return std::popcount(block & cells) == 2; });
  };
  EXPECT_EQ(Rule::parse("B2/S2V").table(), two_of(128 + 32 + 8 + 2));
  EXPECT_EQ(Rule::parse("B2/S2H").table(), two_of(256 + 128 + 32 + 8 + 2 + 1));
}

TEST(Rule, AMapListsTheTableFromItsFirstEntry) {
  EXPECT_EQ(Rule::parse("MAPQ" + std::string(84, 'A') + "g").table(), Table().set(1).set(510));
  const Table north = table_where([](unsigned block) { return (block & 128) != 0; });
  EXPECT_EQ(Rule::parse("MAPAAD//w").table(), north);
  EXPECT_EQ(Rule::parse("MAPVVVVVVVVVVVVVVVVVVVVVQ==").table(), north);  // As bgolly runs it.
}

TEST(Rule, WritesTheCanonicalForm) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"tlife", "B3/S2-i34q"},
      {"Just Friends", "B2-a/S12"},
      {"b3s4Q32-I", "B3/S2-i34q"},
      {"12/2cekin", "B2-a/S12"},
      {"B2cek3i_S12cei", "B2cek3i/S12cei"},
      {"B2k2a/S2-c2-a", "B2ak/S2-ac"},
      {"B1-c2-ace/S", "B1e2ikn/S"},
      {"B4-aceijk/S4aceijknq", "B4nqrtwyz/S4-rtwyz"},
      {"B2-aceikn3/S", "B3/S"},
      {"34/2h", "B2/S34H"},
      {"b31s210v", "B13/S012V"},
      {"B01c2cn3c4c/S", "B0/SV"},
      {"B/S0123456H", "B/S012345678"},
      {" mapVVVVVVVVVVVVVVVVVVVVVQ== ", "MAPAAD//w"}};
  for (const auto& [text, canonical] : cases) EXPECT_EQ(Rule::parse(text).to_string(), canonical);
}

TEST(Rule, ReadsEveryTableThatItWrites) {
  std::mt19937_64 random(0);
  const auto coin = [&](unsigned /*block*/) { return random() % 2 == 0; };
  for (int i = 0; i < 100; ++i) {
    const Table any = table_where(coin);
    for (const auto& [cells, length] : {std::pair{0777U, 89U}, {0673U, 25U}, {0272U, 9U}}) {
      const unsigned seen = cells;
      const Rule rule = Rule::from_table(table_where([&](unsigned b) { return any[b & seen]; }));
      ASSERT_EQ(rule.to_string().size(), length);
      ASSERT_EQ(Rule::parse(rule.to_string()), rule);
    }
    Table isotropic;
    for (const auto& [name, picture] : hensel_pictures()) {
      for (const bool alive : {false, true}) {
        if (coin(0)) isotropic |= images_of(picture, alive);
      }
    }
    const std::string text = Rule::from_table(isotropic).to_string();
    ASSERT_TRUE(text.starts_with('B')) << text;
    ASSERT_EQ(Rule::parse(text).table(), isotropic) << text;
  }
}

TEST(Rule, KnowsGollysNames) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"3-4 Life", "B34/S34"},
      {"AntiLife", "B0123478/S01234678"},
      {"Day and Night", "B3678/S34678"},
      {"Diamoeba", "B35678/S5678"},
      {"Fredkin", "B1357/S02468"},
      {"HighLife", "B36/S23"},
      {"Life without Death", "B3/S012345678"},
      {"LongLife", "B345/S5"},
      {"Morley", "B368/S245"},
      {"Persian Rug", "B234/S"},
      {"Plow World", "B378/S012345678"},
      {"Replicator", "B1357/S1357"},
      {"Seeds", "B2/S"},
      {"Serviettes", "B234/S"}};
  for (const auto& [name, counts] : cases) EXPECT_EQ(Rule::parse(name).to_string(), counts);
}

TEST(Rule, GenerationsOfTwoStatesHasNoDyingState) {
  for (const char* text : {"23/3/2", "B3/S23/C2", "b3/s23/G2", "g2b3s23", " 23 / 3 / 2 "}) {
    EXPECT_EQ(Rule::parse(text), Rule()) << text;
  }
  EXPECT_EQ(Rule::parse("34/2/2H"), Rule::parse("B2/S34H"));
  EXPECT_EQ(Rule::parse("12/2-a/2"), Rule::parse("B2-a/S12"));
}

TEST(Rule, SeesThroughADisguise) {
  for (const Rule& rule : {Rule::parse(conway_map), Rule::parse("B3aceijknqry/S2aceikn3"),
                           Rule::from_table(Rule().table())}) {
    EXPECT_TRUE(rule.is_life_like());
    EXPECT_EQ(rule, Rule());
    EXPECT_EQ(rule.to_string(), "B3/S23");
  }
}

TEST(Rule, MasksHoldTheCountsThatAlwaysGiveLife) {
  const Rule tlife = Rule::parse("tlife");
  EXPECT_FALSE(tlife.is_life_like());
  EXPECT_EQ(tlife.birth(), 1U << 3);
  EXPECT_EQ(tlife.survival(), 1U << 3);
  EXPECT_NE(tlife, Rule::parse("B3/S3"));
  EXPECT_NE(tlife, Rule::parse("B3/S2-i3"));
  EXPECT_EQ(Rule::parse("B0/S34V").birth(), 1U);
  EXPECT_EQ(Rule::parse("B0/S34V").survival(), 0b110000000U);
}

TEST(Rule, NamesWhatItRefuses) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"", "empty"},
      {"B39/S23", "at most 8"},
      {"B3/B3", "one birth part"},
      {"23", "one birth part"},
      {"B3/S23:T10,10", "suffix"},
      {"23/3/", "number of states"},
      {"345/2/257", "2 to 256 states"},
      {"g1b2s", "2 to 256 states"},
      {"R501,C2,S1,B1", "from 1 to 500"},
      {"R2,C2,S25,B1", "at most 24"},
      {"R2,C2,S3-2,B1", "start with its lowest"},
      {"R2,C2,S1,B1,N+", "the cross neighbourhood"},
      {"R500,C2,S1,3,5,7,9,11,13,B1,3,5,7,9,11", "12 intervals"},
      {"B2o/S2m34H", "hexagonal rule with letters"},
      {"B2a/S013V", "von Neumann rule with letters"},
      {"B7/S34H", "at most 6"},
      {"B2/S5V", "at most 4"},
      {"B2z/S", "only the letters aceikn"},
      {"B3/S8c", "no letters"},
      {"B3/Sa", "must follow a number"},
      {"B2a2-c/S", "twice"},
      {"MAP", "6, 22 or 86"},
      {"MAPAAD/?w", "base64"},
      {"B4/S345L", "triangular"},
      {"W30", "Wolfram"},
      {"Banks-I", "rule tables"},
      {"R5,C0,M1,S34..58", "Larger than Life"},
      {"WireWorld", "rule tables"}};
  for (const auto& bad : cases) {
    EXPECT_TRUE(mentions(message_of([&] { (void)Rule::parse(bad.first); }), bad.second));
  }
  EXPECT_THROW(Rule(512, 0), std::invalid_argument);
}

}  // namespace
}  // namespace simdlife::test
