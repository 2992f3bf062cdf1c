// Positions: x grows to the right and y downwards. On a board, x is the column and y the row.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <simdlife/detail/language.hpp>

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

/// The smallest rectangle that holds both, where none stands for no cells.
[[nodiscard]] constexpr std::optional<Rect> unite(const std::optional<Rect>& a,
                                                  const std::optional<Rect>& b) {
  if (!a || !b) return a ? a : b;
  const std::int64_t x = std::min(a->x, b->x);
  const std::int64_t y = std::min(a->y, b->y);
  return Rect{x, y, std::max(a->x + a->width, b->x + b->width) - x,
              std::max(a->y + a->height, b->y + b->height) - y};
}

/// `length` cells in a row, the leftmost at (x, y).
struct Run {
  std::int64_t x = 0;
  std::int64_t y = 0;
  std::int64_t length = 0;

  friend bool operator==(const Run&, const Run&) = default;
};

}  // namespace simdlife
