// Very long runs of a Universe: the plane's algorithms, and skipping on a board.
#include <limits>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

constexpr std::int64_t vast = (std::int64_t{1} << 62) + 12'345;

io::Universe glider_on(const std::string& grid) {
  return parsed("x = 3, y = 3, rule = B3/S23" + grid + "\nbo$2bo$3o!");
}

std::string cells_now(const io::Universe& universe) { return live_cells(universe.to_pattern()); }

TEST(FarRun, SaysWhichAlgorithmRan) {
  io::Universe plane = glider_on("");
  io::Universe torus = glider_on(":T8,8");
  EXPECT_EQ(plane.algorithm(), std::nullopt);
  for (const Algorithm algorithm : {Algorithm::hashlife, Algorithm::tiles, Algorithm::hashlife}) {
    plane.evolve(4, {.algorithm = algorithm});
    torus.evolve(4, {.algorithm = algorithm});
    EXPECT_EQ(plane.algorithm(), algorithm);
    EXPECT_EQ(torus.algorithm(), std::nullopt);
    EXPECT_EQ(io::parse_algorithm(io::name_of(algorithm)), algorithm);
  }
  EXPECT_EQ(plane.bounding_box(), (Rect{3, 3, 3, 3}));
}

TEST(FarRun, ProgressKnowsTheExactGeneration) {
  for (const char* grid : {"", ":T9,8"}) {
    io::Universe universe = glider_on(grid);
    std::int64_t seen = 0;
    double last = 0;
    const auto note = [&](double fraction) {
      EXPECT_GE(universe.generation(), std::exchange(seen, universe.generation()));
      EXPECT_GE(fraction, std::exchange(last, fraction));
      return seen < vast / 2;
    };
    const std::int64_t done = universe.evolve(vast, {.on_progress = note});
    EXPECT_EQ(done, seen);
    EXPECT_GE(done, vast / 2);
    EXPECT_EQ(universe.generation(), seen);
  }
}

TEST(FarRun, ABoardSkipsWholePeriods) {
  constexpr std::int64_t period = std::int64_t{4} * 37 * 41;  // more than the first round meets
  for (const std::int64_t generations : {vast, std::numeric_limits<std::int64_t>::max()}) {
    io::Universe far = glider_on(":T37,41");
    io::Universe near = far;
    EXPECT_EQ(far.evolve(generations), generations);
    near.evolve(generations % period);
    EXPECT_EQ(cells_now(far), cells_now(near));
    EXPECT_EQ(far.generation(), generations);
    EXPECT_GT(far.skipped(), generations - 1'000'000);
    EXPECT_EQ(near.skipped(), 0);
  }
}

TEST(FarRun, SkippingGivesTheKernelsCells) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(seed);
    const Options options{.rule = Rule::parse(seed < 4 ? "B3/S23" : "B0123478/S0134567"),
                          .edge = seed % 2 == 0 ? Edge::wrap : Edge::dead};
    const auto generations = static_cast<std::int64_t>(140'000 + seed);
    io::Batch batch{3, 5, 6, std::vector<std::uint8_t>(90)};
    fill_random(BoardView(batch.cells, 15, 6), 0.4, seed);
    PackedBoard board(batch.view()[0]);
    io::Pattern pattern{
        .cells = board, .bounds = io::Bounds{{0, 0, 6, 5}, options.edge}, .rule = options.rule};
    io::Universe one(pattern);
    pattern.cells = batch;
    io::Universe many(pattern);
    for (io::Universe* universe : {&one, &many}) {
      universe->evolve(generations);
      EXPECT_GT(universe->skipped(), 0);
    }
    evolve(board, generations, options);
    evolve_batch(batch.view(), generations, options);
    EXPECT_EQ(std::get<PackedBoard>(one.to_pattern().cells), board);
    EXPECT_EQ(std::get<io::Batch>(many.to_pattern().cells), batch);
  }
}

TEST(FarRun, ShortMemoryAndTheReferenceRunEveryGeneration) {
  for (const io::RunOptions& options :
       {io::RunOptions{.memory_limit = 64}, io::RunOptions{.reference = true}}) {
    io::Universe torus = glider_on(":T5,5");
    io::Universe skipping = torus;
    torus.evolve(131'072, options);
    skipping.evolve(131'072);
    EXPECT_EQ(torus.skipped(), 0);
    EXPECT_GT(skipping.skipped(), 0);
    EXPECT_EQ(cells_now(torus), cells_now(skipping));
  }
}

TEST(FarRun, AStopInTheSearchIsAtAWholeGeneration) {
  for (int reports = 1; reports < 140; ++reports) {
    io::Universe torus = glider_on(":T9,8");
    io::Universe plain = torus;
    int left = reports;
    const std::int64_t done =
        torus.evolve(vast, {.on_progress = [&](double) { return --left > 0; }});
    EXPECT_GE(left, 0);
    EXPECT_EQ(done, torus.generation());
    plain.evolve(done % 288);
    EXPECT_EQ(cells_now(torus), cells_now(plain)) << reports;
  }
}

}  // namespace
}  // namespace simdlife::test
