// Cutting cells into clusters that share no neighbour.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <simdlife/plane.hpp>

namespace simdlife::detail {

/// Cells this far apart have a neighbour in common.
inline constexpr std::int64_t within_reach = 2;

/// Sets of numbers that can be merged.
class Partition {
 public:
  explicit Partition(std::size_t count = 0) { reset(count); }
  void reset(std::size_t count) {
    parents_.resize(count);
    for (std::size_t i = 0; i < count; ++i) parents_[i] = i;
  }

  /// The least member of its set.
  std::size_t of(std::size_t member) {
    while (parents_[member] != member) {
      parents_[member] = parents_[parents_[member]];
      member = parents_[member];
    }
    return member;
  }

  /// Returns whether they were apart.
  bool merge(std::size_t a, std::size_t b) {
    a = of(a);
    b = of(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::vector<std::size_t> parents_;
};

/// Merges the numbers of runs, in reading order, that are within reach of each other. Each of the
/// three rows within reach has a cursor, which only moves on.
inline void group_runs(std::span<const Run> runs, Partition& groups) {
  std::array<std::size_t, within_reach + 1> cursors{};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    for (std::int64_t up = 0; up <= within_reach; ++up) {
      std::size_t& at = cursors[static_cast<std::size_t>(up)];
      const std::int64_t y = run.y - up;
      while (runs[at].y < y ||
             (runs[at].y == y && runs[at].x + runs[at].length + within_reach <= run.x))
        ++at;
      for (std::size_t j = at;
           j < i && runs[j].y == y && runs[j].x < run.x + run.length + within_reach; ++j)
        groups.merge(i, j);
    }
  }
}

}  // namespace simdlife::detail
