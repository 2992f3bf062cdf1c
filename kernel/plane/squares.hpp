// An area cut into squares, and the live cells in each.
#pragma once

#include <span>

#include "base/arithmetic.hpp"
#include "plane/patch.hpp"

namespace simdlife::detail {

/// `to - from`, which may be past any signed number.
inline std::uint64_t distance(std::int64_t from, std::int64_t to) {
  return static_cast<std::uint64_t>(to) - static_cast<std::uint64_t>(from);
}

struct Squares {
  Point origin;
  Box box;  ///< What of the area is on the plane.
  std::uint64_t side;
  std::size_t cols;
  std::span<double> counts;

  /// For a cell in `box`: its square's column and row, and how many cells on the next begins.
  [[nodiscard]] Point square_of(Point cell) const {
    return {static_cast<std::int64_t>(distance(origin.x, cell.x) / side),
            static_cast<std::int64_t>(distance(origin.y, cell.y) / side)};
  }
  [[nodiscard]] Point room_at(Point cell) const {
    return {static_cast<std::int64_t>(side - distance(origin.x, cell.x) % side),
            static_cast<std::int64_t>(side - distance(origin.y, cell.y) % side)};
  }
  [[nodiscard]] double* count_of(Point square) const {
    return &counts[static_cast<std::size_t>(square.y) * cols + static_cast<std::size_t>(square.x)];
  }

  void add(const Patch& patch) const {
    const Box part = box.within(patch.box());
    if (part.empty()) return;
    const std::uint32_t shown = columns(0, part.last.x - part.first.x + 1);
    const auto whole = static_cast<std::int64_t>(std::min<std::uint64_t>(side, 32));
    Point square = square_of(part.first);
    Point room = room_at(part.first);
    for (std::int64_t y = part.first.y; y <= part.last.y; ++y) {
      std::uint64_t bits = patch.row(y) >> (part.first.x - patch.corner.x) & shown;
      double* count = count_of(square);
      for (std::int64_t taken = std::min(room.x, whole); bits != 0; taken = whole) {
        *count++ += static_cast<double>(count_bits(bits & columns(0, taken)));
        bits >>= taken;
      }
      if (--room.y == 0) {
        room.y = whole;
        ++square.y;
      }
    }
  }
};

}  // namespace simdlife::detail
