// Cells as shades: what PNG, GIF and the terminal all draw from.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// The part of the universe that a picture shows. `area` is never empty.
struct Frame {
  Rect area{0, 0, 1, 1};
  Scale scale{};

  [[nodiscard]] std::size_t cols() const { return samples(area.width); }
  [[nodiscard]] std::size_t rows() const { return samples(area.height); }
  [[nodiscard]] std::size_t zoom() const { return static_cast<std::size_t>(scale.pixels); }
  [[nodiscard]] std::size_t width() const { return cols() * zoom(); }
  [[nodiscard]] std::size_t height() const { return rows() * zoom(); }
  [[nodiscard]] std::size_t samples(std::int64_t length) const {
    return static_cast<std::size_t>((length - 1) / scale.cells + 1);
  }
};

// With no area, one dead cell; with no scale, one that suits a screen. Throws std::invalid_argument
// if the picture would be too large.
Frame picture_frame(const std::optional<Rect>& area, std::optional<Scale> scale);

// Shade 0 has no live cell, and the last has no dead one.
inline constexpr std::size_t shade_count = Picture::brightest + 1;
std::array<std::uint8_t, 3> colour(std::size_t shade);  // red, green, blue

class Canvas {
 public:
  // Cells outside the frame are left out. A batch throws std::invalid_argument.
  Canvas(const Frame& frame, const Pattern& pattern);
  Canvas(const Frame& frame, const Plane& plane);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] std::uint8_t shade(std::size_t row, std::size_t col) const {
    return shades_[row * counts_.size() + col];
  }

  [[nodiscard]] Picture picture() && { return {frame_.rows(), frame_.cols(), std::move(shades_)}; }

  // A shade for each pixel, in reading order.
  [[nodiscard]] std::vector<std::uint8_t> pixels() const;

 private:
  explicit Canvas(const Frame& frame);
  void add(Run run);
  void add(const PackedBoard& board, Point origin);
  // Adds `count(x, length)` for each part of the cells that lies in one sample.
  template <class Count>
  void for_each_sample(Run cells, Count count);
  void move_to(std::size_t row);
  void finish_row();
  void shade_row(std::size_t row, std::span<const double> counts);

  Frame frame_;
  std::vector<std::uint8_t> shades_;
  std::vector<double> counts_;  // the live cells in each sample of `row_`
  std::size_t row_ = 0;
};

// The pattern's bounds or, with none, its live cells.
Canvas draw(const Pattern& pattern);

}  // namespace simdlife::io::detail
