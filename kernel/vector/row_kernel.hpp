// One generation of packed rows, in place and as they lie, so that a short run converts nothing.
//
// A sweep takes a band of four rows at a time, from left to right. A cell's left and right
// neighbours are its word shifted, with a bit from a load one word to that side:
//
//                 held    here
//     sums     | ...... | ...... | ...... |    of the band's first row and the one above it
//     row 0    |  new   |  old   |  old   |
//     row 1    |  old <-|- old --|-> old  |    The results for rows 1 to 3 are held for one column,
//     row 2    |  old <-|- old --|-> old  |    until the next has loaded the word to its left.
//     row 3    |  old <-|- old --|-> old  |
//     below    |  old <-|- old --|-> old  |
//
// The last column ends with the row, so it may overlap the one before, and on a torus it needs the
// first. So it is worked out first, and stored last.
#pragma once

#include "vector/walk.hpp"

namespace simdlife::detail {
namespace {

/// Which of a row's ends a column of vectors is at.
template <bool at_first, bool at_last>
struct Place {
  static constexpr bool first = at_first;
  static constexpr bool last = at_last;
};

template <class Isa>
class PackedRows {
 public:
  using V = typename Isa::Vector;

  SIMDLIFE_INLINE explicit PackedRows(const RowSweep& sweep)
      : last_((sweep.cols + 63) / 64 * 8 - Isa::bytes),
        sums_(sweep.sums),
        seam_(Isa::splat(sweep.wrap ? ~std::uint64_t{0} : 0)) {
    const std::uint64_t last_bit = (sweep.cols - 1) % 64;
    const V all = Isa::splat(~std::uint64_t{0});
    west_shifts_ = Isa::template from_left<8>(Isa::splat(last_bit), Isa::splat(63));
    east_shifts_ = Isa::template from_right<8>(Isa::splat(63), Isa::splat(last_bit));
    inside_ = Isa::template from_right<8>(all, Isa::splat(~std::uint64_t{0} >> (63 - last_bit)));
  }

  /// Fills the line of sums, for a sweep that starts at `first`.
  SIMDLIFE_INLINE void begin(const std::uint8_t* above, const std::uint8_t* first) const {
    const auto column = [&](auto place, std::size_t at) SIMDLIFE_LAMBDA {
      save(place, at, read(place, above, at).sum, read(place, first, at).sum);
    };
    if (last_ == 0) return column(Place<true, true>{}, 0);
    column(Place<true, false>{}, 0);
    for (std::size_t at = Isa::bytes; at < last_; at += Isa::bytes) {
      column(Place<false, false>{}, at);
    }
    column(Place<false, true>{}, last_);
  }

  /// Advances `rows[0]` to `rows[height - 1]`, and reads `rows[height]`. On the way, it prefetches
  /// as many bytes from `ahead` on, unless that is 0.
  template <std::size_t height, class Circuit>
  SIMDLIFE_INLINE void advance(const Circuit& circuit, std::uint8_t* const* rows,
                               std::uintptr_t ahead) const {
    const auto column = [&](auto place, std::size_t at, auto put) SIMDLIFE_LAMBDA {
      const std::uint8_t* sums = sums_at(place, at);
      const auto saved = [&](std::size_t i) { return Isa::load_once(sums + i * Isa::bytes); };
      Sum<Isa> before{saved(0), saved(1)};
      Summed<Isa> here{Isa::load(rows[0] + at), {saved(2), saved(3)}};
      stride<height>(
          circuit, before, here,
          [&](std::size_t k) SIMDLIFE_LAMBDA { return read(place, rows[k], at); },
          [&](std::size_t k, V cells)
              SIMDLIFE_LAMBDA { put(k, place.last ? cells & inside_ : cells); });
      save(place, at, before, here.sum);
      if (ahead != 0) prefetch<height * Isa::bytes>(ahead + height * at);
    };
    if (last_ == 0) {
      return column(Place<true, true>{}, 0,
                    [&](std::size_t k, V cells) SIMDLIFE_LAMBDA { Isa::store(rows[k], cells); });
    }

    V ends[height];
    V held[height];
    column(Place<false, true>{}, last_,
           [&](std::size_t k, V cells) SIMDLIFE_LAMBDA { ends[k] = cells; });
    column(Place<true, false>{}, 0, [&](std::size_t k, V cells) SIMDLIFE_LAMBDA {
      k == 0 ? Isa::store(rows[0], cells) : void(held[k] = cells);
    });
    std::size_t at = Isa::bytes;
    for (; at < last_; at += Isa::bytes) {
      column(Place<false, false>{}, at, [&](std::size_t k, V cells) SIMDLIFE_LAMBDA {
        if (k == 0) return Isa::store(rows[0] + at, cells);
        Isa::store(rows[k] + at - Isa::bytes, held[k]);
        held[k] = cells;
      });
    }
    unrolled<height>([&](auto k) SIMDLIFE_LAMBDA {
      if (k != 0) Isa::store(rows[k] + at - Isa::bytes, held[k]);
      Isa::store(rows[k] + last_, ends[k]);
    });
  }

 private:
  template <class Place>
  SIMDLIFE_INLINE Summed<Isa> read(Place, const std::uint8_t* row, std::size_t at) const {
    const V cells = Isa::load_once(row + at);
    V west;
    V east;
    if constexpr (Place::first) {
      const V far_end = Place::last ? cells : Isa::load(row + last_);
      west = (cells + cells) |
             Isa::each_down(Isa::template from_left<8>(far_end & seam_, cells), west_shifts_);
    } else {
      west = (cells + cells) | (Isa::load(row + at - 8) >> 63);
    }
    if constexpr (Place::last) {
      const V far_end = Place::first ? cells : Isa::load(row);
      east = (cells >> 1) |
             Isa::each_up(Isa::template from_right<8>(cells, far_end & seam_), east_shifts_);
    } else {
      east = (cells >> 1) | (Isa::load(row + at + 8) << 63);
    }
    return {cells, add_three<Isa>(west, cells, east)};
  }

  // The last column's come first, as `at` is then no multiple of a vector.
  template <class Place>
  SIMDLIFE_INLINE std::uint8_t* sums_at(Place, std::size_t at) const {
    return Place::last ? sums_ : sums_ + 4 * (at + Isa::bytes);
  }

  template <class Place>
  SIMDLIFE_INLINE void save(Place place, std::size_t at, Sum<Isa> upper, Sum<Isa> lower) const {
    std::uint8_t* sums = sums_at(place, at);
    Isa::store(sums, upper.ones);
    Isa::store(sums + Isa::bytes, upper.twos);
    Isa::store(sums + 2 * Isa::bytes, lower.ones);
    Isa::store(sums + 3 * Isa::bytes, lower.twos);
  }

  std::size_t last_;  // The last column's offset in a row.
  std::uint8_t* sums_;
  V seam_;
  V west_shifts_;  // They bring the row's last cell to bit 0 of the first lane,
  V east_shifts_;  // and its first cell to the last cell's bit.
  V inside_;
};

template <class Isa, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void sweep_packed_with(const RowSweep& job,
                                                          const Circuit& circuit) {
  const RowSweep sweep = job;  // A copy that no store can alias.
  const PackedRows<Isa> packed(sweep);
  if (sweep.above != nullptr) packed.begin(sweep.above, sweep.first);
  std::uint8_t* row = sweep.first;
  std::size_t left = sweep.count;
  const auto bands = [&](auto height) SIMDLIFE_LAMBDA {
    for (; left >= height; left -= height, row += height * sweep.stride) {
      std::uint8_t* rows[height + 1];
      unrolled<height + 1>([&](auto k) SIMDLIFE_LAMBDA { rows[k] = row + k * sweep.stride; });
      if (left == height) rows[height] = sweep.below;
      const std::uintptr_t ahead = reinterpret_cast<std::uintptr_t>(row) + sweep.ahead;
      packed.template advance<height>(circuit, rows, sweep.ahead != 0 ? ahead : 0);
    }
  };
  bands(Index<row_band>{});
  bands(Index<1>{});
}

template <class Isa>
void sweep_packed(const RowSweep& sweep) {
  with_circuit<Isa, SwitchedRule>(
      sweep.rule, [&](const auto& circuit) { sweep_packed_with<Isa>(sweep, circuit); });
}

}  // namespace
}  // namespace simdlife::detail
