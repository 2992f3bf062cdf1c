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
  Edge top_bottom;
  Edge left_right;
  bool apart = false;  ///< Is each of the 64 slabs of rows a board of its own?
  bool bare_ghosts =
      false;  ///< Does the caller fill the rows above and below, for each generation?
};

class Panel {
 public:
  /// Takes all the memory for any shape up to this size. `setup` must outlive it, and may change
  /// its rule between loads, to one whose circuit is worked out.
  Panel(const Setup& setup, std::size_t most_rows, std::size_t most_cols, bool compares = false);

  /// Under a table, a line has a limit.
  static bool can_hold(const Setup& setup, std::size_t rows) {
    return rows + 2 <= 64 * longest_table_line || setup.circuit() == nullptr;
  }

  /// One that `compares` takes more than this: a line, or about `counted_part_bytes`.
  static std::size_t memory_for(const Setup& setup, std::size_t most_rows, std::size_t most_cols);

  /// Calls `fill(row, bits)` for each row, out of order, to write its packed bits.
  template <class Fill>
  void load(PanelShape shape, Fill fill) {
    reshape(shape);
    for (std::size_t i = 0; i < height_; ++i) {
      for (std::size_t bit = 0; bit < 64; ++bit) {
        const std::size_t place = bit * height_ + i;
        std::uint8_t* bits = staging_.row(bit).data();
        if (place >= shape.rows + first_place_ + 1) continue;
        const auto row = static_cast<std::int64_t>(place) - static_cast<std::int64_t>(first_place_);
        if (const auto origin =
                origin_along(shape.top_bottom, static_cast<std::int64_t>(shape.rows), row)) {
          fill(static_cast<std::size_t>(*origin), bits);
        } else {
          std::fill_n(bits, staging_.cols(), shape.top_bottom == Edge::alive ? 0xff : 0);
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

  /// One generation in two steps, for a caller that changes the ghost cells before each.
  void fill_ghost_lines(std::ptrdiff_t ghosts = 1);
  void sweep_lines(std::ptrdiff_t depth = 1);

  /// Where a cell is, in bits from `cells()`, which moves with each generation. It may be a ghost.
  [[nodiscard]] std::ptrdiff_t bit_of(Point cell) const;
  [[nodiscard]] std::uint8_t* cells() const { return line(0); }
  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(width_ * line_step_); }
  [[nodiscard]] bool has_ghost_rows() const { return first_place_ != 0; }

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

  /// A place of a column just outside the panel, and the line beside it that is inside.
  struct OuterColumn : ColumnPlace {
    std::ptrdiff_t inside;
  };

  friend class PanelCount;

  /// One generation of a panel that `compares`. Each part lands clear of its old lines, and while
  /// both are in the cache `compare` gets its lines, and the bytes from them to the old ones.
  template <class Compare>
  void advance_in_parts(Compare compare) {
    const auto width = static_cast<std::size_t>(width_);
    fill_ghost_lines();
    const bool forwards = origin_ > 2 * wave_depth_;
    const std::ptrdiff_t onward = forwards ? 1 : -1;
    const std::ptrdiff_t moved = onward * static_cast<std::ptrdiff_t>(compared_lines_);
    origin_ -= moved;
    sweep_.step = onward * line_step_;
    sweep_.lag = (moved - onward) * line_step_;
    for (std::size_t done = 0; done < width; done += compared_lines_) {
      const auto behind = static_cast<std::ptrdiff_t>(forwards ? done : width - 1 - done) - onward;
      sweep_.first = line(behind + moved);
      sweep_.corners = corners(behind);
      sweep_.count = std::min(compared_lines_, width - done);
      kernels_.bits().sweep(sweep_);
      const std::size_t first = forwards ? done : width - done - sweep_.count;
      compare(Interval{first, first + sweep_.count}, moved * line_step_);
    }
    sweep_.lag = 0;
  }

  void reshape(PanelShape shape);
  [[nodiscard]] Transposition transposition(std::size_t vector) const;

  [[nodiscard]] std::uint8_t* line(std::ptrdiff_t index) const {
    return lines_.data() + (origin_ + index) * line_step_;
  }

  [[nodiscard]] std::uint8_t* corners(std::ptrdiff_t index) const {
    return corners_.rows() == 0
               ? nullptr
               : corners_.row(static_cast<std::size_t>(wave_depth_ + index)).data();
  }

  template <class Visit>
  void for_each_place(std::ptrdiff_t col, std::ptrdiff_t ghosts, Visit visit) const;
  [[nodiscard]] std::uint8_t* column(std::size_t col) const;
  void copy_column(const std::uint8_t* from, std::size_t from_step, std::uint8_t* to,
                   std::size_t to_step) const;
  void fill_outer_column(std::uint8_t* to, const std::uint8_t* inside) const;

  const Setup& setup_;
  const Kernels& kernels_;
  const Knobs& knobs_;
  std::size_t vector_bytes_;
  Buffer lines_;
  Buffer staging_;  // 64 packed rows, on their way to or from one vector of every line.
  Buffer corners_;  // As in a LineSweep, if a live edge can meet a dead one.

  PanelShape shape_{};
  std::size_t height_ = 0;
  std::ptrdiff_t width_ = 0;
  std::size_t first_place_ = 0;  // 1 if there are ghost rows, before the first and after the last.
  std::ptrdiff_t line_step_ = 0;
  std::ptrdiff_t wave_depth_ = 0;
  std::ptrdiff_t strip_lines_ = 0;
  std::ptrdiff_t origin_ = 0;   // Where line 0 is. Each generation moves it by one.
  std::size_t compared_lines_;  // At a time. The lines then move by as many.
  LineSweep sweep_{};
  std::array<OuterColumn, 4> outer_columns_{};  // Unless the columns wrap.
  std::size_t outer_column_count_ = 0;
};

}  // namespace simdlife::detail
