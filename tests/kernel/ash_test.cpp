// Settling on the plane, and objects.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>

#include "support/harness.hpp"

namespace simdlife::test {
namespace {

using Codes = std::map<std::string, int>;

Plane placed(std::initializer_list<std::string_view> rows, Point at = {}, Plane plane = {}) {
  plane.paste(drawn(rows), at);
  return plane;
}

Plane with_cells(std::span<const Point> cells, Point shift = {}, Plane plane = {}) {
  for (const Point cell : cells) plane.set({cell.x + shift.x, cell.y + shift.y});
  return plane;
}

Plane census_soup(std::uint64_t seed) {
  Board soup(16, 16);
  fill_random(soup, 0.5, seed);
  Plane plane;
  plane.paste(soup);
  return plane;
}

std::vector<Object> ash_of(const Plane& plane, const Options& options = {}) {
  return objects(plane, options).value_or(std::vector{Object{"none"}});
}

Codes codes_in(const Plane& plane) {
  Codes codes;
  for (const Object& object : ash_of(plane))
    ++codes[object.name.empty() ? object.code : object.name];
  return codes;
}

std::optional<std::int64_t> lifespan_of(Plane plane, std::int64_t most = 100'000) {
  const std::optional<std::int64_t> lifespan = evolve_until_settled(plane, most);
  EXPECT_EQ(plane.generation(), lifespan.value_or(most));
  return lifespan;
}

const Plane r_pentomino = placed({".OO", "OO.", ".O."});

TEST(Settling, GivesThePublishedLifespans) {
  EXPECT_EQ(lifespan_of(r_pentomino), 1103);
  EXPECT_EQ(lifespan_of(placed({".O.....", "...O...", "OO..OOO"})), 5206);
  EXPECT_EQ(lifespan_of(placed({"O...OOO", "OOO..O.", ".O....."})), 17331);
  EXPECT_EQ(lifespan_of(placed({"......O.", "OO......", ".O...OOO"})), 130);
  const Plane lidka = placed({"........O", "......O.O", ".....OO.O", ".........", "....OOO.."},
                             {0, 10}, placed({".O.", "O.O", ".O."}));
  EXPECT_EQ(population(lidka), 13U);
  EXPECT_EQ(lifespan_of(lidka), 29055);
}

TEST(Settling, IsFoundAtTheLimitAndNotBefore) {
  EXPECT_EQ(lifespan_of(r_pentomino, 1103), 1103);
  EXPECT_EQ(lifespan_of(r_pentomino, 1102), std::nullopt);
  EXPECT_EQ(lifespan_of(r_pentomino, INT64_MAX), 1103);
  EXPECT_EQ(lifespan_of(Plane(), 0), 0);
  EXPECT_THROW(lifespan_of(Plane(), -1), std::invalid_argument);
}

TEST(Settling, WaitsForAShipThatWillHitSomething) {
  const auto target = [](std::int64_t far) {
    return placed({"OO", "OO"}, {far, far}, placed({".O.", "..O", "OOO"}));
  };
  const std::int64_t near = lifespan_of(target(20)).value_or(0);
  EXPECT_GT(near, 60);
  EXPECT_EQ(lifespan_of(target(1'000'020), 10'000), std::nullopt);
  EXPECT_EQ(lifespan_of(target(1'000'020), 10'000'000), near + 4'000'000);
  EXPECT_EQ(lifespan_of(target(-1'000'020), 10), 0);
  EXPECT_EQ(codes_in(target(1'000'020)), (Codes{{"none", 1}}));
}

// Some lanes hit the block, some graze it, and some pass.
TEST(Settling, AShipThatPassesDoesNotCountAndOneThatTouchesDoes) {
  int passes = 0;
  for (std::int64_t lane = 0; lane < 12; ++lane) {
    const Plane block = placed({"OO", "OO"}, {50 + lane, 50});
    const Plane both = placed({".O.", "..O", "OOO"}, {}, block);
    Plane later = both;
    evolve(later, 400);
    const bool passed = later == placed({".O.", "..O", "OOO"}, {100, 100}, block);
    EXPECT_EQ(lifespan_of(both, 0) == 0, passed) << lane;
    passes += passed ? 1 : 0;
  }
  EXPECT_TRUE(passes > 2 && passes < 10);
}

TEST(Settling, AGunNeverDoesUnlessItsGlidersAreEaten) {
  const Plane gun =
      placed({"........................O...........", "......................O.O...........",
              "............OO......OO............OO", "...........O...O....OO............OO",
              "OO........O.....O...OO..............", "OO........O...O.OO....O.O...........",
              "..........O.....O.......O...........", "...........O...O....................",
              "............OO......................"});
  EXPECT_EQ(lifespan_of(gun, 5000), std::nullopt);
  EXPECT_EQ(lifespan_of(gun, 1'000'000'000'000), std::nullopt);
  int eaten = 0;
  for (std::int64_t lane = 0; lane < 2; ++lane) {
    Plane fed = placed({"OO..", "O.O.", "..O.", "..OO"}, {63 + lane, 50}, gun);
    if (evolve_until_settled(fed, 400)) eaten += ash_of(fed)[0].period == 30 ? 1 : 0;
  }
  EXPECT_EQ(eaten, 1);
}

TEST(Settling, ProgressCanStopIt) {
  Plane plane = r_pentomino;
  EXPECT_EQ(
      evolve_until_settled(plane, 2000, {.on_progress = [](double done) { return done < 0.2; }}),
      std::nullopt);
  EXPECT_TRUE(plane.generation() >= 400 && plane.generation() < 500);
  EXPECT_EQ(evolve_until_settled(plane, 2000).has_value() ? plane.generation() : 0, 1103);
}

TEST(Objects, OfTheRPentomino) {
  Plane plane = r_pentomino;
  evolve(plane, 1102);
  EXPECT_FALSE(objects(plane));
  evolve(plane, 1);
  EXPECT_EQ(codes_in(plane), (Codes{{"block", 8},
                                    {"glider", 6},
                                    {"beehive", 4},
                                    {"blinker", 4},
                                    {"boat", 1},
                                    {"loaf", 1},
                                    {"ship", 1}}));
}

TEST(Objects, StandApartIfTheyCan) {
  EXPECT_EQ(codes_in(placed({"OO.OO", "OO.OO"})), (Codes{{"block", 2}}));
  EXPECT_EQ(identify(placed({"OO.OO", "OO.OO"})).value_or(Object{}).code, "xs8_rr");
  EXPECT_EQ(codes_in(placed({"OO..", "O..O", "..OO"})), (Codes{{"aircraft carrier", 1}}));
  EXPECT_EQ(codes_in(placed({"OO..", "O...", "...O", "..OO"})), (Codes{{"beacon", 1}}));
  EXPECT_EQ(codes_in(placed({"O..O", "OOOO", "....", "OOOO", "O..O"})), (Codes{{"xs12_raar", 1}}));
  for (const auto& [length, codes] : std::map<std::int64_t, Codes>{
           {5, {{"blinker", 4}}}, {7, {{"beehive", 4}}}, {10, {{"pentadecathlon", 1}}}}) {
    Plane row;
    row.paste(simdlife::Run{0, 0, length});
    evolve(row, 20);
    for (int phase = 0; phase < 15; ++phase, evolve(row, 1))
      EXPECT_EQ(codes_in(row), codes) << phase;
  }
  Plane pulsar = placed({"OOOOO.OOOOO"});
  evolve(pulsar, 60);
  EXPECT_EQ(codes_in(pulsar), (Codes{{"pulsar", 1}}));
  EXPECT_FALSE(identify(r_pentomino) || identify(Plane()));
}

TEST(Objects, HaveSpeeds) {
  const Object ship = identify(placed({".O..O", "O....", "O...O", "OOOO."})).value_or(Object{});
  EXPECT_EQ(ship.name + ", " + ship.speed(), "lightweight spaceship, c/2 orthogonal");
  EXPECT_EQ((Object{.period = 4, .dx = 1, .dy = -1}.speed()), "c/4 diagonal");
  EXPECT_EQ((Object{.period = 5, .dy = 2}.speed()), "2c/5 orthogonal");
  EXPECT_EQ((Object{.period = 6, .dx = -1, .dy = 2}.speed()), "(2,1)c/6 oblique");
  EXPECT_EQ((Object{.period = 1, .dx = 1}.speed() + Object{}.speed()), "c orthogonal");
}

// Each object runs alone as it claims, and together they are the ash, now and later. One generation
// earlier they are not, so the lifespan is the least.
testing::AssertionResult ash_adds_up(Plane ash, const Options& options) {
  Plane sum;
  Plane later;
  std::uint64_t cells = 0;
  for (const Object& object : ash_of(ash, options)) {
    Plane alone = with_cells(object.cells);
    alone.set_generation(ash.generation());
    Plane moved = alone;
    evolve(moved, object.period, options);
    const std::string kind = object.dx != 0 || object.dy != 0 ? "xq"
                             : object.period > 1              ? "xp"
                                                              : "xs";
    const std::int64_t number = kind == "xs" ? std::ssize(object.cells) : object.period;
    if (moved != with_cells(object.cells, {object.dx, object.dy}) ||
        !object.code.starts_with(kind + std::to_string(number) + "_"))
      return testing::AssertionFailure() << object.code << " is not as it claims";
    sum = with_cells(object.cells, {}, std::move(sum));
    cells += object.cells.size();
    evolve(alone, 301, options);
    alone.for_each_run([&](simdlife::Run run) { later.paste(run); });
  }
  if (sum != ash || cells != population(ash))
    return testing::AssertionFailure() << "the objects are not the ash";
  evolve(ash, 301, options);
  return later == ash ? testing::AssertionSuccess()
                      : testing::AssertionFailure() << "they meet again";
}

TEST(Objects, OfSoupsAreAsTheyClaimAndMakeUpTheWhole) {
  for (std::uint64_t seed = 0; seed < effort(10'000, 30); ++seed) {
    Plane plane = census_soup(seed);
    ASSERT_TRUE(evolve_until_settled(plane, 100'000)) << seed;
    ASSERT_TRUE(ash_adds_up(plane, {})) << seed;
    if (seed % 32 != 0) continue;
    Plane before = census_soup(seed);
    evolve(before, plane.generation() - 1);
    ASSERT_FALSE(objects(before)) << seed;
  }
}

TEST(Objects, UnderOtherRulesToo) {
  for (const char* name : {"B36/S125", "B3/S2-i34q", "B2/S34H", "B3/S12V", "B3678/S34678",
                           "B017/S01", "B0123478/S01234678"}) {
    const Options options{.rule = Rule::parse(name)};
    std::size_t settled = 0;
    for (std::uint64_t seed = 0; seed < effort(30, 3); ++seed) {
      Plane plane = census_soup(seed);
      plane.set_generation(static_cast<std::int64_t>(seed));
      if (!evolve_until_settled(plane, 500, options)) continue;
      ++settled;
      ASSERT_TRUE(ash_adds_up(plane, options)) << name << ", " << seed;
    }
    EXPECT_GT(settled, 0U) << name;
  }
}

const Options hexagonal{.rule = Rule::parse("B2/S34H")};

TEST(Objects, UnderAHexagonalRuleHaveOneCodeInTwelveOrientations) {
  for (const Plane& domino : {placed({"OO"}), placed({"O", "O"}), placed({"O.", ".O"})})
    EXPECT_EQ(identify(domino, hexagonal).value_or(Object{}).code, "xp2_3");
  std::set<std::string> codes;
  for (std::uint64_t seed = 0; seed < effort(100, 20); ++seed) {
    Plane plane = census_soup(seed);
    ASSERT_TRUE(evolve_until_settled(plane, 5000, hexagonal));
    for (Object object : ash_of(plane, hexagonal)) {
      codes.insert(object.code);
      for (int way = 0; way < 12; ++way) {
        for (Point& cell : object.cells)
          cell = way == 6 ? Point{cell.y, cell.x} : Point{cell.x - cell.y, cell.x};
        ASSERT_EQ(identify(with_cells(object.cells), hexagonal).value_or(Object{}).code,
                  object.code);
      }
    }
  }
  EXPECT_GT(codes.size(), 2U);
  for (const Census::Entry& entry : census(effort(100, 20), 0, hexagonal).objects)
    EXPECT_EQ(codes.erase(entry.object.code), 1U) << entry.object.code;
}

TEST(Objects, AreSplitByTheRulesNeighbourhood) {
  const auto count = [](const Plane& plane, const char* rule) {
    return objects(plane, {.rule = Rule::parse(rule)}).value_or(std::vector<Object>{}).size();
  };
  EXPECT_EQ(count(placed({".O", "O."}), "B/S01H"), 2U);
  EXPECT_EQ(count(placed({"O.", ".O"}), "B/S01H"), 1U);
  EXPECT_EQ(count(placed({"O.", ".O"}), "B/S01V"), 2U);
  EXPECT_EQ(count(placed({".O", "O."}), "B/S01"), 1U);
}

TEST(Settling, StopsAtALimitOnCells) {
  const Options exploding{.rule = Rule::parse("B2/S")};
  Plane plane = census_soup(0);
  EXPECT_THROW(evolve_until_settled(plane, 100'000, exploding, 1000), TooManyCells);
  EXPECT_TRUE(population(plane) > 1000 && plane.generation() < 200);
  EXPECT_EQ(evolve_until_settled(plane, 100, exploding), std::nullopt);
  EXPECT_THROW(evolve_until_settled(plane, 5000, exploding), TooManyCells);
  EXPECT_TRUE(population(plane) > 250'000 && population(plane) < 1'000'000);

  plane = r_pentomino;
  try {
    evolve_until_settled(plane, 2000, {}, 100);
    ADD_FAILURE();
  } catch (const TooManyCells& error) {
    EXPECT_EQ(error.limit(), 100U);
  }
  EXPECT_EQ(evolve_until_settled(plane, 2000, {}, 400).has_value() ? plane.generation() : 0, 1103);
}

// A crowd is looked up by lanes. Any one pair in it must be found, whichever way they fly.
TEST(Settling, FindsOneCollisionInACrowd) {
  const std::vector<Plane> ships{
      placed({".O.", "..O", "OOO"}), placed({"OOO", "O..", ".O."}), placed({"OOO", "..O", ".O."}),
      placed({".O..O", "O....", "O...O", "OOOO."}), placed({"OO", "OO"})};
  std::vector<Object> kinds;
  kinds.reserve(ships.size());
  for (const Plane& ship : ships) kinds.push_back(identify(ship).value_or(Object{}));
  for (std::size_t a = 0; a < kinds.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      const Point closing{kinds[a].dx - kinds[b].dx, kinds[a].dy - kinds[b].dy};
      const auto at = [&](std::int64_t lane, std::int64_t along) {
        return Point{closing.x * along + closing.y * lane, closing.y * along - closing.x * lane};
      };
      Plane crowd;
      for (std::int64_t i = -40; i < 40; ++i) {
        crowd = with_cells(kinds[a].cells, at(40 * i, 0), std::move(crowd));
        crowd = with_cells(kinds[b].cells, at(40 * i + 20, 9000), std::move(crowd));
      }
      EXPECT_EQ(ash_of(crowd).size(), 160U) << a << b;
      EXPECT_FALSE(objects(with_cells(kinds[b].cells, at(280, 7000), crowd))) << a << b;
      EXPECT_TRUE(objects(with_cells(kinds[b].cells, at(280, -7000), crowd))) << a << b;
    }
  }
}

// `on_progress` is called after each so many steps of work, so its calls measure that.
TEST(Objects, TakeWorkInProportionAndCanBeStopped) {
  const Board glider = drawn({".O.", "..O", "OOO"});
  const Board back = drawn({"OOO", "O..", ".O."});
  const Board block = drawn({"OO", "OO"});
  const Board sparky = drawn({"...O..", ".O...O", "O.....", "O....O", "OOOOO."});
  const Board table = drawn({"O..O", "OOOO", "....", "OOOO", "O..O"});
  using Add = std::function<void(Plane&, std::int64_t)>;
  const std::map<std::string, Add> shapes{{"grid",
                                           [&](Plane& to, auto i) {
                                             to.paste(glider, {i % 100 * 10, i / 100 * 10});
                                           }},
                                          {"row",
                                           [&](Plane& to, auto i) {
                                             to.paste(glider, {10 * i, 0});
                                           }},
                                          {"sparks",
                                           [&](Plane& to, auto i) {
                                             to.paste(sparky, {0, 20 * i});
                                           }},
                                          {"parting",
                                           [&](Plane& to, auto i) {
                                             to.paste(glider, {10 * i + 10, 10 * i + 10});
                                             to.paste(back, {-10 * i, -10 * i});
                                           }},
                                          {"beside still lifes",
                                           [&](Plane& to, auto i) {
                                             to.paste(glider, {10 * i, 10 * i});
                                             to.paste(block, {10 * i + 12, 10 * i});
                                           }},
                                          {"one cluster", [&](Plane& to, auto i) {
                                             to.paste(table, {0, 6 * i});
                                           }}};
  for (const auto& [name, add] : shapes) {
    std::vector<std::size_t> calls;
    Plane plane;
    for (const std::int64_t count : {1000, 10'000}) {
      for (std::int64_t i = 0; i < count; ++i) add(plane, i);
      std::size_t& own = calls.emplace_back();
      EXPECT_TRUE(objects(plane, {.on_progress = [&](double) { return ++own != 0; },
                                  .algorithm = Algorithm::tiles}))
          << name;
    }
    EXPECT_TRUE(calls[1] > calls[0] && calls[1] < 15 * calls[0])
        << name << calls[0] << ' ' << calls[1];
    std::size_t left = calls[1] / 2;
    EXPECT_FALSE(objects(plane, {.on_progress = [&](double) { return left != 0 && --left != 0; },
                                 .algorithm = Algorithm::tiles}))
        << name;
  }
}

}  // namespace
}  // namespace simdlife::test
