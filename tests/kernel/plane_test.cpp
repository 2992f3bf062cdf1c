#include <algorithm>
#include <array>

#include "allocations.hpp"
#include "support/harness.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Planes);

const Board glider = drawn({".O.", "..O", "OOO"});
const Board still_life = drawn({"OO", "OO"});

Plane plane_of(ConstBoardView cells, Point at = {}) {
  Plane plane;
  plane.paste(cells, at);
  return plane;
}

Rule rule_without_b0(std::mt19937_64& random) {
  const Rule rule = random_rule(random);
  return Rule(rule.birth() & ~1U, rule.survival());
}

// A plane, and a board under the scalar reference that is too large for the pattern to leave.
struct Twins {
  Twins(std::size_t side, Point corner) : board(side, side), origin(corner) {}

  void paste(ConstBoardView cells, std::size_t row, std::size_t col) {
    test::paste(cells, board, row, col);
    plane.paste(cells, {origin.x + static_cast<std::int64_t>(col),
                        origin.y + static_cast<std::int64_t>(row)});
  }

  testing::AssertionResult agree_after(std::int64_t generations, const Options& options) {
    EXPECT_EQ(evolve(plane, generations, options), generations);
    board = reference_result(board, generations, options);
    if (population(plane) != population(board))
      return testing::AssertionFailure() << "the populations differ";
    const auto side = static_cast<std::int64_t>(board.rows());
    return same_cells(plane.window({origin.x, origin.y, side, side}), board);
  }

  Plane plane;
  Board board;
  Point origin;
};

Point random_point(std::mt19937_64& random) {
  return {static_cast<std::int64_t>(random() % 200) - 150,
          static_cast<std::int64_t>(random() % 200) - 150};
}

// Half of the random rules have B1, and grow at the speed of light.
TEST_P(Planes, SoupsMatchTheReferenceAsRulesChange) {
  std::mt19937_64 random(1);
  for (std::size_t i = 0; i < effort(60, 8); ++i) {
    Twins twins(110, random_point(random));
    Board soup(1 + random() % 40, 1 + random() % 40);
    fill_random(soup, 0.4, i);
    twins.paste(soup, 35, 35);
    Options options{.backend = GetParam()};
    for (int call = 0; call < 8; ++call) {
      const std::array rules{Rule(), Rule::parse("HighLife"), Rule::parse("DayAndNight"),
                             rule_without_b0(random)};
      if (random() % 3 == 0) options.rule = rules[std::min<std::size_t>(random() % 6, 3)];
      ASSERT_TRUE(twins.agree_after(static_cast<std::int64_t>(random() % 5), options))
          << i << ", " << call;
    }
  }
}

// Single cells come and go beside still lifes and blinkers, at either parity.
TEST_P(Planes, EditsAndRuleChangesWakeSleepingTiles) {
  std::mt19937_64 random(2);
  const std::array things{still_life, drawn({"OOO"}), drawn({"O", "O", "O"})};
  for (std::size_t i = 0; i < effort(300, 20); ++i) {
    Twins twins(60, random_point(random));
    for (std::size_t k = 0; k < 4; ++k)
      twins.paste(things[random() % 3], 26 + k / 2 * 6, 26 + k % 2 * 6);
    Options options{.backend = GetParam()};
    ASSERT_TRUE(twins.agree_after(static_cast<std::int64_t>(6 + random() % 2), options));
    for (int call = 0; call < 8; ++call) {
      if (random() % 2 == 0)
        twins.paste(drawn({random() % 3 == 0 ? "." : "O"}), 24 + random() % 12, 24 + random() % 12);
      if (random() % 12 == 0) options.rule = random() % 2 == 0 ? Rule() : rule_without_b0(random);
      if (random() % 4 == 0) twins.plane = Plane(twins.plane);
      ASSERT_TRUE(twins.agree_after(static_cast<std::int64_t>(1 + random() % 2), options))
          << i << ", " << call;
    }
  }
}

// Long enough for tiles to sleep, be freed and come back. The board runs on the bit engine.
TEST_P(Planes, ALongRunMatchesABoard) {
  std::mt19937_64 random(3);
  Board soup(100, 100);
  fill_random(soup, 0.35, 3);
  Plane plane = plane_of(soup, {-50, -50});
  Board board = plane.window({-500, -500, 1000, 1000});
  while (plane.generation() < 800) {
    const auto generations = static_cast<std::int64_t>(random() % 100);
    evolve(plane, generations, {.backend = GetParam()});
    evolve(board, generations);
  }
  EXPECT_EQ(plane, plane_of(board, {-500, -500}));
}

TEST_P(Planes, APatternLargeEnoughToPrefetchMatchesABoard) {
  Board soup(1400, 1400);  // 2,500 tiles
  fill_random(soup, 0.35, 4);
  Plane plane = plane_of(soup, {-700, -700});
  Board board = plane.window({-710, -710, 1420, 1420});
  evolve(plane, 5, {.backend = GetParam()});
  evolve(board, 5);
  EXPECT_TRUE(plane == plane_of(board, {-710, -710}));
}

TEST_P(Planes, TheAcornHas633CellsAt5206) {
  Plane plane = plane_of(drawn({".O.....", "...O...", "OO..OOO"}));
  evolve(plane, 5206, {.backend = GetParam()});
  EXPECT_EQ(population(plane), 633U);
  EXPECT_EQ(plane.generation(), 5206);
}

TEST(Plane, TakesRunsInAnyOrder) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    std::mt19937_64 random(seed);
    const auto below = [&](std::uint64_t n) { return static_cast<std::int64_t>(random() % n); };
    std::vector<simdlife::Run> runs(12);
    Plane expected;
    for (simdlife::Run& run : runs) {
      run = {below(70) - 30, below(3) - 1, below(4) == 0 ? below(40) : below(4)};
      for (std::int64_t i = 0; i < run.length; ++i) expected.set({run.x + i, run.y});
    }
    Plane plane;
    plane.paste(runs);
    ASSERT_EQ(plane, expected) << "seed " << seed;
  }
}

TEST(Plane, ReadsBackWhatWasWritten) {
  Plane plane;
  EXPECT_EQ(bounding_box(plane), std::nullopt);
  plane.paste(std::vector<simdlife::Run>{{-40, 3, 100}, {60, 3, 1}, {5, -30, 2}});
  plane.set({0, 3}, false);
  plane.paste(PackedBoard(drawn({".O"})), {5, -30});
  std::vector<simdlife::Run> runs;
  plane.for_each_run([&](simdlife::Run run) { runs.push_back(run); });
  EXPECT_EQ(runs, (std::vector<simdlife::Run>{{6, -30, 1}, {-40, 3, 40}, {1, 3, 60}}));
  std::vector<Point> cells;
  plane.for_each_cell([&](Point cell) { cells.push_back(cell); });
  EXPECT_EQ(cells.size(), population(plane));
  EXPECT_TRUE(std::ranges::all_of(cells, [&](Point cell) { return plane.get(cell); }));
  EXPECT_FALSE(plane.get({0, 3}));
  EXPECT_EQ(bounding_box(plane), (Rect{-40, -30, 101, 34}));

  Plane copy = plane;
  copy.set({1000, 1000});
  EXPECT_NE(copy, plane);
  copy.set({1000, 1000}, false);
  EXPECT_EQ(copy, plane);
}

TEST(Plane, AsleepItReachesAnyGenerationAtOnce) {
  Plane plane = plane_of(drawn({"OOO"}), {26, 27});
  evolve(plane, INT64_MAX);
  EXPECT_EQ(plane, plane_of(drawn({"O", "O", "O"}), {27, 26}));
  EXPECT_TRUE(mentions(message_of([&] { evolve(plane, 1); }), "2^63"));
}

TEST(Plane, GlidersLeaveNothingBehind) {
  Plane plane = plane_of(glider);
  plane.paste(glider, {1'000'000'000'000, 0});
  const Options tiles{.algorithm = Algorithm::tiles};
  evolve(plane, 1792, tiles);  // A whole number of tiles, and of the rounds between freeing them.
  const AllocationWatch watch;
  const auto laps = static_cast<std::int64_t>(effort(5581, 20));  // Just over 10^7 generations.
  evolve(plane, 1792 * laps, tiles);
  EXPECT_LE(watch.bytes(), 256);
  EXPECT_LT(plane.memory(), 16'000U);
  const std::int64_t moved = 448 * (laps + 1);
  EXPECT_EQ(bounding_box(plane), (Rect{moved, moved, 1'000'000'000'003, 3}));
}

TEST(Plane, GivesBackTheMemoryOfWhatDies) {
  const AllocationWatch watch;
  Plane plane;
  for (std::int64_t i = 0; i < 10'000; ++i) plane.set({100 * i, 0});
  EXPECT_NEAR(static_cast<double>(watch.bytes()) / static_cast<double>(plane.memory()), 0.9, 0.11);
  evolve(plane, 10);
  EXPECT_LT(watch.bytes(), 16'000);
}

TEST(PlaneErrors, BadOptionsAndCoordinatesChangeNothing) {
  Plane plane = plane_of(glider);
  EXPECT_TRUE(mentions(message_of([&] { evolve(plane, 1, {.edge = Edge::wrap}); }), "wrap"));
  EXPECT_TRUE(mentions(message_of([&] { evolve(plane, -1); }), "negative"));
  EXPECT_THROW(plane.set({INT64_MIN, 0}), std::out_of_range);
  EXPECT_THROW(plane.paste(still_life, {0, Plane::max_coordinate}), std::out_of_range);
  EXPECT_THROW(plane.paste(simdlife::Run{0, 9, INT64_MAX}), std::out_of_range);
  EXPECT_FALSE(plane.get({INT64_MAX, INT64_MIN}));
  EXPECT_EQ(plane.window({INT64_MAX, INT64_MIN, 3, 3}), Board(3, 3));
  EXPECT_EQ(plane.window({INT64_MIN, 0, 3, 3}), Board(3, 3));
  EXPECT_EQ(plane, plane_of(glider));
}

TEST(PlaneErrors, GrowthStopsAtTheLastCoordinate) {
  constexpr std::int64_t last = Plane::max_coordinate;
  Plane plane = plane_of(glider, {last - 102, last - 102});
  plane.paste(still_life, {-last, -last});
  EXPECT_THROW(evolve(plane, 1000), std::out_of_range);
  EXPECT_EQ(plane.generation(), 400);
  EXPECT_EQ(plane.window({last - 2, last - 2, 3, 3}), glider);
  EXPECT_EQ(bounding_box(plane), (Rect{-last, -last, INT64_MAX, INT64_MAX}));
}

// Whatever stops it, the plane is whole, and then goes on to the same result.
TEST(PlaneErrors, RunningOutOfMemoryLosesNothing) {
  const Options growing{.rule = Rule::parse("B1/S12")};
  const auto after = [&](std::int64_t generations) {
    Plane plane = plane_of(glider);
    evolve(plane, generations, growing);
    return plane;
  };
  const auto is_whole = [&](Plane& plane) {
    ASSERT_EQ(plane, after(plane.generation()));
    evolve(plane, 101 - plane.generation(), growing);
    ASSERT_EQ(plane, after(101));
  };
  for (std::size_t i = 0; i < 40; ++i) {
    Plane limited = plane_of(glider);
    EXPECT_THROW(evolve(limited, 101, {.rule = growing.rule, .memory_limit = 3000 + 700 * i}),
                 std::length_error);
    EXPECT_LE(limited.memory(), 3000 + 700 * i);
    is_whole(limited);
    Plane starved = plane_of(glider);
    {
      const AllocationWatch watch(i);
      EXPECT_THROW(evolve(starved, 101, growing), std::bad_alloc);
    }
    is_whole(starved);
  }
}

TEST(Plane, ProgressCanStopIt) {
  Plane plane = plane_of(glider);
  const std::int64_t done = evolve(plane, INT64_MAX, {.on_progress = [](double) { return false; }});
  EXPECT_EQ(plane.generation(), done);
  evolve(plane, 4 - done % 4);
  EXPECT_EQ(plane, plane_of(glider, {done / 4 + 1, done / 4 + 1}));
}

}  // namespace
}  // namespace simdlife::test
