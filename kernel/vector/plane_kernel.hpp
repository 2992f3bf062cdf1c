// One or two generations of the plane's tiles.
//
// A tile's window is 32 rows of 32 bits: its own 28 x 28 cells, and a halo of 2 from its six
// neighbours. Left and right are a shift away. The even rows come first and then the odd, so
// that the two halves are the circuit's rows B and C. Each half has every fourth row in turn, so
// that half of A and of D is there already, and only the other half is a slide of one row:
//
//     A  -1  3 ... 27    1  5 ... 29
//     B   0  4 ... 28    2  6 ... 30       the first 64 bytes
//     C   1  5 ... 29    3  7 ... 31       the last 64 bytes
//     D   2  6 ... 30    4  8 ... 32
//
// What shifts and slides bring in at the window's sides is rubbish, and stays in the halo.
#pragma once

#include "vector/window_tables.hpp"

namespace simdlife::detail {
namespace {

// In each half of a window, the words of the tile's own first two rows, and of its last two.
constexpr int top_word = 8;
constexpr int bottom_word = 7;

template <class Isa>
struct Window {
  using V = typename Isa::Vector;
  static constexpr std::size_t half = 64 / Isa::bytes;
  static constexpr std::size_t quarter = half / 2;
  static constexpr std::size_t size = 2 * half;

  V rows[size];

  SIMDLIFE_INLINE static V part(const std::uint32_t* words, std::size_t i) {
    return Isa::load(words + i * Isa::bytes / 4);
  }

  // The compiler makes this one permutation.
  template <std::size_t... from>
  SIMDLIFE_INLINE static V pick_words(V v) {
    using Words = LaneVector<std::uint32_t, sizeof...(from)>;
    Words words;
    Isa::store(&words, v);
    const Words picked{words[from]...};
    return Isa::load(&picked);
  }

  /// Vector `i` of A, from C.
  SIMDLIFE_INLINE static V above(const V* c, std::size_t i) {
    if constexpr (half == 1) {
      return pick_words<7, 8, 9, 10, 11, 12, 13, 14, 0, 1, 2, 3, 4, 5, 6, 7>(c[0]);
    } else if constexpr (half == 2) {
      return i == 1 ? c[0] : pick_words<7, 0, 1, 2, 3, 4, 5, 6>(c[1]);
    } else {
      if (i >= quarter) return c[i - quarter];
      return Isa::template from_left<4>(c[quarter + i - 1], c[quarter + i]);
    }
  }

  /// Vector `i` of D, from B.
  SIMDLIFE_INLINE static V below(const V* b, std::size_t i) {
    if constexpr (half == 1) {
      return pick_words<8, 9, 10, 11, 12, 13, 14, 15, 1, 2, 3, 4, 5, 6, 7, 8>(b[0]);
    } else if constexpr (half == 2) {
      return i == 0 ? b[1] : pick_words<1, 2, 3, 4, 5, 6, 7, 0>(b[0]);
    } else {
      if (i < quarter) return b[quarter + i];
      return Isa::template from_right<4>(b[i - quarter], b[i - quarter + 1]);
    }
  }

  template <class Circuit>
  SIMDLIFE_INLINE void advance(const Circuit& circuit, unsigned /*phase*/) {
    V ones[size];
    V twos[size];
    SIMDLIFE_UNROLL(16)
    for (std::size_t i = 0; i < size; ++i) {
      const Sum<Isa> sum = add_three<Isa>(rows[i] + rows[i], rows[i], rows[i] >> 1);
      ones[i] = sum.ones;
      twos[i] = sum.twos;
    }
    SIMDLIFE_UNROLL(8)
    for (std::size_t i = 0; i < half; ++i) {
      const Sum<Isa> a{above(ones + half, i), above(twos + half, i)};
      const Sum<Isa> d{below(ones, i), below(twos, i)};
      const auto pair = circuit.pair({ones[i], twos[i]}, {ones[half + i], twos[half + i]});
      rows[i] = circuit.next(pair, a, rows[i]);
      rows[half + i] = circuit.next(pair, d, rows[half + i]);
    }
  }

  /// A, B, C and D lie in that order, so the rows above and below both halves do too.
  SIMDLIFE_INLINE void advance(const PhaseTables<Isa>& tables, unsigned phase) {
    ShiftedLines<Isa, 4> shifted;
    unrolled<4 * half>([&](auto i) SIMDLIFE_LAMBDA {
      V row;
      if constexpr (i < half)
        row = above(rows + half, i);
      else if constexpr (i < 3 * half)
        row = rows[i - half];
      else
        row = below(rows, i - 3 * half);
      shifted.put(i, row);
    });
    shifted.advance_two(tables, phase, 0, rows);
  }

  /// Writes the window's middle to `cells`. If asked, notes where it differs from `old`.
  template <bool compare>
  SIMDLIFE_INLINE void save(std::uint32_t* cells, const std::uint32_t* old = nullptr,
                            PlaneTile::Change* change = nullptr) const {
    constexpr std::uint32_t o = little_endian(0x3ffffffcU);
    alignas(64) static constexpr std::uint32_t own[16]{0, o, o, o, o, o, o, o,
                                                       o, o, o, o, o, o, o, 0};
    alignas(64) std::uint8_t changed[64];
    V any = Isa::splat(0);
    SIMDLIFE_UNROLL(8)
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
                 static_cast<std::uint32_t>(Word<4>::load(changed + 4 * top_word)),
                 static_cast<std::uint32_t>(Word<4>::load(changed + 4 * bottom_word))};
    }
  }
};

SIMDLIFE_INLINE void prefetch_cells(const std::uint32_t* cells) {
  prefetch_line(cells);
  prefetch_line(cells + 16);
}

// The present cells of a tile's neighbours.
struct alignas(64) Neighbours {
  const std::uint32_t* cells[PlaneTile::sides];
};

template <class Isa>
SIMDLIFE_INLINE void gather_window(const std::uint32_t* own, const Neighbours& near,
                                   std::uint32_t* window) {
  using W = Window<Isa>;
  const std::uint32_t* left = near.cells[PlaneTile::left];
  const std::uint32_t* right = near.cells[PlaneTile::right];
  SIMDLIFE_UNROLL(16)
  for (std::size_t i = 0; i < W::size; ++i) {
    Isa::store(window + i * Isa::bytes / 4, W::part(own, i) |
                                                Isa::template down<4>(W::part(left, i), 28) |
                                                Isa::template up<4>(W::part(right, i), 28));
  }
  // Two tiles meet over the middle of this one, and two under it.
  const auto join = [&](const std::uint32_t* first, const std::uint32_t* second, int from, int to) {
    Word<4>::store(window + to, Word<4>::load(first + from) >> 14 | Word<4>::load(second + from)
                                                                        << 14);
    Word<4>::store(window + to + 16, Word<4>::load(first + from + 16) >> 14 |
                                         Word<4>::load(second + from + 16) << 14);
  };
  join(near.cells[PlaneTile::up_left], near.cells[PlaneTile::up_right], bottom_word, 0);
  join(near.cells[PlaneTile::down_left], near.cells[PlaneTile::down_right], top_word, 15);
}

// Each load that depends on another is made some tiles after it, so that the circuit never waits:
// a tile's links are prefetched, then followed, then its window is gathered, and then advanced.
template <class Isa, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void advance_windows(const PlaneSweep& job,
                                                        const Circuit& circuit) {
  constexpr std::size_t gathered = 5;
  constexpr std::size_t followed = plane_prefetch_distance;
  const PlaneSweep sweep = job;  // A copy that no store can alias.
  const std::size_t prefetching = tiles_that_prefetch(sweep.count, sweep.others);
  constexpr std::size_t ring = 16;
  static_assert(followed < ring);
  Neighbours neighbours[ring];
  const auto follow = [&](std::size_t n) SIMDLIFE_LAMBDA {
    const PlaneTile& tile = *sweep.tiles[n];
    SIMDLIFE_UNROLL(6)
    for (int side = 0; side < PlaneTile::sides; ++side)
      neighbours[n % ring].cells[side] = sweep.by_number[tile.near[side]]->cells[sweep.phase];
  };
  const auto gather = [&](std::size_t n) SIMDLIFE_LAMBDA {
    gather_window<Isa>(sweep.tiles[n]->cells[sweep.phase], neighbours[n % ring],
                       sweep.windows + 32 * n);
  };
  for (std::size_t n = 0; n < followed && n < sweep.count; ++n) follow(n);
  for (std::size_t n = 0; n < gathered && n < sweep.count; ++n) gather(n);
  for (std::size_t n = 0; n < sweep.count; ++n) {
    if (n + followed < sweep.count) follow(n + followed);
    if (n < prefetching) {
      prefetch_line(sweep.tiles[n + 2 * followed]->near);
      prefetch_cells(sweep.tiles[n + followed]->cells[0]);
      prefetch_cells(sweep.tiles[n + followed]->cells[1]);
      SIMDLIFE_UNROLL(6)
      for (const std::uint32_t* cells : neighbours[(n + followed - 2) % ring].cells)
        prefetch_cells(cells);
    }
    if (n + gathered < sweep.count) gather(n + gathered);
    PlaneTile& tile = *sweep.tiles[n];
    std::uint32_t* const words = sweep.windows + 32 * n;
    std::uint32_t* const next = tile.cells[sweep.phase ^ 1];
    Window<Isa> window;
    SIMDLIFE_UNROLL(16)
    for (std::size_t i = 0; i < window.size; ++i) window.rows[i] = window.part(words, i);
    tile.awake = true;
    if (sweep.twice) {
      window.advance(circuit, sweep.phase);
      window.template save<false>(next);
    }
    window.advance(circuit, sweep.twice ? sweep.phase ^ 1 : sweep.phase);
    window.template save<true>(sweep.twice ? words : next,
                               sweep.twice ? tile.cells[sweep.phase] : next, &tile.changed);
  }
}

// Backwards: the last tiles are still in the cache, and the first will be for the next round.
template <class Isa>
SIMDLIFE_INLINE void commit_windows(const PlaneSweep& job) {
  const PlaneSweep sweep = job;
  const std::size_t prefetching = tiles_that_prefetch(sweep.count, sweep.others);
  for (std::size_t done = 0; done < sweep.count; ++done) {
    const std::size_t n = sweep.count - 1 - done;
    if (done < prefetching)
      prefetch_cells(sweep.tiles[n - 2 * plane_prefetch_distance]->cells[sweep.phase]);
    std::uint32_t* const cells = sweep.tiles[n]->cells[sweep.phase];
    SIMDLIFE_UNROLL(16)
    for (std::size_t i = 0; i < Window<Isa>::size; ++i)
      Isa::store(cells + i * Isa::bytes / 4, Window<Isa>::part(sweep.windows + 32 * n, i));
  }
}

// The first generation goes straight to the tile. The second would replace cells that neighbours
// have yet to gather, so it waits in the window.
template <class Isa>
SIMDLIFE_FLATTEN void sweep_plane(const PlaneSweep& job) {
  if ((job.steps & PlaneSweep::advance) != 0 && job.circuits != nullptr) {
    advance_windows<Isa>(job, PhaseTables<Isa>(job.circuits));
  } else if ((job.steps & PlaneSweep::advance) != 0) {
    with_best_circuit<Isa>(job.rule,
                           [&](const auto& circuit) { advance_windows<Isa>(job, circuit); });
  }
  if ((job.steps & PlaneSweep::commit) != 0 && job.twice) commit_windows<Isa>(job);
}

}  // namespace
}  // namespace simdlife::detail
