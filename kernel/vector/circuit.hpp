// The rules as logic circuits. Every bit of a vector is a cell of its own, so one circuit serves
// every engine, whatever way it lays cells out.
#pragma once

#include "vector/isa.hpp"
#include "vector/kernels.hpp"

namespace simdlife::detail {
namespace {

/// A count from 0 to 3 for each bit position.
template <class Isa>
struct Sum {
  typename Isa::Vector ones;
  typename Isa::Vector twos;
};

// Truth tables for Isa::ternary are expressions in these. The instruction overwrites its first
// operand, and GCC 12 copies that rather than swap operands, so one that is done with goes first.
namespace input {
constexpr int a = 0xf0;
constexpr int b = 0xcc;
constexpr int c = 0xaa;
}  // namespace input

/// NEON: bic(a, b) is a & ~b, orn(a, b) is a | ~b, and bsl(mask, set, clear) is a blend. As BSL,
/// BIT or BIF that overwrites any one of its operands, so it needs no copy if one is done with.
template <class Isa>
concept HasBsl = requires(typename Isa::Vector v) {
  Isa::bic(v, v);
  Isa::orn(v, v);
  Isa::bsl(v, v, v);
};

/// Bytes: repeat(p) has 16 of them in each part of that size, shuffle(table, indices) picks from
/// those, by_top_bit(mask, set, clear) is a blend, and where_set(v, bit, value) is `value` or 0.
template <class Isa>
concept HasShuffle = requires(typename Isa::Vector v) {
  Isa::shuffle(v, v);
};

/// Arm's SHA3 extension: eor3(a, b, c) is a ^ b ^ c, and bcax(a, b, c) is a ^ (b & ~c).
template <class Isa>
concept HasSha3 = HasBsl<Isa> && requires(typename Isa::Vector v) {
  Isa::eor3(v, v, v);
  Isa::bcax(v, v, v);
};

template <class Isa, class V>
SIMDLIFE_INLINE Sum<Isa> add_three(V a, V b, V c) {
  if constexpr (Isa::has_ternary) {
    // Where b and c differ, there is a carry just if the sum is even.
    constexpr int carry = (input::a & input::b) | ((input::a ^ input::b) & ~input::c);
    const V ones = Isa::template ternary<input::a ^ input::b ^ input::c>(a, b, c);
    return {ones, Isa::template ternary<carry>(c, b, ones)};
  } else if constexpr (HasBsl<Isa>) {
    V odd = a ^ b;
    // Or GCC 12 makes the sum an EOR3, which saves nothing here and has fewer pipes to run on.
    if constexpr (HasSha3<Isa>) odd = Isa::unfused(odd);
    return {odd ^ c, Isa::bsl(odd, c, a)};
  } else {
    const V odd = a ^ b;
    return {odd ^ c, (a & b) | (odd & c)};
  }
}

/// a ^ (b & c).
template <class Isa, class V>
SIMDLIFE_INLINE V xor_and(const V& a, const V& b, const V& c) {
  if constexpr (Isa::has_ternary) {
    return Isa::template ternary<input::b ^ (input::a & input::c)>(b, a, c);
  } else if constexpr (HasBsl<Isa>) {
    return Isa::bsl(c, a ^ b, a);  // One operation where a and b are a loop's constants.
  } else {
    return a ^ (b & c);
  }
}

/// `set` where the mask is set, and `clear` elsewhere.
template <class Isa, class V>
SIMDLIFE_INLINE V blend(V mask, V set, V clear) {
  if constexpr (Isa::has_ternary) {
    return Isa::template ternary<(input::c & input::b) | (~input::c & input::a)>(clear, set, mask);
  } else if constexpr (HasBsl<Isa>) {
    return Isa::bsl(mask, set, clear);
  } else {
    return clear ^ ((set ^ clear) & mask);
  }
}

// A circuit takes the three-cell sums of three rows. Of four consecutive rows A, B, C and D, the
// results for B and for C both need B and C, so `pair` does that work once, and `next` adds the
// outer row: A for a cell of B, or D for a cell of C.

/// B3/S23 in 12 two-input gates a result, or 17 with its row's sum.
template <class Isa>
struct Conway {
  using V = typename Isa::Vector;

  struct Pair {
    V b_ones, odd_ones, odd_twos, both_twos, u;
  };

  SIMDLIFE_INLINE Pair pair(Sum<Isa> b, Sum<Isa> c) const {
    const V odd_twos = b.twos ^ c.twos;
    return {b.ones, b.ones ^ c.ones, odd_twos, b.twos & c.twos, odd_twos ^ b.ones};
  }

  SIMDLIFE_INLINE V next(const Pair& p, Sum<Isa> outer, V cell) const {
    const V y = p.odd_twos ^ outer.twos;
    return ((p.u | y) ^ p.both_twos) & ((p.odd_ones ^ outer.ones) | cell) &
           ~(((p.b_ones ^ outer.ones) | p.odd_ones) ^ y);
  }
};

/// B3/S23 in 6 three-input gates a result, or 8 with its row's sum. The tables came from a search
/// by simulated annealing, and most of the values between them have no meaning of their own.
template <class Isa>
requires Isa::has_ternary struct Conway<Isa> {
  using V = typename Isa::Vector;

  struct Pair {
    V b_ones, c_ones, p, q;
  };

  SIMDLIFE_INLINE Pair pair(Sum<Isa> b, Sum<Isa> c) const {
    return {b.ones, c.ones, Isa::template ternary<0xe8>(b.twos, b.ones, c.twos),
            Isa::template ternary<0x4d>(b.twos, b.ones, c.twos)};
  }

  /// In a pair's `last` use it is the pair that is done with, and not the outer row. The
  /// copies that this saves are 5% on Ice Lake.
  template <bool last = false>
  SIMDLIFE_INLINE V next(const Pair& pair, Sum<Isa> outer, V cell) const {
    const V s = last ? Isa::template ternary<0x61>(pair.q, pair.b_ones, outer.twos)
                     : Isa::template ternary<0x29>(outer.twos, pair.b_ones, pair.q);
    const V r = Isa::template ternary<0x71>(pair.b_ones, outer.ones, pair.c_ones);
    const V odd = last ? Isa::template ternary<0x96>(pair.b_ones, outer.ones, pair.c_ones)
                       : Isa::template ternary<0x96>(outer.ones, pair.b_ones, pair.c_ones);
    return Isa::template ternary<0xe>(Isa::template ternary<0x6b>(r, s, pair.p), cell, odd);
  }
};

// The next two came from such a search too. They rely on `cell` being counted in B or C.

/// B3/S23 in 8.5 NEON operations a result, or 11.5 with its row's sum.
template <HasBsl Isa>
struct Conway<Isa> {
  using V = typename Isa::Vector;

  struct Pair {
    V odd_ones, p, q, r;
  };

  SIMDLIFE_INLINE Pair pair(Sum<Isa> b, Sum<Isa> c) const {
    const V odd_ones = b.ones ^ c.ones;
    const V odd_twos = b.twos ^ c.twos;
    const V any_ones = b.ones | c.ones;
    const V p = any_ones ^ odd_twos;
    const V s = Isa::bsl(odd_twos, b.ones, b.twos);
    return {odd_ones, p, Isa::orn(s, p), s | odd_ones};
  }

  SIMDLIFE_INLINE V next(const Pair& pair, Sum<Isa> outer, V cell) const {
    const V t = Isa::bsl(outer.ones ^ pair.odd_ones, pair.odd_ones, cell);
    return Isa::bsl(Isa::bsl(outer.twos, pair.q, pair.p), Isa::bic(outer.ones, pair.r), t);
  }
};

/// B3/S23 in 8 operations a result, or 11 with its row's sum. Only 2 are SHA3 operations, as
/// Neoverse cores run those on one of their vector pipes alone.
template <HasSha3 Isa>
struct Conway<Isa> {
  using V = typename Isa::Vector;

  struct Pair {
    V p, q, r;
  };

  SIMDLIFE_INLINE Pair pair(Sum<Isa> b, Sum<Isa> c) const {
    const V odd_ones = b.ones ^ c.ones;
    const V odd_twos = b.twos ^ c.twos;
    const V q = Isa::bcax(odd_twos, b.ones, odd_ones);
    const V r = Isa::bsl(odd_twos, q, Isa::orn(odd_twos, b.twos));
    return {Isa::bcax(odd_ones, q, r), q, r};
  }

  SIMDLIFE_INLINE V next(const Pair& pair, Sum<Isa> outer, V cell) const {
    const V t = Isa::bsl(pair.p, Isa::orn(cell, outer.ones), outer.ones);
    const V dead = Isa::eor3(outer.twos, t, pair.q);
    return Isa::bic(Isa::bsl(t, pair.r, cell), dead);
  }
};

}  // namespace
}  // namespace simdlife::detail
