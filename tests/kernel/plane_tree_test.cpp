// HashLife, held to the tiles, which are held to the reference.
#include <algorithm>
#include <cmath>
#include <sstream>
#include <vector>

#include <simdlife/quadtree.hpp>
#include "allocations.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Trees);

const Options hashed{.algorithm = Algorithm::hashlife};
const Options tiled{.algorithm = Algorithm::tiles};
constexpr std::int64_t far_end = Plane::max_coordinate;

Plane sketch(std::initializer_list<std::string_view> rows, Point at = {}) {
  Plane plane;
  plane.paste(drawn(rows), at);
  return plane;
}

Plane flier(Point at = {}) { return sketch({".O.", "..O", "OOO"}, at); }

Plane gosper_gun() {
  return sketch({"........................O...........", "......................O.O...........",
                 "............OO......OO............OO", "...........O...O....OO............OO",
                 "OO........O.....O...OO..............", "OO........O...O.OO....O.O...........",
                 "..........O.....O.......O...........", "...........O...O....................",
                 "............OO......................"});
}

std::int64_t between(std::mt19937_64& random, std::int64_t least, std::int64_t most) {
  return least + static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(most - least + 1));
}

Board some_cells(std::mt19937_64& random, std::size_t most_side) {
  Board soup(1 + random() % most_side, 1 + random() % most_side);
  fill_random(soup, 0.4, random());
  return soup;
}

Plane scattered(std::mt19937_64& random, std::size_t most_side) {
  Plane plane;
  const Board soup = some_cells(random, most_side);
  plane.paste(soup, {between(random, -150, 150), between(random, -150, 150)});
  return plane;
}

Plane as_tree(Plane plane) {
  evolve(plane, 0, hashed);
  return plane;
}

std::vector<simdlife::Run> runs_in(const Plane& plane) {
  std::vector<simdlife::Run> runs;
  plane.for_each_run([&](simdlife::Run run) { runs.push_back(run); });
  return runs;
}

// A square of 2^level cells a side that is all alive, in the middle of the plane.
Plane solid(int level) {
  Quadtree tree{{}, {3, {}, ~std::uint64_t{0}}};
  for (std::uint32_t below = 1; tree.back().level < level; ++below)
    tree.push_back({tree.back().level + 1, {below, below, below, below}});
  return plane_of(tree, SIZE_MAX);
}

// B0 rules are among them, and start at odd generations too.
TEST_P(Trees, AgreeWithTilesAsRulesAndCellsChange) {
  std::mt19937_64 random(1);
  for (std::size_t i = 0; i < effort(40, 4); ++i) {
    Plane tiles = scattered(random, 70);
    Plane tree = tiles;
    Rule rule;
    for (std::size_t call = 0; call < 4; ++call) {
      const std::array rules{rule, Rule(), Rule::parse("B36/S23"), random_rule(random),
                             random_table(random)};
      rule = rules[(i + call * 3) % rules.size()];
      const std::int64_t generations = between(random, 0, rule == Rule() ? 400 : 70);
      evolve(tiles, generations, {.rule = rule, .algorithm = Algorithm::tiles});
      ASSERT_EQ(evolve(tree, generations,
                       {.rule = rule, .backend = GetParam(), .algorithm = Algorithm::hashlife}),
                generations);
      ASSERT_EQ(tree.algorithm(), Algorithm::hashlife);
      ASSERT_TRUE(runs_in(tree) == runs_in(tiles)) << i << ", " << call << ": " << rule.to_string();
      const Board edit = some_cells(random, 40);
      const Point at{between(random, -200, 200), between(random, -200, 200)};
      for (Plane* plane : {&tiles, &tree}) plane->paste(edit, at);
    }
  }
}

TEST(Tree, ALongRunOfARuleThatAlternatesStartsAtEitherParity) {
  const Rule rule = Rule::parse("B0123478/S0123467");
  for (const std::int64_t start : {0, 1}) {
    std::mt19937_64 random(2);
    Plane tiles = scattered(random, 60);
    tiles.set_generation(start);
    Plane tree = tiles;
    for (const std::int64_t generations : {129, 129, 64, 1, 1}) {
      evolve(tiles, generations, {.rule = rule, .algorithm = Algorithm::tiles});
      evolve(tree, generations, {.rule = rule, .algorithm = Algorithm::hashlife});
      ASSERT_TRUE(tree == tiles && population(tree) != 0) << start << ", " << generations;
    }
  }
}

TEST(Tree, IsReadAndEditedAsTilesAre) {
  std::mt19937_64 random(3);
  Plane tiles;
  Plane tree = as_tree({});
  for (std::size_t i = 0; i < effort(300, 40); ++i) {
    const Point at{between(random, -200, 200), between(random, -200, 200)};
    const Board cells = some_cells(random, 150);
    const std::int64_t length = between(random, 0, 300);
    for (Plane* plane : {&tiles, &tree}) {
      if (i % 4 == 0) plane->set(at, i % 8 == 0);
      if (i % 4 == 1) plane->paste(simdlife::Run{at.x, at.y, length});
      if (i % 4 == 2) plane->paste(i % 8 == 2 ? cells : Board(cells.rows(), cells.cols()), at);
      if (i % 4 == 3) plane->paste(PackedBoard(cells), at);
    }
    const Rect area{between(random, -300, 100), between(random, -300, 100), length,
                    between(random, 1, 300)};
    ASSERT_TRUE(same_cells(tree.window(area), tiles.window(area))) << i;
    ASSERT_EQ(tree.get(at), tiles.get(at)) << i;
    ASSERT_EQ(population(tree), population(tiles)) << i;
    ASSERT_EQ(bounding_box(tree), bounding_box(tiles)) << i;
    Plane copy = tree;
    ASSERT_TRUE(copy == tree && tiles == tree) << i;
    copy.set(at, !copy.get(at));
    ASSERT_FALSE(copy == tree || copy == tiles) << i;
  }
  EXPECT_EQ(tree.algorithm(), Algorithm::hashlife);
  EXPECT_LT(tree.memory(), 1'000'000U);  // What the edits left behind has gone.
  evolve(tree, 0, tiled);
  EXPECT_TRUE(runs_in(tree) == runs_in(tiles));
}

TEST(Tree, CountsTheCellsOfSquaresAsTilesDo) {
  std::mt19937_64 random(4);
  Plane tiles = gosper_gun();
  evolve(tiles, 1500, tiled);
  tiles.paste(some_cells(random, 400), {-300, -100});
  const Plane tree = as_tree(tiles);
  for (std::size_t i = 0; i < effort(100, 10); ++i) {
    const Rect area{between(random, -400, 0), between(random, -200, 100), between(random, 1, 700),
                    between(random, 1, 600)};
    const std::int64_t side = between(random, 1, i % 2 == 0 ? 40 : 500);
    const Board cells = tiles.window(area);
    const auto step = static_cast<std::size_t>(side);
    const std::size_t cols = (cells.cols() - 1) / step + 1;
    std::vector<double> expected(cols * ((cells.rows() - 1) / step + 1));
    for (std::size_t r = 0; r < cells.rows(); ++r) {
      for (std::size_t c = 0; c < cells.cols(); ++c)
        expected[r / step * cols + c / step] += cells.row(r)[c];
    }
    for (const Plane* plane : {&std::as_const(tiles), &tree}) {
      std::vector<double> counts(expected.size(), -1);
      plane->count_cells(area, side, counts);
      ASSERT_TRUE(counts == expected) << i;
    }
  }
  std::vector<double> three(3);
  EXPECT_TRUE(mentions(message_of([&] { tree.count_cells({0, 0, 4, 4}, 2, three); }), "2 by 2"));
  EXPECT_THROW(tree.count_cells({0, 0, 3, 1}, 0, three), std::invalid_argument);
}

TEST(Tree, EveryCallFollowsTheTreeAndNotThePopulation) {
  constexpr std::int64_t half = std::int64_t{1} << 39;
  Plane plane = solid(40);
  EXPECT_EQ(exact_population(plane), Count(1 << 16, 0));
  EXPECT_THROW(static_cast<void>(population(plane)), std::overflow_error);
  EXPECT_EQ(bounding_box(plane), (Rect{-half, 1 - half, 2 * half, 2 * half}));
  std::vector<double> counts(4);
  plane.count_cells({7, 5, 2'000'001, 2'000'002}, 1'000'001, counts);
  EXPECT_EQ(counts, (std::vector<double>{1e12 + 2e6 + 1, 1e12 + 1e6, 1e12 + 2e6 + 1, 1e12 + 1e6}));
  plane.paste(simdlife::Run{-half, -half - 10, 2 * half - 3});
  plane.set({5, 5}, false);
  EXPECT_EQ(exact_population(plane), Count(1 << 16, 2 * half - 4));
  EXPECT_TRUE(Plane(plane) == plane && plane != solid(40));
  EXPECT_THROW(evolve(plane, 1, tiled), std::length_error);

  plane = solid(40);  // Its corners live on, and a row is born along each side.
  evolve(plane, 1);
  EXPECT_EQ(population(plane), static_cast<std::uint64_t>(4 + 4 * (2 * half - 2)));
}

TEST(Tree, TakesAGunAnyDistance) {
  for (const Algorithm algorithm : {Algorithm::hashlife, Algorithm::automatic}) {
    for (const std::int64_t periods : {std::int64_t{33'333'333'333}, INT64_MAX / 30}) {
      Plane gun = gosper_gun();
      EXPECT_EQ(evolve(gun, 30 * periods, {.algorithm = algorithm}), 30 * periods);
      EXPECT_EQ(population(gun), static_cast<std::uint64_t>(36 + 5 * periods));
      EXPECT_EQ(gun.algorithm(), Algorithm::hashlife);
    }
  }
  Plane plane = flier();
  evolve(plane, INT64_MAX - 3, hashed);
  EXPECT_TRUE(plane == flier({INT64_MAX / 4, INT64_MAX / 4}));
}

TEST(Tree, StopsWhereTilesDoAtTheLastCoordinate) {
  Plane out = flier({far_end - 100, 0});
  Plane back = sketch({"OOO", "O..", ".O."}, {5, 100 - far_end});
  Plane left = sketch({"OOO", "O..", ".O."}, {100 - far_end, 5});
  for (Plane* tiles : {&out, &back, &left}) {
    Plane tree = *tiles;
    EXPECT_THROW(evolve(*tiles, 1000, tiled), std::out_of_range);
    EXPECT_THROW(evolve(tree, INT64_MAX, hashed), std::out_of_range);
    EXPECT_EQ(tree.generation(), tiles->generation());
    EXPECT_TRUE(tree == *tiles);
  }
  Plane plane = flier({far_end / 4 * 3, 0});
  EXPECT_THROW(evolve(plane, INT64_MAX), std::out_of_range);
  EXPECT_EQ(bounding_box(plane).value_or(Rect{}).x, far_end - 2);
  EXPECT_THROW(solid(63), std::out_of_range);
}

TEST(Tree, ATightLimitGivesTheSameCells) {
  std::mt19937_64 random(5);
  for (std::size_t i = 0; i < effort(12, 2); ++i) {
    const Plane start = scattered(random, 150);
    const std::int64_t generations = between(random, 1500, 2500);
    Plane tiles = start;
    Plane ample = start;
    evolve(tiles, generations, tiled);
    evolve(ample, generations, hashed);
    const std::size_t limit = std::max<std::size_t>(ample.memory() / (3 + 4 * i), 100'000);
    Plane tight = as_tree(start);
    const AllocationWatch watch;
    evolve(tight, generations, {.memory_limit = limit, .algorithm = Algorithm::hashlife});
    EXPECT_LE(watch.peak_bytes(), static_cast<std::ptrdiff_t>(limit)) << i;
    EXPECT_LE(tight.memory(), limit) << i;
    ASSERT_TRUE(tight == tiles && ample == tiles) << i;
  }
}

TEST(Tree, ALimitThatCannotHoldThePatternLosesNothing) {
  Options options{
      .rule = Rule::parse("B34/S34"), .memory_limit = 60'000, .algorithm = Algorithm::hashlife};
  Board soup(100, 100);
  fill_random(soup, 0.4, 1);
  Plane tree;
  tree.paste(soup);
  Plane tiles = tree;
  EXPECT_TRUE(mentions(message_of<std::length_error>([&] { evolve(tree, 100'000, options); }),
                       "60000 bytes"));
  EXPECT_GT(tree.generation(), 0);
  options.memory_limit = 0;
  evolve(tree, 10, options);
  evolve(tiles, tree.generation(), {.rule = options.rule, .algorithm = Algorithm::tiles});
  EXPECT_TRUE(tree == tiles);
}

TEST(Tree, RunningOutOfMemoryLosesNothing) {
  Plane expected = gosper_gun();
  evolve(expected, 3000, tiled);
  std::size_t thrown = 0;
  for (std::size_t i = 0; i < 40; ++i) {
    Plane plane = gosper_gun();
    try {
      const AllocationWatch watch(i);
      evolve(plane, 3000, hashed);
    } catch (const std::bad_alloc&) {
      ++thrown;
    }
    evolve(plane, 3000 - plane.generation(), hashed);
    ASSERT_TRUE(plane == expected) << i;
  }
  EXPECT_GT(thrown, 10U);
}

TEST(Tree, ProgressIsToldAndObeyedWithinAJump) {
  Plane plane = gosper_gun();
  evolve(plane, 1 << 30, hashed);
  Board soup(500, 500);
  fill_random(soup, 0.4, 1);
  plane.paste(soup);
  const Plane before = plane;
  Options options = hashed;
  options.on_progress = [&](double done) {
    EXPECT_TRUE(done == 0 && plane == before);
    return false;
  };
  EXPECT_EQ(evolve(plane, 1 << 30, options), 0);
  options.on_progress = [](double) -> bool { throw std::out_of_range("the caller's"); };
  EXPECT_EQ(message_of<std::out_of_range>([&] { evolve(plane, 1 << 30, options); }),
            "the caller's");
  EXPECT_TRUE(plane == before && plane.generation() == before.generation());
  // The gun's long jumps are not for the soup.
  options.on_progress = [](double done) { return done == 0; };
  EXPECT_EQ(evolve(plane, 1 << 30, options), 64);
}

TEST(Tree, GoesThroughAQuadtreeAndBack) {
  std::mt19937_64 random(6);
  for (int i = 0; i < 20; ++i) {
    const Plane plane = i == 0 ? flier({far_end - 2, -far_end}) : scattered(random, 100);
    ASSERT_TRUE(runs_in(plane_of(quadtree_of(plane), SIZE_MAX)) == runs_in(plane)) << i;
  }
  EXPECT_EQ(quadtree_of(solid(40)).size(), 39U);
  for (const Quadtree& bad :
       {Quadtree{{}, {2}}, Quadtree{{}, {4, {1}}}, Quadtree{{}, {3}, {5, {1}}}}) {
    EXPECT_TRUE(mentions(message_of([&] { (void)plane_of(bad); }), "cannot be"));
  }
  for (const int level : {3, 4, 5, 6}) {
    const std::int64_t side = std::int64_t{1} << level;
    EXPECT_EQ(bounding_box(solid(level)), (Rect{-side / 2, 1 - side / 2, side, side}));
    EXPECT_EQ(population(solid(level)), static_cast<std::uint64_t>(side * side));
  }
}

// The algorithms that a run reports, without repeats.
std::vector<Algorithm> algorithms_of(Plane& plane, std::int64_t generations, Options options = {}) {
  std::vector<Algorithm> seen;
  options.on_progress = [&](double) {
    if (seen.empty() || seen.back() != plane.algorithm()) seen.push_back(plane.algorithm());
    return true;
  };
  evolve(plane, generations, options);
  return seen;
}

TEST(Automatic, ASoupStartsOnTilesAndEndsHashed) {
  Board soup(100, 100);
  fill_random(soup, 0.5, 2);
  Plane plane;
  plane.paste(soup);
  Plane tree = plane;
  const std::vector<Algorithm> seen = algorithms_of(plane, 1'000'000'007);
  EXPECT_EQ(seen.front(), Algorithm::tiles);
  EXPECT_EQ(seen.back(), Algorithm::hashlife);
  evolve(tree, 1'000'000'007, hashed);
  EXPECT_TRUE(plane == tree);
}

TEST(Automatic, ChoosesInARunOfManyCalls) {
  Plane gun = gosper_gun();
  while (gun.generation() < 200'000) evolve(gun, 1 + gun.generation() / 16);
  EXPECT_EQ(gun.algorithm(), Algorithm::hashlife);
}

TEST(Automatic, ChaosLeavesTheTreeAndAShortRunNeverTriesIt) {
  Board soup(300, 300);
  fill_random(soup, 0.5, 3);
  Plane tiles;
  tiles.paste(soup);
  Plane plane = as_tree(tiles);
  const Options options{.rule = Rule::parse("B34/S34")};
  EXPECT_EQ(algorithms_of(tiles, 1000, options), std::vector{Algorithm::tiles});
  EXPECT_EQ(algorithms_of(plane, 3000, options).back(), Algorithm::tiles);
  evolve(tiles, 2000, options);
  EXPECT_TRUE(plane == tiles);
}

TEST(Automatic, RunsWhatEitherStorageCanHold) {
  Plane apart = flier();  // Too many nodes for the limit, but few tiles.
  std::mt19937_64 random(7);
  for (int i = 0; i < 300; ++i)
    apart.paste(drawn({"OO", "OO"}),
                {between(random, -far_end, -9), between(random, 0, far_end - 9)});
  Plane expected = apart;
  evolve(expected, 400'000, tiled);
  EXPECT_EQ(evolve(apart, 400'000, {.memory_limit = 300'000}), 400'000);
  EXPECT_TRUE(apart == expected);

  Plane fleet;  // The reverse.
  for (std::int64_t i = 0; i < 900; ++i)
    fleet.paste(drawn({".O.", "..O", "OOO"}), {i % 30 * 64, i / 30 * 64});
  const Options tight{.memory_limit = fleet.memory(), .algorithm = Algorithm::tiles};
  EXPECT_THROW(evolve(fleet, 200, tight), std::length_error);
  EXPECT_EQ(evolve(fleet, 200, {.memory_limit = tight.memory_limit}), 200);
  EXPECT_EQ(population(fleet), 4500U);
}

TEST(Count, PrintsComparesAndConverts) {
  const Count most(UINT64_MAX, UINT64_MAX);
  EXPECT_EQ(to_string(most), "340282366920938463463374607431768211455");
  EXPECT_EQ((std::ostringstream() << Count() << ' ' << Count(UINT64_MAX) + 1).str(),
            "0 18446744073709551616");
  EXPECT_TRUE(Count(1, 0) > UINT64_MAX && Count(7) == 7U && Count(1, 9) < Count(2, 0));
  EXPECT_EQ(static_cast<double>(Count(3, 0)), std::ldexp(3.0, 64));
}

}  // namespace
}  // namespace simdlife::test
