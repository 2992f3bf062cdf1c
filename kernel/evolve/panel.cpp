#include "evolve/panel.hpp"

#include <algorithm>
#include <cstring>

#include "choice/geometry.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t lane_bytes = 8;

std::ptrdiff_t signed_size(std::size_t size) { return static_cast<std::ptrdiff_t>(size); }

// Whole bytes, so that each lane's columns start on a byte of a packed row.
std::size_t width_for(std::size_t cols, std::size_t vector_bytes) {
  return round_up(divide_up(cols, vector_bytes / lane_bytes), 8);
}

// A long line takes an odd number of cache lines, or the transposition's stores would share a set.
std::size_t line_step_for(std::size_t height, std::size_t vector_bytes) {
  const std::size_t bytes = height * vector_bytes;
  return bytes <= 512 ? bytes : (divide_up(bytes, cache_line) | 1) * cache_line;
}

// A wave of depth d computes d - 1 ghost lines a generation, so it is kept to 1/32 of the width.
std::size_t deepest_wave(const Knobs& knobs, std::size_t width) {
  return std::min(knobs.wave_depth, 1 + width / 32);
}

struct Capacity {
  Capacity(const Setup& setup, std::size_t rows, std::size_t cols) {
    const std::size_t vector_bytes = panel_kernels(setup, cols).vector_bytes;
    const std::size_t width = width_for(cols, vector_bytes);
    lines = width + 4 * deepest_wave(setup.knobs, width) + 1;
    corner_lines = setup.edges.has(Edge::alive) ? lines : 0;
    line_bytes = line_step_for(divide_up(rows + 2, 64), vector_bytes);
    row_bytes = round_up(width * vector_bytes / 64 + lane_bytes, lane_bytes);
    if (row_bytes > cache_line) row_bytes = (divide_up(row_bytes, cache_line) | 1) * cache_line;
  }

  std::size_t lines;
  std::size_t corner_lines;
  std::size_t line_bytes;
  std::size_t row_bytes;
};

}  // namespace

Panel::Panel(const Setup& setup, std::size_t most_rows, std::size_t most_cols, bool compares)
    : setup_(setup),
      kernels_(panel_kernels(setup, most_cols)),
      knobs_(setup.knobs),
      vector_bytes_(panel_kernels(setup, most_cols).vector_bytes) {
  const Capacity capacity(setup, most_rows, most_cols);
  const std::size_t part = std::max<std::size_t>(counted_part_bytes / capacity.line_bytes, 1);
  // The tally takes eight lines at a time, which is worth a part that is a little too large.
  compared_lines_ = !compares ? 0 : part < 8 ? part : (part + 2) / 8 * 8;
  lines_ = Buffer(capacity.lines + compared_lines_, capacity.line_bytes);
  staging_ = Buffer(64, capacity.row_bytes);
  corners_ = Buffer(capacity.corner_lines, vector_bytes_);
  static_cast<void>(setup.circuit());  // Now, as loads may be on several threads.
  sweep_.lines_are_columns = true;
}

std::size_t Panel::memory_for(const Setup& setup, std::size_t most_rows, std::size_t most_cols) {
  const Capacity capacity(setup, most_rows, most_cols);
  return capacity.lines * capacity.line_bytes + 64 * capacity.row_bytes +
         capacity.corner_lines * panel_kernels(setup, most_cols).vector_bytes;
}

void Panel::reshape(PanelShape shape) {
  sweep_.rule = {setup_.rule.birth, setup_.rule.survival};
  sweep_.circuit = setup_.circuit().get();
  shape_ = shape;
  // A line's ends can stand for the rows beyond. The sides have the last word at a corner.
  const bool full = shape.rows % 64 == 0;
  const bool cornered = !corners_agree({shape.top_bottom, shape.left_right});
  const bool by_ends = !shape.bare_ghosts && (cornered ? full && corners_.rows() != 0
                                                       : full || shape.top_bottom == Edge::dead);
  first_place_ = by_ends ? 0 : 1;
  height_ = divide_up(shape.rows + 2 * first_place_, 64);
  const std::size_t width = width_for(shape.cols, vector_bytes_);
  const std::size_t line_step = line_step_for(height_, vector_bytes_);
  width_ = signed_size(width);
  line_step_ = signed_size(line_step);
  wave_depth_ = width * line_step <= knobs_.wave_from_kib << 10
                    ? 1
                    : signed_size(deepest_wave(knobs_, width));
  strip_lines_ = signed_size(divide_up(knobs_.strip_kib << 10, line_step));
  origin_ = 2 * wave_depth_;

  const auto bit_at = [&](std::size_t place) {
    return LineBit{place % height_, static_cast<int>(place / height_)};
  };
  sweep_.height = height_;
  sweep_.walls = beyond_of(shape.top_bottom);
  sweep_.ends = shape.apart                                  ? ends_for(shape.top_bottom)
                : by_ends && cornered                        ? LineEnds::cornered
                : !by_ends || shape.top_bottom == Edge::dead ? LineEnds::stack
                : shape.top_bottom == Edge::wrap             ? LineEnds::ring
                                                             : LineEnds::walled_stack;
  sweep_.ghosts = by_ends && !full ? 1 : 0;
  if (sweep_.ghosts == 1) sweep_.ghost[0] = bit_at(shape.rows);
  if (!by_ends && !shape.bare_ghosts) {
    const bool wrap = shape.top_bottom == Edge::wrap;
    sweep_.ghosts = wrap || shape.top_bottom == Edge::mirror ? 2 : 3;
    sweep_.ghost[0] = bit_at(0);
    sweep_.source[0] = bit_at(wrap ? shape.rows : 1);
    sweep_.ghost[1] = bit_at(shape.rows + 1);
    sweep_.source[1] = bit_at(wrap ? 1 : shape.rows);
  }

  for (std::ptrdiff_t i = -wave_depth_;
       sweep_.ends == LineEnds::cornered && i < width_ + wave_depth_; ++i) {
    for (std::size_t at = 0; at < vector_bytes_; at += lane_bytes) {
      const std::ptrdiff_t col = i + signed_size(at / lane_bytes) * width_;
      const Edge edge =
          col >= 0 && col < signed_size(shape.cols) ? shape.top_bottom : shape.left_right;
      std::memset(corners(i) + at, edge == Edge::alive ? 0xff : 0, lane_bytes);
    }
  }

  outer_column_count_ = 0;
  if (shape.left_right == Edge::wrap) return;
  for (const std::ptrdiff_t col : {std::ptrdiff_t{-1}, signed_size(shape.cols)}) {
    for_each_place(col, wave_depth_, [&](ColumnPlace place) {
      outer_columns_[outer_column_count_++] = {place, place.line + (col < 0 ? 1 : -1)};
    });
  }
}

std::ptrdiff_t Panel::bit_of(Point cell) const {
  const auto col = static_cast<std::ptrdiff_t>(cell.x);
  const std::ptrdiff_t lane =
      std::clamp<std::ptrdiff_t>(col, 0, signed_size(shape_.cols) - 1) / width_;
  const auto place = static_cast<std::size_t>(cell.y) + first_place_;
  return 8 * (col - lane * width_) * line_step_ + 64 * lane +
         signed_size(8 * (place % height_) * vector_bytes_ + place / height_);
}

Transposition Panel::transposition(std::size_t vector) const {
  const auto width = static_cast<std::size_t>(width_);
  return {staging_.data(),
          staging_.cols(),
          width / 8,
          line(0) + vector * vector_bytes_,
          static_cast<std::size_t>(line_step_),
          width};
}

template <class Visit>
void Panel::for_each_place(std::ptrdiff_t col, std::ptrdiff_t ghosts, Visit visit) const {
  for (std::size_t lane = 0; lane < vector_bytes_ / lane_bytes; ++lane, col -= width_) {
    if (col >= -ghosts && col < width_ + ghosts) visit(ColumnPlace{col, lane});
  }
}

std::uint8_t* Panel::column(std::size_t col) const {
  const auto width = static_cast<std::size_t>(width_);
  return line(signed_size(col % width)) + col / width * lane_bytes;
}

void Panel::copy_column(const std::uint8_t* from, std::size_t from_step, std::uint8_t* to,
                        std::size_t to_step) const {
  for (std::size_t i = 0, height = height_; i < height; ++i) {
    std::memcpy(to + i * to_step, from + i * from_step, lane_bytes);
  }
}

void Panel::get_columns(std::size_t first, std::size_t count, std::uint8_t* to) const {
  for (std::size_t i = 0; i < count; ++i) {
    copy_column(column(first + i), vector_bytes_, to + i * height_ * lane_bytes, lane_bytes);
  }
}

void Panel::set_columns(std::size_t first, std::size_t count, const std::uint8_t* from) {
  for (std::size_t i = 0; i < count; ++i) {
    copy_column(from + i * height_ * lane_bytes, lane_bytes, column(first + i), vector_bytes_);
  }
}

void Panel::fill_outer_column(std::uint8_t* to, const std::uint8_t* inside) const {
  const std::size_t step = vector_bytes_;
  if (shape_.left_right == Edge::mirror) return copy_column(inside, step, to, step);
  const std::uint64_t cells = shape_.left_right == Edge::alive ? ~std::uint64_t{0} : 0;
  for (std::size_t at = 0, end = height_ * step; at < end; at += step) {
    std::memcpy(to + at, &cells, lane_bytes);
  }
}

void Panel::fill_ghost_lines(std::ptrdiff_t ghosts) {
  // Each lane goes on where its neighbour's columns are. If the columns fill the lanes and there is
  // no wall, that is all.
  const bool wrap = shape_.left_right == Edge::wrap;
  kernels_.bits().slide(
      {line(0), line(width_), static_cast<std::size_t>(ghosts * line_step_), wrap});
  if (shape_.cols == static_cast<std::size_t>(width_) * (vector_bytes_ / lane_bytes) &&
      !is_wall(shape_.left_right))
    return;

  const auto word = [&](ColumnPlace place) { return line(place.line) + place.lane * lane_bytes; };
  for (const OuterColumn& outer : std::span(outer_columns_).first(outer_column_count_)) {
    if (std::min(outer.line, outer.inside) >= -ghosts &&
        std::max(outer.line, outer.inside) < width_ + ghosts)
      fill_outer_column(word(outer), word({outer.inside, outer.lane}));
  }
  if (!wrap) return;
  const std::ptrdiff_t cols = signed_size(shape_.cols);
  const auto copy = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
    for_each_place(from, 0, [&](ColumnPlace source) {
      for_each_place(to, ghosts, [&](ColumnPlace place) {
        copy_column(word(source), vector_bytes_, word(place), vector_bytes_);
      });
    });
  };
  for (std::ptrdiff_t i = 0; i < ghosts; ++i) {
    copy(cols - 1 - i, -1 - i);
    copy(i, cols + i);
  }
}

// Takes `depth` generations in one trip along the lines. Each follows two lines behind the one
// before it, so that a line is brought into the L1 cache once for them all:
//
//     generation 1   done done done done [ strip ] . . . .
//     generation 2   done done [ strip ] . . . .
//     generation 3   [ strip ] . . . .
//
// Each generation lands one line back from where it was, so the trips take turns in direction.
void Panel::sweep_lines(std::ptrdiff_t depth) {
  const bool forwards = origin_ >= 2 * wave_depth_;
  std::uint8_t* const start = forwards ? line(-depth) : line(width_ - 1 + depth);
  sweep_.step = forwards ? line_step_ : -line_step_;
  const std::ptrdiff_t length = width_ + 2 * (depth - 1);
  const std::ptrdiff_t strip = depth == 1 ? length : strip_lines_;
  for (std::ptrdiff_t front = 0; front < length; front += strip) {
    for (std::ptrdiff_t level = 0; level < depth; ++level) {
      const std::ptrdiff_t begin = std::max<std::ptrdiff_t>(front - 2 * level, 0);
      const std::ptrdiff_t end = std::min(front + strip, length) - 2 * level;
      if (begin >= end) break;
      sweep_.first = start + begin * sweep_.step;
      sweep_.corners =
          corners(forwards ? begin + level - depth : width_ - 1 + depth - begin - level);
      sweep_.count = static_cast<std::size_t>(end - begin);
      kernels_.bits().sweep(sweep_);
      if (level == depth - 1) break;
      // A column is filled once both it and the one inside are new. Till then, no cell needs it.
      for (const OuterColumn& outer : std::span(outer_columns_).first(outer_column_count_)) {
        const auto index = [&](std::ptrdiff_t own) {
          return (forwards ? own : width_ - 1 - own) + depth - 1 - level;
        };
        const std::ptrdiff_t at = index(outer.line);
        const std::ptrdiff_t inside = index(outer.inside);
        const std::ptrdiff_t later = std::max(at, inside);
        std::uint8_t* const lane = start + outer.lane * lane_bytes;
        if (later >= std::max<std::ptrdiff_t>(begin, 1) && later < end)
          fill_outer_column(lane + at * sweep_.step, lane + inside * sweep_.step);
      }
    }
  }
  origin_ += forwards ? -depth : depth;
}

void Panel::advance(std::int64_t generations) {
  for (; generations > 0; generations -= wave_depth_) {
    const auto depth =
        static_cast<std::ptrdiff_t>(std::min<std::int64_t>(generations, wave_depth_));
    fill_ghost_lines(depth);
    sweep_lines(depth);
  }
}

}  // namespace simdlife::detail
