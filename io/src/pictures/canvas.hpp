// Cells as shades: what PNG, GIF and the terminal all draw from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <simdlife/io.hpp>

#include "pictures/frame.hpp"

namespace simdlife::io::detail {

class Canvas {
 public:
  // Cells outside the frame are left out. A batch throws std::invalid_argument.
  Canvas(const Frame& frame, const Pattern& pattern);
  Canvas(const Frame& frame, const Plane& plane);

  [[nodiscard]] const Frame& frame() const { return frame_; }
  [[nodiscard]] std::span<const std::uint8_t> shades(std::size_t row) const {
    return std::span(shades_).subspan(row * counts_.size(), counts_.size());
  }

  [[nodiscard]] Picture picture() && { return {frame_.rows(), frame_.cols(), std::move(shades_)}; }

  // Fills a line of pixels from the row's samples, from `col` on.
  void enlarge(std::size_t row, std::size_t col, std::span<std::uint8_t> line) const;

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
  void stretch_shades();
  [[nodiscard]] std::size_t brightest() const {
    return frame_.is_for_a_file ? frame_.palette.size() - 1 : Picture::brightest;
  }
  void shade_row(std::size_t row, std::size_t first_col, std::span<const double> counts);

  Frame frame_;
  std::vector<std::uint8_t> shades_;
  std::vector<double> counts_;  // the live cells in each sample of `row_`
  std::size_t row_ = 0;
};

// The pattern's bounds or, with none, its live cells.
Canvas draw(const Pattern& pattern);

}  // namespace simdlife::io::detail
