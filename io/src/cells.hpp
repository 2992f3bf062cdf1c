// A pattern's cells, whichever way they are held, and where they lie.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <variant>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// Where Golly puts a bounded grid: round the origin.
inline Rect centred(Size size) {
  return {-(size.width / 2), -(size.height / 2), size.width, size.height};
}

inline bool contains(const Rect& area, const Run& run) {
  return run.y >= area.y && run.y - area.y < area.height && run.x >= area.x &&
         run.x - area.x + run.length <= area.width;
}

// The position of the top left cell of a pattern's Board.
inline Point board_origin(const Pattern& pattern) {
  return pattern.bounds ? Point{pattern.bounds->area.x, pattern.bounds->area.y} : Point{0, 0};
}

// Calls visit(Run) for every run of live cells, in reading order.
template <class Visit>
void for_each_run(const Pattern& pattern, Visit visit) {
  if (const auto* runs = std::get_if<Runs>(&pattern.cells)) {
    runs->for_each(visit);
    return;
  }
  const auto& board = std::get<Board>(pattern.cells);
  const Point origin = board_origin(pattern);
  for (std::size_t r = 0; r < board.rows(); ++r) {
    const auto row = board.row(r);
    for (std::size_t c = 0; c < row.size(); ++c) {
      const std::size_t first = c;
      while (c < row.size() && (row[c] & 1) != 0) {
        ++c;
      }
      if (c != first) {
        visit(Run{origin.x + static_cast<std::int64_t>(first),
                  origin.y + static_cast<std::int64_t>(r), static_cast<std::int64_t>(c - first)});
      }
    }
  }
}

// The smallest rectangle that holds every live cell, if there is one.
std::optional<Rect> live_box(const Pattern& pattern);

// Throws std::invalid_argument if the cells disagree with the bounds.
void check_bounds(const Pattern& pattern);

}  // namespace simdlife::io::detail
