#include <random>

#include "support/harness.hpp"

namespace simdlife::test {
namespace {

// The view has gaps between its rows, and starts dirty.
testing::AssertionResult shows_its_cells(const Plane& plane, Point corner, std::size_t rows,
                                         std::size_t cols) {
  Board actual(rows, cols + 3);
  std::fill_n(actual.data(), rows * actual.cols(), 0xAB);
  Board expected = actual;
  for (std::size_t r = 0; r < rows; ++r) std::fill_n(expected.row(r).data(), cols, 0);
  plane.for_each_cell([&](Point cell) {
    const auto x = static_cast<std::size_t>(cell.x - corner.x);
    const auto y = static_cast<std::size_t>(cell.y - corner.y);
    if (x < cols && y < rows) expected(y, x) = 1;
  });
  plane.copy_to(BoardView({actual.data(), rows * actual.cols()}, rows, cols, actual.cols()),
                corner);
  return same_cells(actual, expected);
}

// The back end is named, as this also runs where the environment names a bad one.
TEST(PlaneWindow, ShowsTheCellsAtAnySizeAndPlace) {
  std::mt19937_64 random(17);
  Board soup(150, 150);
  fill_random(soup, 0.5, 1);
  for (const Algorithm algorithm : {Algorithm::tiles, Algorithm::hashlife}) {
    Plane plane;
    plane.paste(soup, {-75, -75});
    evolve(plane, 1, {.backend = Backend::scalar, .algorithm = algorithm});
    for (std::size_t cols = 1; cols <= 140; ++cols) {
      const auto anywhere = [&] { return static_cast<std::int64_t>(random() % 200) - 120; };
      ASSERT_TRUE(shows_its_cells(plane, {anywhere(), anywhere()}, 1 + random() % 90, cols))
          << cols;
    }
    // So tall that it is gathered in bands, two of which meet in the soup.
    EXPECT_TRUE(shows_its_cells(plane, {-9, -32'770}, 33'000, 20));
  }
}

}  // namespace
}  // namespace simdlife::test
