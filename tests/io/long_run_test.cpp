// Long runs of boards and batches, which pass over whole periods.
#include <gtest/gtest.h>

#include <simdlife/io.hpp>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

using io::Universe;

constexpr std::int64_t long_way = 1'000'000'000'003;

// A glider on a torus of 8 x 8 has period 32, and a blinker 2.
Universe glider_and_blinker() {
  io::Batch batch{2, 8, 8, std::vector<std::uint8_t>(128)};
  for (const int cell : {1, 10, 16, 17, 18, 73, 74, 75}) batch.view().data()[cell] = 1;
  return Universe({.cells = batch, .bounds = io::Bounds{{0, 0, 8, 8}, Edge::wrap}});
}

Universe lone_glider(const std::string& rule) {
  return parsed("x=3,y=3,rule=" + rule + "\nbo$2bo$3o!");
}

bool same_cells(const Universe& a, const Universe& b) {
  const io::Pattern first = a.to_pattern();
  const io::Pattern second = b.to_pattern();
  return a.is_batch() ? std::get<io::Batch>(first.cells) == std::get<io::Batch>(second.cells)
                      : std::get<PackedBoard>(first.cells) == std::get<PackedBoard>(second.cells);
}

// Each comes round in 32 generations. The last is Conway's rule, seen against a background.
std::vector<Universe> starts() {
  return {glider_and_blinker(), lone_glider("Life:T8,8"), lone_glider("B0123478/S01234678:T8,8")};
}

TEST(LongRun, EndsWhereEveryGenerationWould) {
  for (Universe near : starts()) {
    Universe universe = near;
    EXPECT_EQ(universe.evolve(long_way), long_way);
    EXPECT_GT(universe.skipped(), long_way - 1000);
    near.evolve(long_way % 32);
    EXPECT_TRUE(same_cells(universe, near));
  }
}

TEST(LongRun, StopsAtTheGenerationThatItReported) {
  for (const Universe& start : starts()) {
    for (int last = 1; last < 40; ++last) {
      Universe universe = start;
      std::int64_t reported = 0;
      int reports = 0;
      const auto on_progress = [&](double) {
        reported = universe.generation();
        return ++reports != last;
      };
      const std::int64_t done = universe.evolve(long_way, {.on_progress = on_progress});
      ASSERT_EQ(done, reported);
      Universe near = start;
      near.evolve(reported % 32 + 32);
      ASSERT_TRUE(same_cells(universe, near)) << last;
    }
  }
}

TEST(LongRun, GoesOnWithNoRoomForTheSearch) {
  for (Universe near : starts()) {
    Universe universe = near;
    near.evolve(32);
    universe.evolve(32);
    EXPECT_EQ(universe.evolve(1 << 17, {.memory_limit = 200}), 1 << 17);
    EXPECT_EQ(universe.skipped(), 0);
    EXPECT_TRUE(same_cells(universe, near));
  }
}

TEST(Universe, SettlesABatchUntilItsLastBoardHas) {
  io::Batch batch{2, 8, 8, std::vector<std::uint8_t>(128)};
  // One cell dies in a generation, and three on a diagonal in two.
  for (const int cell : {9, 73, 82, 91}) batch.view().data()[cell] = 1;
  Universe universe({.cells = batch});
  Universe short_run = universe;
  EXPECT_EQ(universe.evolve_until_settled(100), 2);
  EXPECT_EQ(universe.lifespans(), (std::vector<std::int64_t>{1, 2}));
  EXPECT_EQ(short_run.evolve_until_settled(1), std::nullopt);
  EXPECT_EQ(short_run.generation(), 1);
  EXPECT_EQ(short_run.lifespans(), (std::vector<std::int64_t>{1, -1}));
}

}  // namespace
}  // namespace simdlife::test
