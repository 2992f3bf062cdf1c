// Finds the rectangles that overlap another. They are sorted by column and then by row, and each
// half of the list, and of its halves, has its bounds. So a narrow search costs a logarithm for
// each of its columns, however tall it is.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "analysis/pulse.hpp"

namespace simdlife::detail {

/// Its sides are included.
struct Extent {
  double left;
  double right;
  double top;
  double bottom;

  [[nodiscard]] bool overlaps(const Extent& other) const {
    // One comparison, as four would be branches that cannot be predicted.
    return std::max(std::max(left - other.right, other.left - right),
                    std::max(top - other.bottom, other.top - bottom)) <= 0;
  }
};

class ExtentIndex {
 public:
  explicit ExtentIndex(Pulse& pulse) : pulse_(pulse) {}

  /// Of `extent_of(0)` to `extent_of(count - 1)`.
  template <class ExtentOf>
  void build(std::size_t count, ExtentOf extent_of) {
    items_.clear();
    for (std::size_t i = 0; i < count; ++i) items_.push_back({extent_of(i), 0, i});
    if (count <= few) return;
    for (Item& item : items_) item.column = std::floor(item.extent.left + 0.5);
    std::ranges::sort(items_, {},
                      [](const Item& item) { return std::pair(item.column, item.extent.top); });
    bounds_.resize(4 * count / few + 1);
    bound(1, 0, count);
    pulse_.add(count);
  }

  /// Visits their numbers, in each column from the bottom up. `visit` may shrink `area`.
  template <class Visit>
  void for_each_in(const Extent& area, Visit visit) const {
    search(1, 0, items_.size(), items_.size(), area, visit);
  }

  /// Visits each two numbers whose rectangles overlap, once.
  template <class Visit>
  void for_each_pair(Visit visit) const {
    for (std::size_t i = 1; i < items_.size(); ++i) {
      const auto with = [&](std::size_t other) { visit(other, items_[i].number); };
      search(1, 0, items_.size(), i, items_[i].extent, with);
    }
  }

 private:
  static constexpr std::size_t few = 32;  // Rectangles that are quicker to scan than to divide.

  struct Item {
    Extent extent;
    double column;
    std::size_t number;
  };

  // NOLINTNEXTLINE(misc-no-recursion): each call has half as many
  Extent bound(std::size_t node, std::size_t first, std::size_t end) {
    Extent all = items_[first].extent;
    const auto add = [&](const Extent& more) {
      all = {std::min(all.left, more.left), std::max(all.right, more.right),
             std::min(all.top, more.top), std::max(all.bottom, more.bottom)};
    };
    if (end - first <= few) {
      for (std::size_t i = first; i < end; ++i) add(items_[i].extent);
    } else {
      add(bound(2 * node, first, (first + end) / 2));
      add(bound(2 * node + 1, (first + end) / 2, end));
    }
    return bounds_[node] = all;
  }

  // Among the items from `first` to `end` that are before `limit`.
  template <class Visit>
  // NOLINTNEXTLINE(misc-no-recursion): each call has half as many
  void search(std::size_t node, std::size_t first, std::size_t end, std::size_t limit,
              const Extent& area, Visit& visit) const {
    pulse_.add(1);
    if (first >= limit || (node != 1 && !bounds_[node].overlaps(area))) return;
    if (end - first > few) {
      search(2 * node + 1, (first + end) / 2, end, limit, area, visit);
      search(2 * node, first, (first + end) / 2, limit, area, visit);
      return;
    }
    for (std::size_t i = std::min(end, limit); i-- > first;) {
      if (items_[i].extent.overlaps(area)) visit(items_[i].number);
    }
  }

  Pulse& pulse_;
  std::vector<Item> items_;
  std::vector<Extent> bounds_;  // The halves of node n are 2n and 2n + 1.
};

}  // namespace simdlife::detail
