// One generation of a narrow board of bytes, in place. With no gaps between its rows, a slab of
// them is one string of bytes, which fills vectors whatever the width. Eight slabs are stacked into
// the eight bits of each byte, and go through the circuit together:
//
//     bit 0   | above | row 0 | row 1 | row 2 | row 3 |
//     bit 1   | row 2 | row 3 | row 4 | row 5 | row 6 |
//      ...             \______ written ______/
//
// Left and right are a byte away, except at a row's ends. Up and down are a row's length away.
// A tall board takes several such decks. The last slab of each is left encoded, old in value 1 and
// new in value 2, until the next deck has read it.
#pragma once

#include "vector/byte_kernel.hpp"

namespace simdlife::detail {
namespace {

template <class Isa, class Circuit>
class Decks {
 public:
  using V = typename Isa::Vector;

  SIMDLIFE_INLINE Decks(const ByteSweep& sweep, const Circuit& circuit, std::uint8_t* scratch)
      : circuit_(circuit),
        scratch_(scratch),
        cols_(sweep.cols),
        halo_(cols_ < Isa::bytes ? Isa::bytes : cols_),
        wrap_(sweep.sides == Beyond::wrap) {
    for (std::size_t at = 0; at <= cols_ + Isa::bytes; at += Isa::bytes) {
      Isa::store(row_starts() + at, Isa::splat(0));
    }
    for (std::size_t at = 0; at <= cols_ + Isa::bytes; at += cols_) row_starts()[at] = 0xff;
  }

  static constexpr std::size_t slab_bytes = largest_stacked_board * 2 / 3;
  static constexpr std::size_t margin = widest_narrow_board + 64;
  static constexpr std::size_t area = slab_bytes * 3 / 2 + 2 * margin + 64;
  static constexpr std::size_t line_bytes = margin + 64;
  static constexpr std::size_t scratch_bytes = 3 * line_bytes + 3 * area;

  SIMDLIFE_INLINE void sweep(const ByteSweep& sweep) const {
    // A halo is loaded in whole vectors, which only a copy of a row or a whole torus has to give.
    // And the first row of a torus changes before a later deck needs it.
    const bool torus = sweep.below == sweep.cells;
    const std::uint8_t* above =
        torus ? sweep.above + cols_ : copy_of(sweep.above, halo_ - cols_, line(1)) + halo_;
    const std::uint8_t* below =
        torus && fits_one_deck(sweep.rows) ? sweep.below : copy_of(sweep.below, 0, line(2));
    std::uint8_t* first = sweep.cells;
    std::size_t left = sweep.rows;
    std::size_t encoded = 0;  // The bytes before `first` that are.
    for (;;) {
      const bool last = fits_one_deck(left);
      const std::size_t rows = last ? left : 8 * (slab_bytes / cols_);
      const std::size_t height = (rows + 7) / 8;
      const std::size_t size = height * cols_;
      // If the rows do not divide by eight, some slabs overlap.
      constexpr std::uint64_t whole = 1 << 20;
      constexpr std::uint64_t seventh = whole / 7 + 1;
      std::uint8_t* slabs[8];
      unrolled<8>([&](auto k) SIMDLIFE_LAMBDA {
        slabs[k] = first + static_cast<std::size_t>(k * (rows - height) * seventh / whole) * cols_;
      });
      stack(
          slabs, size, [&](std::size_t k) { return k == 0 ? above : slabs[k]; },
          [&](std::size_t k) { return k == 7 && last ? below : slabs[k] + size; });
      if (encoded != 0) shift_row<Isa>(first - encoded, encoded);
      wrap_ ? add_across<true>(size) : add_across<false>(size);
      write(slabs, size, !last, last ? 0 : rows * cols_);
      if (last) return;
      above = first += rows * cols_;
      left -= rows;
      encoded = size;
    }
  }

  /// Each slab is a board of its own.
  SIMDLIFE_INLINE void sweep_boards(const ByteSweep& sweep) const {
    const std::size_t size = sweep.rows * cols_;
    const std::size_t apart = sweep.frames_apart != 0 ? sweep.frames_apart : size;
    const std::size_t onward = sweep.frames_apart != 0 ? size : 0;
    const std::size_t next = sweep.frames_apart != 0 ? size : 8 * size;
    std::uint8_t* first = sweep.cells;
    for (std::size_t left = sweep.eights; left != 0; --left, first += next) {
      std::uint8_t* boards[8];
      unrolled<8>([&](auto k) SIMDLIFE_LAMBDA { boards[k] = first + k * apart; });
      stack(
          boards, size, [&](std::size_t k) { return wrap_ ? boards[k] + size : dead + halo_; },
          [&](std::size_t k) { return wrap_ ? boards[k] : dead; });
      wrap_ ? add_across<true>(size) : add_across<false>(size);
      unrolled<8>([&](auto k) SIMDLIFE_LAMBDA { boards[k] += onward; });
      write(boards, size, false, 2 * next);
    }
  }

 private:
  static constexpr std::uint8_t dead[widest_narrow_board]{};

  SIMDLIFE_INLINE bool fits_one_deck(std::size_t rows) const {
    return (rows + 8) * cols_ <= 12 * slab_bytes;
  }

  // The stacks lie in the middle, as a torus loads up to two rows past each end of them.
  SIMDLIFE_INLINE std::uint8_t* line(std::size_t i) const { return scratch_ + i * line_bytes; }
  SIMDLIFE_INLINE std::uint8_t* stacks() const { return line(3) + margin; }
  SIMDLIFE_INLINE std::uint8_t* ones() const { return line(3) + area; }
  SIMDLIFE_INLINE std::uint8_t* twos() const { return line(3) + 2 * area; }
  SIMDLIFE_INLINE std::uint8_t* row_starts() const { return line(0); }

  SIMDLIFE_INLINE const std::uint8_t* copy_of(const std::uint8_t* row, std::size_t at,
                                              std::uint8_t* to) const {
    if (row == nullptr) return dead;
    std::memcpy(to + at, row, cols_);
    return to;
  }

  /// The row above slab k ends at `above(k)`, and the one below it starts at `below(k)`.
  template <class Above, class Below>
  SIMDLIFE_INLINE void stack(std::uint8_t* const* slabs, std::size_t size, const Above& above,
                             const Below& below) const {
    const auto fill = [&](std::uint8_t* to, std::size_t count, auto source) SIMDLIFE_LAMBDA {
      for_each_vector<Isa>(count, [&](std::size_t at) SIMDLIFE_LAMBDA {
        Isa::store(to + at, stack_eight<Isa>(source, at));
      });
    };
    fill(stacks() - halo_, halo_, [&](std::size_t k) { return above(k) - halo_; });
    fill(stacks(), size, [&](std::size_t k) { return slabs[k]; });
    fill(stacks() + size, halo_, below);
  }

  /// The sums of three across, from the row above on. For a lookup, `ones` and `twos` get the
  /// neighbours to the west and to the east instead.
  template <bool wrap>
  SIMDLIFE_INLINE void add_across(std::size_t size) const {
    const std::size_t turn = Isa::bytes % static_cast<unsigned>(cols_);
    for (std::size_t at = 0, col = 0; at < size + 2 * cols_; at += Isa::bytes) {
      const std::uint8_t* cells = stacks() - cols_ + at;
      const auto beside = [&](const std::uint8_t* near, const std::uint8_t* far, std::size_t end)
                              SIMDLIFE_LAMBDA {
                                const V at_end = Isa::load(row_starts() + end);
                                return wrap ? blend<Isa>(at_end, Isa::load(far), Isa::load(near))
                                            : Isa::load(near) & ~at_end;
                              };
      const V west = beside(cells - 1, cells - 1 + cols_, col);
      const V east = beside(cells + 1, cells + 1 - cols_, col + 1);
      const Sum<Isa> sum = looks_up<Circuit> ? Sum<Isa>{west, east}
                                             : add_three<Isa>(west, Isa::load_once(cells), east);
      Isa::store(ones() + at, sum.ones);
      Isa::store(twos() + at, sum.twos);
      col += turn;
      col -= col >= cols_ ? cols_ : 0;
    }
  }

  SIMDLIFE_INLINE V next_at(std::size_t at, V old) const {
    const auto sum = [&](std::size_t row) SIMDLIFE_LAMBDA {
      return Sum<Isa>{Isa::load_once(ones() + at + row * cols_),
                      Isa::load_once(twos() + at + row * cols_)};
    };
    if constexpr (looks_up<Circuit>) {
      V block[9];
      unrolled<3>([&](auto row) SIMDLIFE_LAMBDA {
        const Sum<Isa> sides = sum(row);
        block[3 * row] = sides.ones;
        block[3 * row + 1] = Isa::load(stacks() + at + row * cols_ - cols_);
        block[3 * row + 2] = sides.twos;
      });
      return circuit_.next_of_block(block);
    } else {
      return circuit_.next(circuit_.pair(sum(1), sum(0)), sum(2), old);
    }
  }

  /// What lies `ahead` of each slab is prefetched, unless that is 0.
  SIMDLIFE_INLINE void write(std::uint8_t* const* slabs, std::size_t size, bool encode_last,
                             std::size_t ahead) const {
    for_each_vector<Isa>(size, [&](std::size_t at) SIMDLIFE_LAMBDA {
      SIMDLIFE_UNROLL(8)
      for (std::size_t k = 0; k < 8; ++k) {
        if (ahead != 0) prefetch<1>(reinterpret_cast<std::uintptr_t>(slabs[k]) + at + ahead);
      }
      const V old = Isa::load(stacks() + at);
      const V next = next_at(at, old);
      unrolled<7>([&](auto k)
                      SIMDLIFE_LAMBDA { Isa::store(slabs[k] + at, state_in<Isa>(next, k)); });
      const V last = state_in<Isa>(next, 7);
      Isa::store(slabs[7] + at, encode_last ? last + last + state_in<Isa>(old, 7) : last);
    });
  }

  const Circuit& circuit_;
  std::uint8_t* scratch_;
  std::size_t cols_;
  std::size_t halo_;  // The bytes that are stacked for a row beside a slab.
  bool wrap_;
};

template <class Isa, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void step_narrow_with(const ByteSweep& sweep,
                                                         const Circuit& circuit) {
  alignas(64) std::uint8_t scratch[Decks<Isa, Circuit>::scratch_bytes];
  const Decks<Isa, Circuit> decks(sweep, circuit, scratch);
  sweep.eights == 0 ? decks.sweep(sweep) : decks.sweep_boards(sweep);
}

template <class Isa>
void step_narrow(const ByteSweep& sweep) {
  with_circuit_or_lookup<Isa>(sweep.rule,
                              [&](const auto& circuit) { step_narrow_with<Isa>(sweep, circuit); });
}

}  // namespace
}  // namespace simdlife::detail
