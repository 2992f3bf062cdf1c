// A pattern's cells, whichever way they are held, and where they lie.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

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

// The box, widened to the sides of the strip if there is one.
inline Rect across(const std::optional<Bounds>& strip, Rect box) {
  if (!strip) return box;
  const Rect& area = strip->area;
  return area.width != 0 ? Rect{area.x, box.y, area.width, box.height}
                         : Rect{box.x, area.y, box.width, area.height};
}

// For a run that the board does not hold.
std::string describe_outside(const Rect& area, Run run);

// Throws std::invalid_argument unless the board holds the run.
inline void check_inside(const Rect& area, Run run) {
  if (contains(area, run)) return;
  throw std::invalid_argument(describe_outside(area, run) + ", which starts at (" +
                              std::to_string(area.x) + ", " + std::to_string(area.y) + ")");
}

// The position of the top left cell of a pattern's board.
inline Point board_origin(const Pattern& pattern) {
  return pattern.bounds ? Point{pattern.bounds->area.x, pattern.bounds->area.y} : Point{0, 0};
}

// The room that PackedBoard::get_row and set_row need.
inline std::vector<std::uint8_t> row_buffer(const PackedBoard& board) {
  return std::vector<std::uint8_t>(board.empty() ? 0 : (board.cols() + 7) / 8);
}

// The first column from `col` on whose state is `alive`, or else the end of the bits.
inline std::size_t find_cell(std::span<const std::uint8_t> bits, std::size_t col, bool alive) {
  for (; col < 8 * bits.size(); col += 8 - col % 8) {
    const unsigned matches = (bits[col / 8] ^ (alive ? 0U : 0xffU)) >> (col % 8);
    if (matches != 0) {
      return col + static_cast<std::size_t>(std::countr_zero(matches));
    }
  }
  return col;
}

// Calls visit(Run) for every run of live cells, in reading order.
template <class Visit>
void for_each_run(const PackedBoard& board, Point origin, Visit visit) {
  if (board.empty()) return;
  std::vector<std::uint8_t> bits = row_buffer(board);
  for (std::size_t r = 0; r < board.rows(); ++r) {
    board.get_row(r, bits);
    for (std::size_t first = find_cell(bits, 0, true); first < board.cols();) {
      const std::size_t end = find_cell(bits, first, false);
      visit(Run{origin.x + static_cast<std::int64_t>(first),
                origin.y + static_cast<std::int64_t>(r), static_cast<std::int64_t>(end - first)});
      first = find_cell(bits, end, true);
    }
  }
}

template <class Visit>
void for_each_run(const Pattern& pattern, Visit visit) {
  if (const auto* runs = std::get_if<Runs>(&pattern.cells)) {
    runs->for_each(visit);
    return;
  }
  if (std::holds_alternative<Batch>(pattern.cells)) {
    throw std::invalid_argument("a batch is many boards, not one pattern");
  }
  const auto& board = std::get<PackedBoard>(pattern.cells);
  for_each_run(board, board_origin(pattern), visit);
}

// The smallest rectangle that holds every live cell, if there is one.
std::optional<Rect> live_box(const Pattern& pattern);

// The number of live cells.
Count live_count(const Pattern& pattern);

// The pattern with other cells.
Pattern with_cells(const Pattern& pattern, decltype(Pattern::cells) cells);

// As `to_board`, but relative cells stay so.
PackedBoard held_board(const Pattern& pattern, std::size_t memory_limit);

// Throws std::invalid_argument if the cells disagree with the bounds.
void check_bounds(const Pattern& pattern);

}  // namespace simdlife::io::detail
