// One generation on cells of a byte (or an int), in place.
//
// A sweep takes a band of up to six rows at a time, from left to right. At each vector of columns
// it stacks the band and the rows beside it into the eight bits of each byte:
//
//     bit 0        the row above    its old state is read, then it is shifted to 0 or 1
//     bits 1 to 5  the band         written as 0 or 1
//     bit 6        its last row     left encoded for the next band: old in value 1, new in value 2
//     bit 7        the row below    only read
//
// Now left and right are a byte away, up and down a bit away, and one pass through the circuit
// advances all six rows. Each cell is loaded from one place, always before any store near it.
#pragma once

#include "vector/lookup.hpp"

namespace simdlife::detail {
namespace {

enum class Pass { mark, step };

/// `value` in every cell.
template <class Isa, class Cell>
SIMDLIFE_INLINE typename Isa::Vector cells_of(std::uint64_t value) {
  return Isa::splat(value * (sizeof(Cell) == 1 ? 0x0101010101010101 : 0x0000000100000001));
}

template <class Isa, class Cell>
SIMDLIFE_INLINE typename Isa::Vector shifted(typename Isa::Vector cells) {
  return (cells >> 1) & cells_of<Isa, Cell>(1);
}

template <class Isa, class Cell>
void shift_row(Cell* row, std::size_t cols) {
  constexpr std::size_t width = Isa::bytes / sizeof(Cell);
  const auto last = Isa::load(row + cols - width);  // First, as it may overlap the one before.
  for (std::size_t col = 0; col + width < cols; col += width) {
    Isa::store(row + col, shifted<Isa, Cell>(Isa::load(row + col)));
  }
  Isa::store(row + cols - width, shifted<Isa, Cell>(last));
}

/// Draws the next band into the L2 cache in address order. Memory serves that one stream half as
/// fast again as it does the six of a band (Zen 4, 16384 x 16384).
struct Lookahead {
  std::uintptr_t row = 0;  ///< An integer, as it may be past the board; 0 for no lookahead.
  std::size_t row_bytes = 0;
  std::size_t stride = 0;
  std::size_t offset = 0;

  template <std::size_t bytes>
  SIMDLIFE_INLINE void advance() {
    if (row == 0) return;
    prefetch<bytes>(row + offset);
    offset += bytes;
    if (offset >= row_bytes) {
      offset = 0;
      row += stride;
    }
  }
};

template <class Isa, class Cell, Pass pass, int height, class Circuit>
struct Band {
  using V = typename Isa::Vector;
  static constexpr std::size_t width = Isa::bytes / sizeof(Cell);

  // Only the bands that do nearly all the work are worth the code for long rows.
  static constexpr bool hot = height >= 4 && Isa::bytes >= 16;

  /// What was at one vector of columns before the band wrote there.
  struct Column {
    V stack;
    V above;
  };

  const Circuit& circuit;
  const Cell* above;
  Cell* rows[height];
  const Cell* below;
  Cell* settled;  ///< Where the row above goes, shifted.
  V above_mask;   ///< The bit to read from the row above: none if that is outside the board.
  V below_mask;
  V outside;  ///< The bits of a stack that are alive for ever. Only a band of one row has any.

  SIMDLIFE_INLINE void sweep(std::size_t cols, V seam, Beyond sides, Lookahead lookahead) const {
    const Column last = read(cols - width);
    Column here = read(0);
    V past_end = here.stack & seam;
    V before = last.stack & seam;
    if (SIMDLIFE_EXPECT(sides >= Beyond::alive, 0)) {
      const V live = cells_of<Isa, Cell>(sides == Beyond::alive ? 0xff : 0);
      before = Isa::template from_right<sizeof(Cell)>(live, here.stack) | live;
      past_end = Isa::template from_left<sizeof(Cell)>(last.stack, live) | live;
    }
    std::size_t col = 0;
    const auto move_on = [&](Column after) SIMDLIFE_ALWAYS_LAMBDA {
      write(col, before, here, after.stack);
      before = here.stack;
      here = after;
      col += width;
    };

    if (hot && 2 * width <= cols) {
      // Reading two vectors ahead takes the stacking off the critical path: 10% on Zen 4.
      Column after = read(width);
      while (col + 3 * width <= cols) {
        const Column ahead = read(col + 2 * width);
        lookahead.advance<height * Isa::bytes>();
        move_on(after);
        after = ahead;
      }
      move_on(after);
    }
    while (!hot && col + 2 * width <= cols) move_on(read(col + width));

    // The last vector ends with the row. If it overlaps this one, each holds the other's neighbour.
    if (const std::size_t rest = cols - width - col; rest != 0) {
      write(col, before, here, cell_of(last.stack, width - rest));
      before = cell_of(here.stack, rest - 1);
    }
    write(cols - width, before, last, past_end);
  }

  SIMDLIFE_INLINE Column read(std::size_t col) const {
    const auto row = [&](auto index) SIMDLIFE_LAMBDA {
      const V cells = Isa::load(source<index>() + col);
      if constexpr (index == 0) return cells & above_mask;
      if constexpr (index == height + 1) return cells & below_mask;
      return Isa::has_ternary ? cells : cells & cells_of<Isa, Cell>(1);
    };
    const V stack = stack_states<Isa, height + 2>(row);
    return {height == 1 ? stack | outside : stack, Isa::load(above + col)};
  }

  template <int index>
  SIMDLIFE_INLINE const Cell* source() const {
    if constexpr (index == 0) {
      return above;
    } else if constexpr (index <= height) {
      return rows[index - 1];
    } else {
      return below;
    }
  }

  SIMDLIFE_INLINE void write(std::size_t col, V before, Column here, V after) const {
    const V west = Isa::template from_left<sizeof(Cell)>(before, here.stack);
    const V east = Isa::template from_right<sizeof(Cell)>(here.stack, after);
    if constexpr (looks_up<Circuit>) {
      unstack(col, here, [&](auto row, int place) SIMDLIFE_LAMBDA {
        return circuit.template next_in_columns<decltype(row){}>(west, here.stack, east,
                                                                 cells_of<Isa, Cell>(1U << place));
      });
    } else {
      const Sum<Isa> sum = add_three<Isa>(west, here.stack, east);
      // Shifts of whole lanes will do: what crosses between cells lands in bits 0 and 7.
      const Sum<Isa> up{sum.ones + sum.ones, sum.twos + sum.twos};
      const Sum<Isa> down{sum.ones >> 1, sum.twos >> 1};
      const V next = circuit.next(circuit.pair(sum, up), down, here.stack);
      unstack(col, here, [&](std::size_t row, int place) SIMDLIFE_LAMBDA {
        return (next >> (static_cast<int>(row) + 1 - place)) & cells_of<Isa, Cell>(1U << place);
      });
    }
  }

  /// `next(row, place)` has the row's next states in that bit of each cell.
  template <class Next>
  SIMDLIFE_INLINE void unstack(std::size_t col, Column old, const Next& next) const {
    // Before the band's own rows, as the first band has nothing to settle and aims this at them.
    if constexpr (pass == Pass::step) Isa::store(settled + col, shifted<Isa, Cell>(old.above));
    unrolled<height>([&](auto row) SIMDLIFE_LAMBDA {
      if constexpr (pass == Pass::step && row + 1 < height) {
        Isa::store(rows[row] + col, next(row, 0));
      } else {
        const V state = (old.stack >> static_cast<int>(row + 1)) & cells_of<Isa, Cell>(1);
        Isa::store(rows[row] + col, state | next(row, 1));
      }
    });
  }

  /// One cell of a stack, in every cell.
  SIMDLIFE_INLINE static V cell_of(V stacks, std::size_t index) {
    std::uint8_t bytes[Isa::bytes];
    Isa::store(bytes, stacks);
    return cells_of<Isa, Cell>(bytes[index * sizeof(Cell)]);
  }
};

SIMDLIFE_INLINE std::uint8_t* row_of(const ByteSweep& sweep, std::size_t row) {
  return sweep.cells + row * sweep.stride;
}

SIMDLIFE_INLINE int* row_of(const IntSweep& sweep, std::size_t row) {
  return sweep.row(sweep.board, sweep.first_row + row);
}

/// The same, given the row before, which spares the loop over bands some registers.
SIMDLIFE_INLINE std::uint8_t* row_after(const ByteSweep& sweep, std::uint8_t* before, std::size_t) {
  return before + sweep.stride;
}

SIMDLIFE_INLINE int* row_after(const IntSweep& sweep, int*, std::size_t row) {
  return row_of(sweep, row);
}

template <class Sweep>
SIMDLIFE_INLINE bool worth_looking_ahead(const Sweep& sweep) {
  constexpr std::size_t fits_in_cache = 1 << 20;
  return sweep.cols >= 1024 && sweep.rows * sweep.cols >= fits_in_cache;
}

SIMDLIFE_INLINE Lookahead look_from(const ByteSweep& sweep, std::size_t row) {
  const bool gapless = sweep.stride - sweep.cols < 64;
  return {reinterpret_cast<std::uintptr_t>(sweep.cells) + row * sweep.stride,
          gapless ? SIZE_MAX : sweep.cols, sweep.stride};
}

SIMDLIFE_INLINE Lookahead look_from(const IntSweep&, std::size_t) { return {}; }

/// Sweeps bands of `height` from `row` while they fit, and returns the first row left.
template <class Isa, class Cell, Pass pass, int height, class Sweep, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN std::size_t sweep_bands(const Sweep sweep, std::size_t row,
                                                           const Circuit& circuit) {
  // Narrow boards spend as long between bands as in them, so this loop does as little as it can.
  const auto one = cells_of<Isa, Cell>(1);
  const auto none = Isa::splat(0);
  const auto seam = Isa::splat(sweep.sides == Beyond::wrap ? ~std::uint64_t{0} : 0);
  const bool far = worth_looking_ahead(sweep);
  Cell* settled = row_of(sweep, row > 0 ? row - 1 : 0);
  const Cell* above = row == 0 && sweep.above != nullptr ? sweep.above : settled;
  auto above_mask = row == 0 && sweep.above == nullptr ? none : one;
  Cell* first = row_of(sweep, row);
  for (; row + height <= sweep.rows; row += height) {
    Band<Isa, Cell, pass, height, Circuit> band{circuit, above,      {},  sweep.below,
                                                settled, above_mask, one, none};
    band.rows[0] = first;
    SIMDLIFE_UNROLL(6)
    for (std::size_t i = 1; i < height; ++i)
      band.rows[i] = row_after(sweep, band.rows[i - 1], row + i);
    if (SIMDLIFE_EXPECT(row + height < sweep.rows, 1)) {
      band.below = first = row_after(sweep, band.rows[height - 1], row + height);
    } else if (sweep.below == nullptr) {
      band.below = above;
      band.below_mask = none;
    }
    if (height == 1 && sweep.live_outside) {
      band.outside = cells_of<Isa, Cell>((sweep.above == nullptr ? 1U : 0U) |
                                         (sweep.below == nullptr ? 4U : 0U));
    }
    band.sweep(sweep.cols, seam, sweep.sides,
               far ? look_from(sweep, row + height + 1) : Lookahead{});
    above = settled = band.rows[height - 1];
    above_mask = one;
  }
  return row;
}

template <class Isa, class Cell, Pass pass, class Sweep>
void sweep_rows(const Sweep& sweep) {
  with_circuit_or_lookup<Isa>(sweep.rule, [&](const auto& circuit) {
    std::size_t row = 0;
    const auto fit = [&](std::size_t height) {
      return height <= sweep.band_rows && row + height <= sweep.rows;
    };
    // The commoner the use, the more heights are compiled. Parts of words take only slivers.
    constexpr int merits = int{sizeof(Cell) == 1} + int{pass == Pass::step} + int{Isa::bytes >= 8};
    if constexpr (merits >= 2) {
      if (fit(6)) row = sweep_bands<Isa, Cell, pass, 6>(sweep, row, circuit);
    }
    if constexpr (merits == 3) {
      if (fit(4)) row = sweep_bands<Isa, Cell, pass, 4>(sweep, row, circuit);
      if (fit(2)) row = sweep_bands<Isa, Cell, pass, 2>(sweep, row, circuit);
    }
    if (row < sweep.rows) sweep_bands<Isa, Cell, pass, 1>(sweep, row, circuit);
  });
  if constexpr (pass == Pass::step) shift_row<Isa>(row_of(sweep, sweep.rows - 1), sweep.cols);
}

template <class Isa, class Sweep, class Cell>
constexpr CellKernels<Sweep, Cell> cell_kernels{sweep_rows<Isa, Cell, Pass::step, Sweep>,
                                                sweep_rows<Isa, Cell, Pass::mark, Sweep>,
                                                shift_row<Isa, Cell>};

}  // namespace
}  // namespace simdlife::detail
