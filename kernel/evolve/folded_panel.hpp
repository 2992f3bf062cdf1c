// A panel for a board that is wide but has too few rows to fill the 64 bits of a lane. It is cut
// into 64 bands of columns, which overlap by their halos, and each band takes one bit:
//
//     | band 0      |
//                | band 1      |              bit 0  | band 0      |
//                           | band 2 ...      bit 1  | band 1      |
#pragma once

#include <algorithm>
#include <array>

#include "board/bit_rows.hpp"
#include "choice/geometry.hpp"
#include "evolve/panel_count.hpp"

namespace simdlife::detail {

/// Used like a Panel whose columns do not wrap, for up to `halo` generations a load.
class FoldedPanel {
 public:
  /// `halo` is a multiple of 8.
  FoldedPanel(const Setup& setup, std::size_t most_rows, std::size_t most_cols, std::size_t halo,
              bool compares)
      : halo_(halo),
        panel_(setup, 64 * most_rows, Folding::band_step(most_cols, halo) + 2 * halo, compares),
        rows_(most_rows, divide_up(most_cols, 8)) {}

  template <class Fill>
  void load(PanelShape shape, Fill fill) {
    shape_ = shape;
    step_ = Folding::band_step(shape.cols, halo_);
    band_cols_ = std::min(step_ + 2 * halo_, shape.cols);
    for (std::size_t r = 0; r < shape.rows; ++r) fill(r, rows_.row(r).data());
    // Beside a live top, a dead side is only a cut, and would ask for corners.
    const Edge sides =
        corners_agree({shape.top_bottom, shape.left_right}) ? shape.left_right : shape.top_bottom;
    panel_.load({64 * shape.rows, band_cols_, shape.top_bottom, sides, true},
                [&](std::size_t row, std::uint8_t* bits) {
                  if (row / shape.rows >= bands()) return;
                  copy_bits(rows_.row(row % shape.rows).data(), band_start(row / shape.rows), bits,
                            0, band_cols_);
                });
  }

  void advance(std::int64_t generations) { panel_.advance(generations); }

  [[nodiscard]] Panel& panel() { return panel_; }

  /// Where `panel()` has these columns, which leave out at most a halo at each side: in the first
  /// band, in those between and in the last. A column is in the first band that has it right.
  [[nodiscard]] std::array<PanelRegion, 3> regions_of(Interval cols) const {
    const std::size_t rows = shape_.rows;
    const std::size_t last = bands() - 1;
    if (last == 0) return {{{{0, rows}, cols}}};
    const std::size_t start = band_start(last);
    return {{{{0, rows}, {cols.begin, step_ + halo_}},
             {{rows, last * rows}, {halo_, step_ + halo_}},
             {{last * rows, (last + 1) * rows}, {last * step_ + halo_ - start, cols.end - start}}}};
  }

  template <class Take>
  void store(std::size_t begin, std::size_t end, Take take) {
    panel_.store(0, bands() * shape_.rows, [&](std::size_t row, const std::uint8_t* bits) {
      const std::size_t band = row / shape_.rows;
      const std::size_t first = band == 0 ? 0 : halo_;
      const std::size_t last = band + 1 == bands() ? band_cols_ : band_cols_ - halo_;
      copy_bits(bits, first, rows_.row(row % shape_.rows).data(), band_start(band) + first,
                last - first);
    });
    for (std::size_t r = begin; r < end; ++r) take(r, rows_.row(r).data());
  }

 private:
  [[nodiscard]] std::size_t bands() const { return 1 + divide_up(shape_.cols - band_cols_, step_); }

  // The last band is moved back to end with the panel, so that its edge is the panel's.
  [[nodiscard]] std::size_t band_start(std::size_t band) const {
    return std::min(band * step_, shape_.cols - band_cols_);
  }

  std::size_t halo_;
  Panel panel_;
  Buffer rows_;
  PanelShape shape_{};
  std::size_t step_ = 0;
  std::size_t band_cols_ = 0;
};

}  // namespace simdlife::detail
