// Cells as shades: what PNG, GIF and the terminal all draw from.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// A square of `cells` a side is one sample, drawn as a square of `pixels` a side.
struct Scale {
  std::int64_t pixels = 1;
  std::int64_t cells = 1;
};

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

// The least `Scale::cells` at which `area` fits `samples`.
std::int64_t shrink_to_fit(const Rect& area, Size samples);

// The smallest rectangle that holds both.
std::optional<Rect> unite(const std::optional<Rect>& a, const std::optional<Rect>& b);

// With no area, one dead cell; with no scale, one that suits a screen. Throws std::invalid_argument
// if the picture would be too large.
Frame picture_frame(const std::optional<Rect>& area, std::optional<Scale> scale);

// Shade 0 has no live cell, and the last has no dead one.
inline constexpr std::size_t shade_count = 16;
std::array<std::uint8_t, 3> colour(std::size_t shade);  // red, green, blue

class Canvas {
 public:
  // Every live cell must lie in the frame.
  Canvas(const Frame& frame, const Runs& runs);
  Canvas(const Frame& frame, const Plane& plane);
  // The board must be the size of the frame's area, or empty.
  Canvas(const Frame& frame, const PackedBoard& board);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] std::uint8_t shade(std::size_t row, std::size_t col) const {
    return shades_[row * counts_.size() + col];
  }

  // A shade for each pixel, in reading order.
  [[nodiscard]] std::vector<std::uint8_t> pixels() const;

 private:
  explicit Canvas(const Frame& frame);
  void add(Run run);
  void move_to(std::size_t row);
  void finish_row();

  Frame frame_;
  std::vector<std::uint8_t> shades_;
  std::vector<double> counts_;  // the live cells in each sample of `row_`
  std::size_t row_ = 0;
};

// The pattern's bounds or, with none, its live cells.
Canvas draw(const Pattern& pattern, std::optional<Scale> scale = std::nullopt);

}  // namespace simdlife::io::detail
