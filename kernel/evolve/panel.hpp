// A board of its own, small enough for the cache, in the layout of the bit kernel.
//
// It is cut into 64 slabs of `height` rows, one for each bit of a lane, and into a slab of `width`
// columns for each lane of a vector:
//
//               lane 0      lane 1      ...
//             +-----------+-----------+
//      bit 0  | . x . . . | . x . . . |      The cells marked x are one vector. The vectors of a
//             | . . . . . | . . . . . |      column make a line, `height` long, and there are
//             +-----------+-----------+      `width` lines.
//      bit 1  | . x . . . | . x . . . |
//             | . . . . . | . . . . . |      Past a line's end is its start, one bit further on.
//       ...   +-----------+-----------+      Past the last line is the first, one lane further on.
#pragma once

#include <array>

#include <simdlife/detail/buffer.hpp>

#include "base/arithmetic.hpp"
#include "bits/bit_count.hpp"
#include "setup/setup.hpp"

namespace simdlife::detail {

struct PanelShape {
  std::size_t rows;
  std::size_t cols;
  bool wrap_rows;  ///< Do the first and last rows touch? If not, all beyond them is dead.
  bool wrap_cols;
  bool apart = false;  ///< Is each of the 64 slabs of rows a board of its own?
};

struct PanelRegion {
  Interval rows;
  Interval cols;
};

class Panel {
 public:
  /// Takes all the memory for any shape up to this size. `setup` must outlive it, and may change
  /// its rule between loads, to one whose circuit is worked out.
  Panel(const Setup& setup, std::size_t most_rows, std::size_t most_cols);

  static std::size_t memory_for(const Setup& setup, std::size_t most_rows, std::size_t most_cols);

  /// Calls `fill(row, bits)` for each row, out of order, to write its packed bits.
  template <class Fill>
  void load(PanelShape shape, Fill fill) {
    reshape(shape);
    for (std::size_t i = 0; i < height_; ++i) {
      for (std::size_t bit = 0; bit < 64; ++bit) {
        const std::size_t place = bit * height_ + i;
        std::uint8_t* bits = staging_.row(bit).data();
        if (place < shape.rows + 2 * first_place_) {
          fill(row_at(place), bits);
        } else if (place == shape.rows) {
          clear(bits);
        }
      }
      kernels_.bits().to_vectors(transposition(i));
    }
  }

  /// Whole columns, in a form that only another panel of as many rows can take.
  static std::size_t column_bytes(std::size_t rows) { return 8 * divide_up(rows + 2, 64); }
  void get_columns(std::size_t first, std::size_t count, std::uint8_t* to) const;
  void set_columns(std::size_t first, std::size_t count, const std::uint8_t* from);

  void advance(std::int64_t generations);

  [[nodiscard]] std::uint64_t population(PanelRegion region) const;

  /// Calls `take(row, bits)` for each row from `begin` up to `end`, out of order.
  template <class Take>
  void store(std::size_t begin, std::size_t end, Take take) {
    for (std::size_t i = 0; i < height_; ++i) {
      kernels_.bits().to_rows(transposition(i));
      for (std::size_t bit = 0; bit < 64; ++bit) {
        const std::size_t row = bit * height_ + i - first_place_;
        if (row >= begin && row < end) take(row, staging_.row(bit).data());
      }
    }
  }

 private:
  /// Where a column is held: in its own lane and, near that lane's sides, in ghost lines too.
  struct ColumnPlace {
    std::ptrdiff_t line;
    std::size_t lane;
  };

  void reshape(PanelShape shape);
  void clear(std::uint8_t* bits) const;
  [[nodiscard]] Transposition transposition(std::size_t vector) const;

  /// On a torus, a ghost of the last row may come first, and one of the first last.
  [[nodiscard]] std::size_t row_at(std::size_t place) const {
    if (place < first_place_) return shape_.rows - 1;
    return place - first_place_ < shape_.rows ? place - first_place_ : 0;
  }

  [[nodiscard]] std::uint8_t* line(std::ptrdiff_t index) const {
    return lines_.data() + (origin_ + index) * line_step_;
  }

  template <class Visit>
  void for_each_place(std::ptrdiff_t col, std::ptrdiff_t ghosts, Visit visit) const;
  [[nodiscard]] std::uint8_t* column(std::size_t col) const;
  void copy_column(const std::uint8_t* from, std::size_t from_step, std::uint8_t* to,
                   std::size_t to_step) const;
  void clear_column(std::uint8_t* to) const;
  void fill_ghost_lines(std::ptrdiff_t ghosts);
  void run_wave(std::ptrdiff_t depth);

  const Setup& setup_;
  const Kernels& kernels_;
  const Knobs& knobs_;
  std::size_t vector_bytes_;
  Buffer lines_;
  Buffer staging_;  // 64 packed rows, on their way to or from one vector of every line.

  PanelShape shape_{};
  std::size_t height_ = 0;
  std::ptrdiff_t width_ = 0;
  std::size_t first_place_ = 0;
  std::ptrdiff_t line_step_ = 0;
  std::ptrdiff_t wave_depth_ = 0;
  std::ptrdiff_t strip_lines_ = 0;
  std::ptrdiff_t origin_ = 0;  // Where line 0 is. Each generation moves it by one.
  LineSweep sweep_{};
  std::array<ColumnPlace, 4> dead_columns_{};  // Those just outside the panel, unless it wraps.
  std::size_t dead_column_count_ = 0;
};

}  // namespace simdlife::detail
