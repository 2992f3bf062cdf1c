// One or two generations of the plane's tiles.
//
// A tile's window is 32 rows of 32 bits: its own 28 x 28 cells, and a halo of 2 from its six
// neighbours. Left and right are a shift away. The even rows come first and then the odd, so
// that the two halves are the circuit's rows B and C, and A and D are each a slide of one row:
//
//     A  -1  1  3 ... 29       the odd rows, slid
//     B   0  2  4 ... 30       the first 64 bytes
//     C   1  3  5 ... 31       the last 64 bytes
//     D   2  4  6 ... 32       the even rows, slid
//
// What shifts and slides bring in at the window's sides is rubbish, and stays in the halo.
#pragma once

#include "vector/rule_circuits.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
struct Window {
  using V = typename Isa::Vector;
  static constexpr std::size_t half = 64 / Isa::bytes;
  static constexpr std::size_t size = 2 * half;

  V rows[size];

  SIMDLIFE_INLINE static V part(const std::uint32_t* words, std::size_t i) {
    return Isa::load(words + i * Isa::bytes / 4);
  }

  template <class Circuit>
  SIMDLIFE_INLINE void advance(const Circuit& circuit) {
    Sum<Isa> sums[size];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < size; ++i) {
      sums[i] = add_three<Isa>(rows[i] + rows[i], rows[i], rows[i] >> 1);
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < half; ++i) {
      const Sum<Isa>& b = sums[i];
      const Sum<Isa>& c = sums[half + i];
      const Sum<Isa>& before = sums[half + (i + half - 1) % half];
      const Sum<Isa>& after = sums[(i + 1) % half];
      const Sum<Isa> a{Isa::template from_left<4>(before.ones, c.ones),
                       Isa::template from_left<4>(before.twos, c.twos)};
      const Sum<Isa> d{Isa::template from_right<4>(b.ones, after.ones),
                       Isa::template from_right<4>(b.twos, after.twos)};
      const auto pair = circuit.pair(b, c);
      rows[i] = circuit.next(pair, a, rows[i]);
      rows[half + i] = circuit.next(pair, d, rows[half + i]);
    }
  }

  /// Writes the window's middle to `cells`. If asked, notes where it differs from `old`.
  template <bool compare>
  SIMDLIFE_INLINE void save(std::uint32_t* cells, const std::uint32_t* old = nullptr,
                            PlaneTile::Change* change = nullptr) const {
    constexpr std::uint32_t o = 0x3ffffffc;
    alignas(64) static constexpr std::uint32_t own[16]{0, o, o, o, o, o, o, o,
                                                       o, o, o, o, o, o, o, 0};
    alignas(64) std::uint8_t changed[64];
    V any = Isa::splat(0);
#pragma GCC unroll 8
    for (std::size_t i = 0; i < half; ++i) {
      const V even = rows[i] & part(own, i);
      const V odd = rows[half + i] & part(own, i);
      if constexpr (compare) {
        const V differ = (even ^ part(old, i)) | (odd ^ part(old, half + i));
        Isa::store(changed + i * Isa::bytes, differ);
        any = any | differ;
      }
      Isa::store(cells + i * Isa::bytes / 4, even);
      Isa::store(cells + (half + i) * Isa::bytes / 4, odd);
    }
    if constexpr (compare) {
      const std::uint64_t lanes = Isa::or_lanes(any);
      *change = {static_cast<std::uint32_t>(lanes | lanes >> 32),
                 static_cast<std::uint32_t>(Word<4>::load(changed + 4)),
                 static_cast<std::uint32_t>(Word<4>::load(changed + 56))};
    }
  }
};

SIMDLIFE_INLINE void prefetch_cells(const std::uint32_t* cells) {
  __builtin_prefetch(cells);
  __builtin_prefetch(cells + 16);
}

// A tile's links must arrive before the cells that they lead to can be asked for.
SIMDLIFE_INLINE void prefetch_after(const PlaneSweep& sweep, std::size_t n) {
  __builtin_prefetch(sweep.tiles[n + 2 * plane_prefetch_distance]->near);
  const PlaneTile& soon = *sweep.tiles[n + plane_prefetch_distance];
  prefetch_cells(soon.cells[0]);
  prefetch_cells(soon.cells[1]);
#pragma GCC unroll 6
  for (const std::uint32_t other : soon.near)
    prefetch_cells(sweep.by_number[other]->cells[sweep.phase]);
}

template <class Isa>
SIMDLIFE_INLINE void gather_window(const PlaneTile& tile, PlaneTile* const* by_number,
                                   unsigned phase, std::uint32_t* window) {
  using W = Window<Isa>;
  const auto near = [&](int side) { return by_number[tile.near[side]]->cells[phase]; };
  const auto left_halo = Isa::splat(0x0000000300000003);
  const auto right_halo = Isa::splat(0xc0000000c0000000);
  const std::uint32_t* left = near(PlaneTile::left);
  const std::uint32_t* right = near(PlaneTile::right);
#pragma GCC unroll 16
  for (std::size_t i = 0; i < W::size; ++i) {
    Isa::store(window + i * Isa::bytes / 4, W::part(tile.cells[phase], i) |
                                                ((W::part(left, i) >> 28) & left_halo) |
                                                ((W::part(right, i) << 28) & right_halo));
  }
  // Two tiles meet over the middle of this one, and two under it.
  const auto join = [&](const std::uint32_t* first, const std::uint32_t* second, int from, int to) {
    Word<4>::store(window + to, Word<4>::load(first + from) >> 14 | Word<4>::load(second + from)
                                                                        << 14);
    Word<4>::store(window + to + 16, Word<4>::load(first + from + 16) >> 14 |
                                         Word<4>::load(second + from + 16) << 14);
  };
  join(near(PlaneTile::up_left), near(PlaneTile::up_right), 14, 0);
  join(near(PlaneTile::down_left), near(PlaneTile::down_right), 1, 15);
}

// Windows are gathered a little ahead, so that their loads wait while the circuit works.
template <class Isa, class Circuit>
[[gnu::noinline, gnu::flatten]] void advance_windows(const PlaneSweep& job,
                                                     const Circuit& circuit) {
  constexpr std::size_t ahead = 3;
  const PlaneSweep sweep = job;  // A copy that no store can alias.
  const std::size_t prefetching = tiles_that_prefetch(sweep.count);
  const auto gather = [&](std::size_t n) {
    gather_window<Isa>(*sweep.tiles[n], sweep.by_number, sweep.phase, sweep.windows + 32 * n);
  };
  for (std::size_t n = 0; n < ahead && n < sweep.count; ++n) gather(n);
  for (std::size_t n = 0; n < sweep.count; ++n) {
    if (n < prefetching) prefetch_after(sweep, n);
    PlaneTile& tile = *sweep.tiles[n];
    std::uint32_t* const words = sweep.windows + 32 * n;
    std::uint32_t* const next = tile.cells[sweep.phase ^ 1];
    Window<Isa> window;
#pragma GCC unroll 16
    for (std::size_t i = 0; i < window.size; ++i) window.rows[i] = window.part(words, i);
    tile.awake = true;
    if (sweep.twice) {
      window.advance(circuit);
      window.template save<false>(next);
    }
    if (n + ahead < sweep.count) gather(n + ahead);
    window.advance(circuit);
    window.template save<true>(sweep.twice ? words : next,
                               sweep.twice ? tile.cells[sweep.phase] : next, &tile.changed);
  }
}

template <class Isa>
SIMDLIFE_INLINE void commit_windows(const PlaneSweep& job) {
  const PlaneSweep sweep = job;
  const std::size_t prefetching = tiles_that_prefetch(sweep.count);
  for (std::size_t n = 0; n < sweep.count; ++n) {
    if (n < prefetching)
      prefetch_cells(sweep.tiles[n + 2 * plane_prefetch_distance]->cells[sweep.phase]);
    std::uint32_t* const cells = sweep.tiles[n]->cells[sweep.phase];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < Window<Isa>::size; ++i)
      Isa::store(cells + i * Isa::bytes / 4, Window<Isa>::part(sweep.windows + 32 * n, i));
  }
}

// The first generation goes straight to the tile. The second would replace cells that neighbours
// have yet to gather, so it waits in the window.
template <class Isa>
[[gnu::flatten]] void sweep_plane(const PlaneSweep& job) {
  if ((job.steps & PlaneSweep::advance) != 0) {
    with_best_circuit<Isa>(job.rule,
                           [&](const auto& circuit) { advance_windows<Isa>(job, circuit); });
  }
  if ((job.steps & PlaneSweep::commit) != 0 && job.twice) commit_windows<Isa>(job);
}

}  // namespace
}  // namespace simdlife::detail
