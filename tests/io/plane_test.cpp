// Patterns onto the plane, and back.
#include <stdexcept>
#include <string>

#include <gtest/gtest.h>

#include "patterns.hpp"

namespace simdlife::test {
namespace {

TEST(ToPlane, KeepsPositionsAndTheGeneration) {
  const io::Pattern pattern = parse("#CXRLE Pos=-1500,-2 Gen=7\n3000o2$bo!");
  const Plane plane = io::to_plane(pattern);
  EXPECT_EQ(plane.generation(), 7);
  EXPECT_EQ(bounding_box(plane), (Rect{-1500, -2, 3000, 3}));
  EXPECT_EQ(live_cells({.cells = io::to_runs(plane)}), live_cells(pattern));
  EXPECT_EQ(live_cells({.cells = io::to_runs(io::to_plane(parse("[[0,1],[1,0]]")))}), "1,0 0,1");
}

TEST(ToPlane, KeepsToTheMemoryLimit) {
  std::string scattered;
  for (int i = 0; i < 500; ++i) {
    scattered += "o99$";
  }
  for (const std::string& cells : {scattered, std::string("50000o")}) {
    const io::Pattern pattern = parse(cells + "!");
    const std::size_t needed = io::to_plane(pattern).memory();
    EXPECT_EQ(io::to_plane(pattern, needed).memory(), needed);
    EXPECT_THROW(static_cast<void>(io::to_plane(pattern, needed - 1)), std::invalid_argument);
  }
}

TEST(ToRuns, RefusesACellThatNoPatternCanHold) {
  Plane plane;
  plane.set({0, 1'000'000'000'000'000'001});
  EXPECT_THROW(static_cast<void>(io::to_runs(plane)), std::out_of_range);
}

}  // namespace
}  // namespace simdlife::test
