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

// Truth tables for Isa::ternary are expressions in these.
namespace input {
constexpr int a = 0xf0;
constexpr int b = 0xcc;
constexpr int c = 0xaa;
}  // namespace input

template <class Isa, class V>
SIMDLIFE_INLINE Sum<Isa> add_three(V a, V b, V c) {
  if constexpr (Isa::has_ternary) {
    return {
        Isa::template ternary<input::a ^ input::b ^ input::c>(a, b, c),
        Isa::template ternary<(input::a & input::b) | (input::c & (input::a | input::b))>(a, b, c)};
  } else {
    const V odd = a ^ b;
    return {odd ^ c, (a & b) | (odd & c)};
  }
}

/// a ^ (b & c).
template <class Isa, class V>
SIMDLIFE_INLINE V xor_and(V a, V b, V c) {
  if constexpr (Isa::has_ternary) {
    return Isa::template ternary<input::a ^ (input::b & input::c)>(a, b, c);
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
    return {b.ones, c.ones, Isa::template ternary<0xe8>(b.ones, c.twos, b.twos),
            Isa::template ternary<0x71>(b.ones, c.twos, b.twos)};
  }

  SIMDLIFE_INLINE V next(const Pair& pair, Sum<Isa> outer, V cell) const {
    const V odd = Isa::template ternary<0x96>(outer.ones, pair.b_ones, pair.c_ones);
    const V r = Isa::template ternary<0x71>(pair.b_ones, outer.ones, pair.c_ones);
    const V s = Isa::template ternary<0x29>(outer.twos, pair.b_ones, pair.q);
    return Isa::template ternary<0x32>(cell, Isa::template ternary<0x6b>(r, s, pair.p), odd);
  }
};

/// Any rule, as a polynomial over GF(2) in the cell and the bits of its 3x3 block's total.
template <class Isa>
class AnyRule {
 public:
  using V = typename Isa::Vector;

  struct Pair {
    V ones, twos, fours;
  };

  SIMDLIFE_INLINE explicit AnyRule(RuleMasks rule) {
    const unsigned terms = polynomial(rule);
    for (unsigned i = 0; i < term_count; ++i) {
      terms_[i] = Isa::splat(0 - std::uint64_t{(terms >> i) & 1});
    }
  }

  SIMDLIFE_INLINE Pair pair(Sum<Isa> b, Sum<Isa> c) const {
    const Sum<Isa> high = add_three<Isa>(b.twos, c.twos, b.ones & c.ones);
    return {b.ones ^ c.ones, high.ones, high.twos};
  }

  SIMDLIFE_INLINE V next(const Pair& p, Sum<Isa> outer, V cell) const {
    const V ones = p.ones ^ outer.ones;
    const Sum<Isa> high = add_three<Isa>(p.twos, outer.twos, p.ones & outer.ones);
    const V twos = high.ones;
    const V fours = high.twos ^ p.fours;
    const V eights = high.twos & p.fours;

    const auto linear = [&](int i) { return xor_and<Isa>(terms_[i], terms_[i + 1], cell); };
    const auto full = [&](int i) { return xor_and<Isa>(linear(i), linear(i + 2), ones); };
    const auto partial = [&](int i) { return xor_and<Isa>(linear(i), terms_[i + 2], ones); };
    const V under_four = xor_and<Isa>(partial(0), full(4), twos);
    const V under_eight = xor_and<Isa>(under_four, xor_and<Isa>(full(8), full(12), twos), fours);
    return xor_and<Isa>(under_eight, partial(16), eights);
  }

 private:
  static constexpr unsigned term_count = 19;

  // Bit i is the coefficient of the product of those of (cell, ones, twos, fours, eights) that the
  // bits of i name. No live cell has a total of 0, and no dead one of 9; the results for those
  // two are chosen to make terms 3 and 19 vanish.
  static unsigned polynomial(RuleMasks rule) {
    const auto spread = [](unsigned bits) {
      bits = (bits | bits << 8) & 0x00ff00ff;
      bits = (bits | bits << 4) & 0x0f0f0f0f;
      bits = (bits | bits << 2) & 0x33333333;
      return (bits | bits << 1) & 0x55555555;
    };
    unsigned table = spread(rule.birth) | spread(rule.survival) << 3;  // Bit 2 * total + cell.
    table |= ((table ^ table >> 2 ^ table >> 3) & 1) << 1;
    table |= ((table >> 16 ^ table >> 17 ^ table >> 19) & 1) << 18;
    // The Moebius transform turns a truth table into coefficients.
    table ^= (table & 0x55555555) << 1;
    table ^= (table & 0x33333333) << 2;
    table ^= (table & 0x0f0f0f0f) << 4;
    table ^= (table & 0x00ff00ff) << 8;
    return table ^ table << 16;
  }

  V terms_[term_count];
};

/// Calls `work` with the fastest circuit for the rule.
template <class Isa, class Work>
SIMDLIFE_INLINE void with_circuit(RuleMasks rule, Work work) {
  if (rule.birth == 0b1000 && rule.survival == 0b1100) {
    work(Conway<Isa>{});
  } else {
    work(AnyRule<Isa>(rule));
  }
}

}  // namespace
}  // namespace simdlife::detail
