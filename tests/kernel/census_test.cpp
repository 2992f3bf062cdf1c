#include <algorithm>
#include <cmath>
#include <map>

#include "plane/nursery.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

std::string summary_of(const Census& result) {
  std::string text = std::to_string(result.soups) + " " + std::to_string(result.unsettled);
  for (const auto& [object, count, seed] : result.objects)
    text += " " + object.code + ":" + std::to_string(count) + ":" + std::to_string(seed);
  for (const auto& [seed, lifespan] : result.longest)
    text += " " + std::to_string(seed) + ":" + std::to_string(lifespan);
  return text;
}

Plane planted(std::string_view symmetry, std::uint64_t seed) {
  Plane plane;
  plane.paste(symmetric_soup(symmetry, seed));
  return plane;
}

Plane plane_in(detail::Nursery& nursery) {
  Plane plane;
  plane.paste(nursery.runs());
  return plane;
}

TEST(Nursery, GivesEachSoupsCellsAtEveryLook) {
  for (const char* rule : {"B3/S235", "B3/S234", "B35/S23", "B3/S2-i34q", "B03/S23"})
    EXPECT_FALSE(detail::Nursery({.rule = Rule::parse(rule)}).takes_the_rule()) << rule;
  for (const char* rule : {"B3/S23", "B36/S23", "B368/S238"}) {
    const Options options{.rule = Rule::parse(rule), .memory_limit = 1 << 30};
    detail::Nursery nursery(options);
    ASSERT_TRUE(nursery.takes_the_rule());
    std::vector<Plane> alone;
    std::size_t gliders = 0;
    const std::size_t soups = rule == std::string_view("B3/S23") ? effort(200, 20) : 20;
    while (alone.size() < soups || !nursery.empty()) {
      if (alone.size() < soups && !nursery.full()) {
        nursery.plant(alone.size(), symmetric_soup("C1", alone.size()), {});
        alone.push_back(planted("C1", alone.size()));
      }
      nursery.grow([&](detail::Nursery::Soup& soup) {
        Plane& plane = alone[soup.seed];
        evolve(plane, soup.age - plane.generation(), options);
        EXPECT_EQ(soup.cells, population(plane));
        gliders += nursery.gliders_taken_off();
        EXPECT_TRUE(plane_in(nursery) == plane) << rule << ", " << soup.seed << " at " << soup.age;
        return soup.steady_looks > 3 || soup.cells > 1000 || soup.age > 2000 || HasFailure();
      });
    }
    EXPECT_GT(gliders, 0U) << rule;
  }
}

// The ship is behind the glider's back, and catches it up from the side.
TEST(Nursery, KeepsAGliderThatWillBeHit) {
  const Board glider = drawn({".O.", "..O", "OOO"});
  const Board ship = drawn({"O..O.", "....O", "O...O", ".OOOO"});
  std::size_t hits = 0;
  for (std::int64_t x = 90; x < 110; x += 3) {
    Plane plane;
    plane.paste(glider, {x, 0});
    plane.paste(ship, {0, 100});
    detail::Nursery nursery({.memory_limit = 1 << 30});
    nursery.plant(0, plane.window({0, 0, 256, 256}), {});
    while (!nursery.empty()) {
      nursery.grow([&](detail::Nursery::Soup& soup) {
        evolve(plane, soup.age - plane.generation());
        EXPECT_TRUE(plane_in(nursery) == plane) << x << " at " << soup.age;
        return soup.age > 600;
      });
    }
    hits += population(plane) != 5 + 9 ? 1 : 0;
  }
  EXPECT_GT(hits, 0U);
}

TEST(Census, IsWhatItsSoupsGiveOneByOne) {
  const Census result = census(effort(300, 20));
  std::map<std::string, std::uint64_t> counts;
  std::vector<std::int64_t> lives;
  for (std::uint64_t seed = 0; seed < result.soups; ++seed) {
    Plane plane = planted("C1", seed);
    lives.push_back(evolve_until_settled(plane, Census::most_generations).value_or(-1));
    for (const Object& object : objects(plane).value_or(std::vector{Object{"none"}})) {
      const auto entry = std::ranges::find(result.objects, object.code,
                                           [](const auto& own) { return own.object.code; });
      ASSERT_NE(entry, result.objects.end()) << object.code;
      EXPECT_TRUE(counts[object.code]++ != 0 || entry->seed == seed) << object.code;
    }
  }
  for (const Census::Entry& entry : result.objects)
    EXPECT_EQ(entry.count, counts[entry.object.code]);
  ASSERT_EQ(result.longest.size(), 10U);
  for (const auto& [seed, lifespan] : result.longest) {
    EXPECT_EQ(lifespan, std::ranges::max(lives));
    EXPECT_EQ(std::exchange(lives[seed], 0), lifespan);
  }
}

TEST(CensusThreads, AndBackEndsChangeNothing) {
  const std::uint64_t soups = effort(400, 64);
  const std::string expected = summary_of(census(soups, 7));
  EXPECT_NE(expected, summary_of(census(soups, 8)));
  for (const Backend backend : supported_backends())
    EXPECT_EQ(summary_of(census(soups, 7, {.backend = backend, .threads = 3})), expected);
  const Census cut =
      census(1'000'000, 7, {.threads = 2, .on_progress = [](double done) { return done < 5e-5; }});
  EXPECT_TRUE(cut.soups >= 50 && cut.soups < 100'000);
  EXPECT_EQ(summary_of(cut), summary_of(census(cut.soups, 7)));
}

TEST(Census, GivesUpOnASoupThatStartsAboveTheLimit) {
  EXPECT_EQ(census(50, 0, {}, {.most_cells = 90}).unsettled, 50U);
}

TEST(Census, CountsWhatExplodesAsUnsettled) {
  const Census result = census(3, 0, {.rule = Rule::parse("B2/S")});
  ASSERT_EQ(result.given_up.size(), 3U);
  EXPECT_EQ(result.given_up[2].seed, 2U);
  EXPECT_TRUE(result.unsettled == 3 && result.objects.empty());
}

// The shares are those of Catagolue's census of B3/S23. Objects come in clumps, as a traffic light
// is four blinkers, so the error is taken as twice that of independent ones.
TEST(Census, HasCataloguesFrequencies) {
  const std::vector<std::pair<std::string, double>> shares{
      {"xs4_33", 30.887},  {"xp2_7", 28.685},  {"xs6_696", 16.368}, {"xq4_153", 8.791},
      {"xs7_2596", 4.829}, {"xs5_253", 4.457}, {"xs6_356", 3.076},  {"xs4_252", 0.972},
      {"xs8_6996", 0.946}, {"xs7_25ac", 0.313}};
  const Census result = census(effort(100'000, 100), 1, {.threads = 2});
  std::map<std::string, double> counts;
  double total = 0;
  for (const Census::Entry& entry : result.objects)
    total += counts[entry.object.code] = static_cast<double>(entry.count);
  for (const auto& [code, percent] : shares) {
    const double share = percent / 100;
    EXPECT_NEAR(counts[code] / total, share, 3 * 2 * std::sqrt(share * (1 - share) / total))
        << code;
  }
}

}  // namespace
}  // namespace simdlife::test
