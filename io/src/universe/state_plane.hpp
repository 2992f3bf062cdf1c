// The infinite plane, or a grid on it, at a byte a cell, for Generations and Larger than Life.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include <simdlife/simdlife.hpp>

namespace simdlife::io::detail {

// It holds only the squares that have a cell. Each runs in a window, with a halo, as a board.
class StatePlane {
 public:
  // The grid's edges are dead all round, or a torus. A side of 0 is infinite.
  StatePlane(const Rule& rule, const Bounds& grid);

  // Throws std::length_error past the limit.
  void fill(Run run, std::uint8_t state, std::size_t memory_limit);
  void copy_to(BoardView cells, Point top_left) const;

  // Takes up to so many generations, and returns how many. If it throws, nothing has changed.
  std::int64_t advance(std::int64_t generations, const Options& options);

  // Calls `visit(start, cells)` for pieces of rows that cover every cell, in reading order.
  template <class Visit>
  void for_each_row(Visit visit) const {
    for (auto first = squares_.begin(); first != squares_.end();) {
      const auto end = squares_.upper_bound({first->first.first, INT64_MAX});
      for (std::int64_t y = 0; y < side_; ++y) {
        for (auto at = first; at != end; ++at) {
          const auto& [cells, box] = at->second;
          if (y < box.y || y >= box.y + box.height) continue;
          visit(Point{at->first.second + box.x, at->first.first + y},
                cells.row(static_cast<std::size_t>(y))
                    .subspan(static_cast<std::size_t>(box.x), static_cast<std::size_t>(box.width)));
        }
      }
      first = end;
    }
  }

 private:
  struct Square {
    Board cells;
    Rect box;  // It holds all that are not 0.
  };
  using Corner = std::pair<std::int64_t, std::int64_t>;  // y and x

  template <class Visit>
  void for_each_corner(Rect area, Visit visit) const;
  template <class Visit>
  void for_each_image(Rect area, Visit visit) const;
  void check_memory(std::size_t squares, std::size_t limit) const;

  Bounds grid_;
  std::int64_t range_;
  std::int64_t depth_;  // in generations
  std::int64_t side_;
  std::map<Corner, Square> squares_;
};

}  // namespace simdlife::io::detail
