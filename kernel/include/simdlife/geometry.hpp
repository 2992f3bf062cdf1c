// Positions: x grows to the right and y downwards. On a board, x is the column and y the row.
#pragma once

#include <cstdint>

namespace simdlife {

struct Point {
  std::int64_t x = 0;
  std::int64_t y = 0;

  friend bool operator==(const Point&, const Point&) = default;
};

/// The `width` by `height` cells whose top left one is (x, y).
struct Rect {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t width = 0;
  std::int64_t height = 0;

  friend bool operator==(const Rect&, const Rect&) = default;
};

/// `length` cells in a row, the leftmost at (x, y).
struct Run {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t length = 0;

  friend bool operator==(const Run&, const Run&) = default;
};

}  // namespace simdlife
