#include "pictures/canvas.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <span>

#include "cells/states.hpp"

namespace simdlife::io::detail {
namespace {

std::size_t count_cells(std::span<const std::uint8_t> bits, std::size_t col, std::size_t end) {
  std::size_t count = 0;
  while (col < end) {
    const std::size_t taken = std::min(8 - col % 8, end - col);
    const unsigned cells = (unsigned{bits[col / 8]} >> (col % 8)) & ((1U << taken) - 1);
    count += static_cast<std::size_t>(std::popcount(cells));
    col += taken;
  }
  return count;
}

// The first byte from `at` on that is zero or, for `live`, is not; or else the end.
std::size_t find_byte(std::span<const std::uint8_t> bits, std::size_t at, bool live) {
  static constexpr std::array<std::uint8_t, 256> dead{};
  while (live && at < bits.size()) {
    const std::size_t taken = std::min(dead.size(), bits.size() - at);
    if (std::memcmp(&bits[at], dead.data(), taken) != 0) break;
    at += taken;
  }
  while (at < bits.size() && (bits[at] != 0) != live) ++at;
  return at;
}

// A lone glider must show, and the ash of a soup, at 3%, must differ from it.
std::uint8_t shade_of(double density, std::size_t brightest) {
  constexpr double faintest = 4;
  const auto shade =
      static_cast<std::size_t>(faintest + (Picture::brightest - faintest) * std::sqrt(density));
  return static_cast<std::uint8_t>(shade * brightest / Picture::brightest);
}

}  // namespace

Canvas::Canvas(const Frame& frame)
    : frame_(frame), shades_(frame.rows() * frame.cols()), counts_(frame.cols()) {}

Canvas::Canvas(const Frame& frame, const Pattern& pattern) : Canvas(frame) {
  if (const auto states = static_cast<std::size_t>(pattern.rule.states());
      states > 2 && frame.scale.cells == 1) {
    for_each_state_run(pattern, [&](Run run, std::size_t state) {
      const Rect shown = overlap(frame.area, {run.x, run.y, run.length, 1});
      if (shown.width <= 0 || shown.height <= 0) return;
      std::fill_n(
          &shades_[static_cast<std::size_t>((shown.y - frame.area.y) * frame.area.width + shown.x -
                                            frame.area.x)],
          shown.width,
          static_cast<std::uint8_t>((brightest() * (states - state) + states - 2) / (states - 1)));
    });
  } else if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    add(*board, board_origin(pattern));
  } else {
    for_each_run(pattern, [this](Run run) { add(run); });
  }
  finish_row();
  stretch_shades();
}

Canvas::Canvas(const Frame& frame, const Plane& plane) : Canvas(frame) {
  constexpr std::size_t counts_at_once = std::size_t{1} << 20;
  const std::int64_t side = frame.scale.cells;
  // For a large picture it pays to leave out the samples round the live cells.
  constexpr std::size_t large = std::size_t{1} << 16;
  Rect shown = frame.area;
  if (shades_.size() > large) shown = overlap(shown, bounding_box(plane).value_or(Rect{}));
  if (shown.width <= 0 || shown.height <= 0) return;
  const std::int64_t left = (shown.x - frame.area.x) / side * side;
  const std::int64_t width = shown.x + shown.width - frame.area.x - left;
  const std::int64_t bottom = shown.y + shown.height - frame.area.y;
  const std::size_t cols = frame.samples(width);
  const std::size_t end = frame.samples(bottom);
  std::vector<double> counts;
  for (auto first = static_cast<std::size_t>((shown.y - frame.area.y) / side); first < end;) {
    const std::size_t rows = std::min(counts_at_once / cols, end - first);
    const std::int64_t above = static_cast<std::int64_t>(first) * side;
    const std::int64_t height =
        first + rows == end ? bottom - above : static_cast<std::int64_t>(rows) * side;
    counts.resize(rows * cols);
    plane.count_cells({frame.area.x + left, frame.area.y + above, width, height}, side, counts);
    for (std::size_t row = 0; row < rows; ++row, ++first) {
      shade_row(first, static_cast<std::size_t>(left / side),
                std::span(counts).subspan(row * cols, cols));
    }
  }
  stretch_shades();
}

void Canvas::stretch_shades() {
  if (!frame_.is_for_a_file || frame_.scale.cells == 1) return;
  const std::size_t densest = std::ranges::max(shades_);
  for (std::uint8_t& shade : shades_) {
    if (shade != 0) shade = static_cast<std::uint8_t>(shade * brightest() / densest);
  }
}

void Canvas::add(const PackedBoard& board, Point origin) {
  const Rect shown =
      overlap(frame_.area, {origin.x, origin.y, static_cast<std::int64_t>(board.cols()),
                            static_cast<std::int64_t>(board.rows())});
  std::vector<std::uint8_t> bits = row_buffer(board);
  for (std::int64_t y = shown.y; shown.width > 0 && y < shown.y + shown.height; ++y) {
    board.get_row(static_cast<std::size_t>(y - origin.y), bits);
    for (std::size_t first = find_byte(bits, 0, true); first < bits.size();) {
      const std::size_t end = find_byte(bits, first, false);
      const Rect part = overlap(shown, {origin.x + static_cast<std::int64_t>(8 * first), y,
                                        static_cast<std::int64_t>(8 * (end - first)), 1});
      for_each_sample({part.x, y, part.width}, [&](std::int64_t x, std::int64_t length) {
        const auto col = static_cast<std::size_t>(x - origin.x);
        return count_cells(bits, col, col + static_cast<std::size_t>(length));
      });
      first = find_byte(bits, end, true);
    }
  }
}

void Canvas::add(Run run) {
  const Rect shown = overlap(frame_.area, {run.x, run.y, run.length, 1});
  if (shown.width <= 0 || shown.height <= 0) return;
  for_each_sample({shown.x, shown.y, shown.width},
                  [](std::int64_t, std::int64_t length) { return length; });
}

template <class Count>
void Canvas::for_each_sample(Run cells, Count count) {
  const std::int64_t side = frame_.scale.cells;
  move_to(static_cast<std::size_t>((cells.y - frame_.area.y) / side));
  auto col = static_cast<std::size_t>((cells.x - frame_.area.x) / side);
  std::int64_t room = side - (cells.x - frame_.area.x) % side;
  for (; cells.length > 0; ++col, room = side) {
    const std::int64_t taken = std::min(room, cells.length);
    counts_[col] += static_cast<double>(count(cells.x, taken));
    cells.x += taken;
    cells.length -= taken;
  }
}

void Canvas::move_to(std::size_t row) {
  if (row != row_) {
    finish_row();
    row_ = row;
  }
}

void Canvas::finish_row() {
  shade_row(row_, 0, counts_);
  std::ranges::fill(counts_, 0);
}

void Canvas::shade_row(std::size_t row, std::size_t first_col, std::span<const double> counts) {
  // The last sample of a row or column may cover fewer cells.
  const auto covered = [side = frame_.scale.cells](std::size_t index, std::int64_t length) {
    return static_cast<double>(std::min(side, length - static_cast<std::int64_t>(index) * side));
  };
  for (std::size_t col = first_col; col < first_col + counts.size(); ++col) {
    if (const double count = counts[col - first_col]; count != 0) {
      shades_[row * counts_.size() + col] =
          shade_of(count / (covered(row, frame_.area.height) * covered(col, frame_.area.width)),
                   brightest());
    }
  }
}

void Canvas::enlarge(std::size_t row, std::size_t col, std::span<std::uint8_t> line) const {
  const std::size_t zoom = frame_.zoom();
  std::uint8_t* next = line.data();
  for (const std::uint8_t shade : shades(row).subspan(col, line.size() / zoom)) {
    next = std::fill_n(next, zoom, shade);
  }
}

std::vector<std::uint8_t> Canvas::pixels() const {
  const std::size_t width = frame_.width();
  std::vector<std::uint8_t> pixels(width * frame_.height());
  std::uint8_t* line = pixels.data();
  for (std::size_t row = 0; row < frame_.rows(); ++row) {
    enlarge(row, 0, {line, width});
    for (std::size_t copy = 1; copy < frame_.zoom(); ++copy) {
      line = std::copy_n(line, width, line + width) - width;
    }
    line += width;
  }
  return pixels;
}

Canvas draw(const Pattern& pattern) {
  std::optional<Rect> area = pattern.bounds ? pattern.bounds->area : live_box(pattern);
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells);
      board != nullptr && !pattern.bounds) {
    area = {0, 0, static_cast<std::int64_t>(board->cols()),
            static_cast<std::int64_t>(board->rows())};
  }
  const bool on_plane = !pattern.bounds && std::holds_alternative<Runs>(pattern.cells);
  return {picture_frame(area, on_plane, pattern.rule, {}), pattern};
}

}  // namespace simdlife::io::detail
