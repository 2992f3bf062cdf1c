// What the plane's two storages have in common.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>

#include <simdlife/plane.hpp>

namespace simdlife::detail {

/// The cells from `first` to `last`, both included. Unlike a Rect, it can be cut to the plane.
struct Box {
  Point first;
  Point last;

  [[nodiscard]] bool empty() const { return first.x > last.x || first.y > last.y; }
  [[nodiscard]] Box within(const Box& other) const {
    return {{std::max(first.x, other.first.x), std::max(first.y, other.first.y)},
            {std::min(last.x, other.last.x), std::min(last.y, other.last.y)}};
  }
  friend bool operator==(const Box&, const Box&) = default;
};

inline constexpr Box whole_plane{{-Plane::max_coordinate, -Plane::max_coordinate},
                                 {Plane::max_coordinate, Plane::max_coordinate}};

/// The part of an area, of no negative size, that is on the plane.
inline Box box_of(Rect area) {
  const auto last = [](std::int64_t first, std::int64_t length) {
    return first > 0 && length > INT64_MAX - first ? INT64_MAX
                                                   : std::max(first + length, INT64_MIN + 1) - 1;
  };
  return whole_plane.within(
      {{area.x, area.y}, {last(area.x, area.width), last(area.y, area.height)}});
}

/// Up to 32 x 32 cells, with column x in bit x. Patches may overlap, but their live cells do not.
struct Patch {
  Point corner;
  std::array<std::uint32_t, 32> rows;

  [[nodiscard]] Box box() const { return {corner, {corner.x + 31, corner.y + 31}}; }
  [[nodiscard]] std::uint32_t row(std::int64_t y) const {
    return rows[static_cast<std::size_t>(y - corner.y)];
  }
};

using PatchVisitor = std::function<void(const Patch&)>;

/// The bits of `length` cells from column `first`.
inline std::uint32_t columns(std::int64_t first, std::int64_t length) {
  return static_cast<std::uint32_t>(((std::uint64_t{1} << length) - 1) << first);
}

/// Takes bits in reading order, and passes on runs that do not touch.
class RunJoiner {
 public:
  explicit RunJoiner(const std::function<void(Run)>& visit) : visit_(visit) {}

  void add(Point start, std::uint32_t bits) {
    while (bits != 0) {
      const int x = std::countr_zero(bits);
      const Run run{start.x + x, start.y, std::countr_one(bits >> x)};
      bits &= bits + (1U << x);  // The carry clears the run.
      if (open_.length != 0 && run.y == open_.y && run.x == open_.x + open_.length) {
        open_.length += run.length;
      } else if (const Run closed = std::exchange(open_, run); closed.length != 0) {
        visit_(closed);
      }
    }
  }

  void finish() const {
    if (open_.length != 0) visit_(open_);
  }

 private:
  const std::function<void(Run)>& visit_;
  Run open_;
};

/// Not to be confused with what `on_progress` may throw.
struct OverLimit : std::length_error {
  using length_error::length_error;
};

[[noreturn]] inline void refuse_memory(std::size_t limit) {
  throw OverLimit("the plane needs more than its memory limit of " + std::to_string(limit) +
                  " bytes");
}

[[noreturn]] inline void refuse_growth() {
  throw std::out_of_range("the pattern grows past the plane's last coordinate, 2^62 - 1");
}

}  // namespace simdlife::detail
