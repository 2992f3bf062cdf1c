// Runs on five ranks. No test may leave early on one rank alone, so none uses ASSERT.
#include <simdlife/mpi.hpp>

#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include <gtest/gtest.h>

namespace simdlife {
namespace {

using Heights = std::vector<std::size_t>;

std::size_t my_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return static_cast<std::size_t>(rank);
}

// This rank's band of a soup, after some generations in one process.
PackedBoard band_after(const Heights& heights, std::size_t cols, std::int64_t generations,
                       const Options& options = {}) {
  Board whole(std::reduce(heights.begin(), heights.end()), cols);
  fill_random(whole, 0.4, cols);
  PackedBoard packed(whole);
  evolve(packed, generations, options);
  Board band(heights[my_rank()], cols);
  packed.copy_to(band, std::reduce(heights.data(), heights.data() + my_rank()));
  return PackedBoard(band);
}

// Uses the first ranks, one for each height.
void check(const Heights& heights, std::size_t cols, std::int64_t generations,
           const Options& options) {
  const bool takes_part = my_rank() < heights.size();
  MPI_Comm some = MPI_COMM_NULL;
  MPI_Comm_split(MPI_COMM_WORLD, takes_part ? 0 : MPI_UNDEFINED, 0, &some);
  if (!takes_part) return;
  PackedBoard band = band_after(heights, cols, 0);
  EXPECT_EQ(mpi::evolve(band, generations, some, options), generations);
  EXPECT_TRUE(band == band_after(heights, cols, generations, options))
      << "rank " << my_rank() << " of " << testing::PrintToString(heights) << " x " << cols << ", "
      << generations << " generations of " << options.rule.to_string()
      << (options.edge == Edge::wrap ? ", wrap" : ", dead");
  MPI_Comm_free(&some);
}

// Every cell counts under this rule, so a halo that is one row short shows.
Rule parity() { return Rule::parse("B1357/S1357"); }

TEST(Mpi, BandsOfEveryKind) {
  const std::vector<Heights> cases{{40},         {64, 65},         {1, 1},          {100, 3, 90},
                                   {0, 7, 0},    {70, 0, 1, 200},  {2, 1, 3, 1, 2}, {0, 1, 0, 1, 0},
                                   {0, 0, 0, 0}, {5, 80, 2, 66, 9}};
  for (const Heights& heights : cases) {
    for (const Edges& edge : {Edges(Edge::dead), Edges(Edge::wrap), Edges(Edge::alive, Edge::dead),
                              Edges(Edge::mirror, Edge::alive), Edges(Edge::wrap, Edge::mirror)}) {
      check(heights, 67, 35, {.rule = parity(), .edge = edge});
    }
  }
  check({3, 4}, 0, 1'000'000'000'000, {});
}

TEST(Mpi, GenerationsRoundTheDepth) {
  for (const std::int64_t generations : {0, 1, 15, 16, 17}) {
    check({90, 10, 70}, 130, generations, {.rule = parity(), .edge = Edge::wrap});
  }
  for (const std::int64_t generations : {127, 128, 129}) {
    check({4200, 100, 600}, 70, generations, {.rule = parity(), .edge = Edge::wrap, .threads = 2});
  }
}

TEST(Mpi, RandomRulesAndBands) {
  std::mt19937_64 random(1);
  for (std::size_t i = 0; i < 30; ++i) {
    Heights heights(1 + i % 5);
    for (std::size_t& rows : heights) rows = random() % (random() % 2 == 0 ? 6 : 300);
    const char* rule = std::vector{"B3/S23", "B36/S23", "B0135/S024", "B2/S34H"}[i % 4];
    const std::size_t cols = 1 + random() % 200;
    const auto generations = static_cast<std::int64_t>(random() % 50);
    check(heights, cols, generations,
          {.rule = Rule::parse(rule), .edge = random() % 2 == 0 ? Edge::dead : Edge::wrap});
  }
}

const Heights five{30, 0, 90, 4, 20};

TEST(Mpi, OneRanksBadArgumentThrowsOnAll) {
  const bool odd = my_rank() == 3;
  const auto refused = [&](std::size_t cols, std::int64_t generations, const Options& options) {
    PackedBoard band = band_after(five, odd ? cols : 50, 0);
    const PackedBoard before = band;
    EXPECT_THROW(
        mpi::evolve(band, odd ? generations : 5, MPI_COMM_WORLD, odd ? options : Options{}),
        std::invalid_argument);
    EXPECT_TRUE(band == before);
  };
  refused(51, 5, {});
  refused(50, 6, {});
  refused(50, -1, {});
  refused(50, 5, {.rule = parity()});
  refused(50, 5, {.rule = Rule::parse("B3/S234q")});  // Its masks are Conway's.
  refused(50, 5, {.edge = Edge::wrap});
  refused(50, 5, {.threads = -1});
}

TEST(Mpi, OneRankStopsAll) {
  PackedBoard band = band_after(five, 50, 0);
  Options options;
  if (my_rank() == 1) options.on_progress = [](double fraction) { return fraction < 0.25; };
  const std::int64_t done = mpi::evolve(band, 100, MPI_COMM_WORLD, options);
  EXPECT_EQ(done, 32);
  EXPECT_TRUE(band == band_after(five, 50, done));
}

TEST(Mpi, AFailureInMidRunThrowsOnAll) {
  PackedBoard band = band_after(five, 50, 0);
  Options options;
  if (my_rank() == 2) options.on_progress = [](double) -> bool { throw std::runtime_error("no"); };
  try {
    mpi::evolve(band, 100, MPI_COMM_WORLD, options);
    ADD_FAILURE() << "nothing was thrown";
  } catch (const std::runtime_error& error) {
    EXPECT_STREQ(error.what(), my_rank() == 2 ? "no" : "rank 2: no");
  }
  EXPECT_TRUE(band == band_after(five, 50, 16));

  if (my_rank() == 2) options.on_progress = [](double) -> bool { throw std::bad_alloc(); };
  EXPECT_THROW(mpi::evolve(band, 100, MPI_COMM_WORLD, options), std::bad_alloc);
}

}  // namespace
}  // namespace simdlife

int main(int argc, char** argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  testing::InitGoogleTest(&argc, argv);
  const int status = RUN_ALL_TESTS();
  MPI_Finalize();
  return status;
}
