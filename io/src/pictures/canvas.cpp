#include "pictures/canvas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>

#include "cells.hpp"
#include "limits.hpp"

namespace simdlife::io::detail {
namespace {

Scale default_scale(const Rect& area) {
  constexpr std::int64_t most_side = 1024;
  constexpr std::int64_t most_zoom = 16;
  const std::int64_t side = std::max(area.width, area.height);
  return {std::clamp<std::int64_t>(most_side / side, 1, most_zoom), (side - 1) / most_side + 1};
}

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

// Its sides are 0 or less if there is none.
Rect overlap(const Rect& a, const Rect& b) {
  const Point first{std::max(a.x, b.x), std::max(a.y, b.y)};
  return {first.x, first.y, std::min(a.x + a.width, b.x + b.width) - first.x,
          std::min(a.y + a.height, b.y + b.height) - first.y};
}

// A lone glider must show, and the ash of a soup, at 3%, must differ from it.
std::uint8_t shade_of(double density) {
  constexpr double faintest = 4;
  return static_cast<std::uint8_t>(faintest + (shade_count - 1 - faintest) * std::sqrt(density));
}

}  // namespace

Frame picture_frame(const std::optional<Rect>& area, std::optional<Scale> scale) {
  constexpr std::size_t most_side = 65535;  // GIF's
  Frame frame;
  if (area && area->width > 0 && area->height > 0) {
    frame.area = *area;
  }
  frame.scale = scale.value_or(default_scale(frame.area));
  if (std::min(frame.scale.pixels, frame.scale.cells) < 1) {
    throw OptionError(OptionError::scale, "a picture's scale must be of positive numbers");
  }
  if (std::max(frame.cols(), frame.rows()) > most_side / frame.zoom() ||
      frame.width() * frame.height() > most_picture_pixels) {
    throw OptionError(OptionError::scale,
                      "at this scale, " + std::to_string(frame.area.width) + "x" +
                          std::to_string(frame.area.height) +
                          " cells exceed a picture's 65535 pixels a side or 2^28 in all");
  }
  return frame;
}

std::array<std::uint8_t, 3> colour(std::size_t shade) {
  const auto mix = [shade](std::size_t dead, std::size_t alive) {
    return static_cast<std::uint8_t>(dead + (alive - dead) * shade / (shade_count - 1));
  };
  return {mix(16, 240), mix(20, 246), mix(28, 252)};
}

Canvas::Canvas(const Frame& frame)
    : frame_(frame), shades_(frame.rows() * frame.cols()), counts_(frame.cols()) {}

Canvas::Canvas(const Frame& frame, const Pattern& pattern) : Canvas(frame) {
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    add(*board, board_origin(pattern));
  } else {
    for_each_run(pattern, [this](Run run) { add(run); });
  }
  finish_row();
}

Canvas::Canvas(const Frame& frame, const Plane& plane) : Canvas(frame) {
  constexpr std::size_t counts_at_once = std::size_t{1} << 20;
  const std::int64_t side = frame.scale.cells;
  const std::size_t cols = frame.cols();
  std::vector<double> counts;
  for (std::size_t first = 0, rows = 0; first < frame.rows(); first += rows) {
    rows = std::min(counts_at_once / cols, frame.rows() - first);
    const std::int64_t above = static_cast<std::int64_t>(first) * side;
    const std::int64_t height = first + rows == frame.rows()
                                    ? frame.area.height - above
                                    : static_cast<std::int64_t>(rows) * side;
    counts.resize(rows * cols);
    plane.count_cells({frame.area.x, frame.area.y + above, frame.area.width, height}, side, counts);
    for (std::size_t row = 0; row < rows; ++row) {
      shade_row(first + row, std::span(counts).subspan(row * cols, cols));
    }
  }
}

void Canvas::add(const PackedBoard& board, Point origin) {
  const Rect shown =
      overlap(frame_.area, {origin.x, origin.y, static_cast<std::int64_t>(board.cols()),
                            static_cast<std::int64_t>(board.rows())});
  std::vector<std::uint8_t> bits = row_buffer(board);
  for (std::int64_t y = shown.y; shown.width > 0 && y < shown.y + shown.height; ++y) {
    board.get_row(static_cast<std::size_t>(y - origin.y), bits);
    for_each_sample({shown.x, y, shown.width}, [&](std::int64_t x, std::int64_t length) {
      const auto col = static_cast<std::size_t>(x - origin.x);
      return count_cells(bits, col, col + static_cast<std::size_t>(length));
    });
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
  shade_row(row_, counts_);
  std::ranges::fill(counts_, 0);
}

void Canvas::shade_row(std::size_t row, std::span<const double> counts) {
  // The last sample of a row or column may cover fewer cells.
  const auto covered = [side = frame_.scale.cells](std::size_t index, std::int64_t length) {
    return static_cast<double>(std::min(side, length - static_cast<std::int64_t>(index) * side));
  };
  for (std::size_t col = 0; col < counts.size(); ++col) {
    if (const double count = counts[col]; count != 0) {
      shades_[row * counts.size() + col] =
          shade_of(count / (covered(row, frame_.area.height) * covered(col, frame_.area.width)));
    }
  }
}

std::vector<std::uint8_t> Canvas::pixels() const {
  const std::size_t zoom = frame_.zoom();
  std::vector<std::uint8_t> pixels(frame_.width() * frame_.height());
  std::uint8_t* next = pixels.data();
  for (std::size_t row = 0; row < frame_.rows(); ++row) {
    const std::uint8_t* line = next;
    for (std::size_t col = 0; col < counts_.size(); ++col) {
      next = std::fill_n(next, zoom, shade(row, col));
    }
    for (std::size_t copy = 1; copy < zoom; ++copy) {
      next = std::copy_n(line, frame_.width(), next);
    }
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
  return {picture_frame(area, std::nullopt), pattern};
}

}  // namespace simdlife::io::detail
