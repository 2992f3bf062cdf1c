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

template <class Isa, class V>
SIMDLIFE_INLINE Sum<Isa> add_three(V a, V b, V c) {
  if constexpr (Isa::has_ternary) {
    // Where b and c differ, there is a carry just if the sum is even.
    constexpr int carry = (input::a & input::b) | ((input::a ^ input::b) & ~input::c);
    const V ones = Isa::template ternary<input::a ^ input::b ^ input::c>(a, b, c);
    return {ones, Isa::template ternary<carry>(c, b, ones)};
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
  } else {
    return a ^ (b & c);
  }
}

/// `set` where the mask is set, and `clear` elsewhere.
template <class Isa, class V>
SIMDLIFE_INLINE V blend(V mask, V set, V clear) {
  if constexpr (Isa::has_ternary) {
    return Isa::template ternary<(input::c & input::b) | (~input::c & input::a)>(clear, set, mask);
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

  SIMDLIFE_INLINE V next(const Pair& pair, Sum<Isa> outer, V cell) const {
    const V s = Isa::template ternary<0x29>(outer.twos, pair.b_ones, pair.q);
    const V r = Isa::template ternary<0x71>(pair.b_ones, outer.ones, pair.c_ones);
    const V odd = Isa::template ternary<0x96>(outer.ones, pair.b_ones, pair.c_ones);
    return Isa::template ternary<0xe>(Isa::template ternary<0x6b>(r, s, pair.p), cell, odd);
  }
};

}  // namespace
}  // namespace simdlife::detail
