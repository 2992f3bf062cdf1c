#include "pictures/canvas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells.hpp"

namespace simdlife::io::detail {
namespace {

Scale default_scale(const Rect& area) {
  constexpr std::int64_t most_side = 1024;
  constexpr std::int64_t most_zoom = 16;
  return {std::clamp<std::int64_t>(most_side / std::max(area.width, area.height), 1, most_zoom),
          shrink_to_fit(area, {most_side, most_side})};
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

// A lone glider must show, and the ash of a soup, at 3%, must differ from it.
std::uint8_t shade_of(double density) {
  constexpr double faintest = 4;
  return static_cast<std::uint8_t>(faintest + (shade_count - 1 - faintest) * std::sqrt(density));
}

}  // namespace

std::int64_t shrink_to_fit(const Rect& area, Size samples) {
  return std::max((area.width - 1) / samples.width, (area.height - 1) / samples.height) + 1;
}

std::optional<Rect> unite(const std::optional<Rect>& a, const std::optional<Rect>& b) {
  if (!a || !b) {
    return a ? a : b;
  }
  const Point first{std::min(a->x, b->x), std::min(a->y, b->y)};
  return Rect{first.x, first.y, std::max(a->x + a->width, b->x + b->width) - first.x,
              std::max(a->y + a->height, b->y + b->height) - first.y};
}

Frame picture_frame(const std::optional<Rect>& area, std::optional<Scale> scale) {
  constexpr std::size_t most_side = 65535;  // GIF's
  constexpr std::size_t most_pixels = std::size_t{1} << 28;
  Frame frame;
  if (area && area->width > 0 && area->height > 0) {
    frame.area = *area;
  }
  frame.scale = scale.value_or(default_scale(frame.area));
  if (std::max(frame.cols(), frame.rows()) > most_side / frame.zoom() ||
      frame.width() * frame.height() > most_pixels) {
    throw std::invalid_argument("at this --scale, " + std::to_string(frame.area.width) + "x" +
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

Canvas::Canvas(const Frame& frame, const Runs& runs) : Canvas(frame) {
  runs.for_each([this](Run run) { add(run); });
  finish_row();
}

Canvas::Canvas(const Frame& frame, const Plane& plane) : Canvas(frame) {
  plane.for_each_run([this](Run run) { add(run); });
  finish_row();
}

Canvas::Canvas(const Frame& frame, const PackedBoard& board) : Canvas(frame) {
  const auto side = static_cast<std::size_t>(frame.scale.cells);
  const std::size_t cols = board.cols();
  std::vector<std::uint8_t> bits = row_buffer(board);
  for (std::size_t row = 0; !board.empty() && row < board.rows(); ++row) {
    move_to(row / side);
    board.get_row(row, bits);
    for (std::size_t col = 0; col < counts_.size(); ++col) {
      counts_[col] +=
          static_cast<double>(count_cells(bits, col * side, std::min(cols, (col + 1) * side)));
    }
  }
  finish_row();
}

void Canvas::add(Run run) {
  if (!contains(frame_.area, run)) {
    throw std::logic_error("a live cell lies outside the picture");
  }
  const std::int64_t side = frame_.scale.cells;
  move_to(static_cast<std::size_t>((run.y - frame_.area.y) / side));
  for (std::int64_t x = run.x - frame_.area.x, end = x + run.length; x < end;) {
    const std::int64_t taken = std::min(side - x % side, end - x);
    counts_[static_cast<std::size_t>(x / side)] += static_cast<double>(taken);
    x += taken;
  }
}

void Canvas::move_to(std::size_t row) {
  if (row != row_) {
    finish_row();
    row_ = row;
  }
}

void Canvas::finish_row() {
  // The last sample of a row or column may cover fewer cells.
  const auto covered = [side = frame_.scale.cells](std::size_t index, std::int64_t length) {
    return static_cast<double>(std::min(side, length - static_cast<std::int64_t>(index) * side));
  };
  for (std::size_t col = 0; col < counts_.size(); ++col) {
    if (const double count = std::exchange(counts_[col], 0); count != 0) {
      shades_[row_ * counts_.size() + col] =
          shade_of(count / (covered(row_, frame_.area.height) * covered(col, frame_.area.width)));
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

Canvas draw(const Pattern& pattern, std::optional<Scale> scale) {
  if (std::holds_alternative<Batch>(pattern.cells)) {
    throw std::invalid_argument("a batch of boards can be written only as npy");
  }
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    const Rect area{0, 0, static_cast<std::int64_t>(board->cols()),
                    static_cast<std::int64_t>(board->rows())};
    return {picture_frame(area, scale), *board};
  }
  return {picture_frame(pattern.bounds ? pattern.bounds->area : live_box(pattern), scale),
          std::get<Runs>(pattern.cells)};
}

}  // namespace simdlife::io::detail
