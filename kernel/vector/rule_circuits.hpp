// Circuits for the rules other than Conway's, and the choice of a circuit.
#pragma once

#include "vector/circuit.hpp"

namespace simdlife::detail {
namespace {

/// The bits of the number of live cells in a 3 x 3 block.
template <class Isa>
struct BlockTotal {
  using V = typename Isa::Vector;

  struct Pair {
    V ones, twos, fours;
  };

  struct Total {
    V ones, twos, fours, eights;
  };

  SIMDLIFE_INLINE Pair pair(Sum<Isa> b, Sum<Isa> c) const {
    const Sum<Isa> high = add_three<Isa>(b.ones & c.ones, c.twos, b.twos);
    return {b.ones ^ c.ones, high.ones, high.twos};
  }

  SIMDLIFE_INLINE static Total total(const Pair& p, Sum<Isa> outer) {
    const Sum<Isa> high = add_three<Isa>(p.ones & outer.ones, p.twos, outer.twos);
    return {p.ones ^ outer.ones, high.ones, high.twos ^ p.fours, high.twos & p.fours};
  }
};

/// Bit 2 * total + cell is the next state. No live cell has a total of 0, and no dead one of 9; the
/// entries for those two are chosen to make terms 3 and 19 of the polynomial below vanish.
constexpr unsigned truth_table(RuleMasks rule) {
  const auto spread = [](unsigned bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
  };
  unsigned table = spread(rule.birth) | spread(rule.survival) << 3;
  table |= ((table ^ table >> 2 ^ table >> 3) & 1) << 1;
  return table | ((table >> 16 ^ table >> 17 ^ table >> 19) & 1) << 18;
}

/// Any rule, as a polynomial over GF(2) whose coefficients are set at run time.
template <class Isa>
class AnyRule : public BlockTotal<Isa> {
 public:
  using V = typename Isa::Vector;

  // Term i is the product of those of (cell, ones, twos, fours, eights) that the bits of i name.
  // The Moebius transform turns a truth table into coefficients.
  SIMDLIFE_INLINE explicit AnyRule(RuleMasks rule) {
    unsigned terms = truth_table(rule);
    terms ^= (terms & 0x55555555) << 1;
    terms ^= (terms & 0x33333333) << 2;
    terms ^= (terms & 0x0f0f0f0f) << 4;
    terms ^= (terms & 0x00ff00ff) << 8;
    terms ^= terms << 16;
    for (unsigned i = 0; i < term_count; ++i) {
      terms_[i] = Isa::splat(0 - std::uint64_t{(terms >> i) & 1});
    }
  }

  /// The same steps on vectors, from LineSweep::rules.
  SIMDLIFE_INLINE explicit AnyRule(const std::uint8_t* rules) {
    const auto survives = [&](unsigned n) { return Isa::load(rules + (9 + n) * Isa::bytes); };
    for (unsigned n = 0; n <= 8; ++n) terms_[2 * n] = Isa::load(rules + n * Isa::bytes);
    for (unsigned n = 0; n < 8; ++n) terms_[2 * n + 3] = survives(n);
    terms_[1] = terms_[0] ^ terms_[2] ^ terms_[3];
    terms_[18] = terms_[16] ^ terms_[17] ^ survives(8);
    for (unsigned bit = 1; bit < term_count; bit *= 2) {
      for (unsigned i = bit; i < term_count; i = (i + 1) | bit)
        terms_[i] = terms_[i] ^ terms_[i ^ bit];
    }
  }

  SIMDLIFE_INLINE V next(const typename BlockTotal<Isa>::Pair& p, Sum<Isa> outer, V cell) const {
    const auto t = this->total(p, outer);
    const auto linear = [&](int i) { return xor_and<Isa>(terms_[i], terms_[i + 1], cell); };
    const auto full = [&](int i) { return xor_and<Isa>(linear(i), linear(i + 2), t.ones); };
    const auto partial = [&](int i) { return xor_and<Isa>(linear(i), terms_[i + 2], t.ones); };
    const V under_four = xor_and<Isa>(partial(0), full(4), t.twos);
    const V with_four = xor_and<Isa>(full(8), full(12), t.twos);
    return xor_and<Isa>(xor_and<Isa>(under_four, with_four, t.fours), partial(16), t.eights);
  }

 private:
  static constexpr unsigned term_count = 19;

  V terms_[term_count];
};

/// The function of the first `count` inputs that has this truth table.
template <class Isa, unsigned table, int count, class V>
SIMDLIFE_INLINE V function_of(const V* inputs) {
  if constexpr (count == 0) {
    return Isa::splat(0 - std::uint64_t{table});
  } else if constexpr (count == 3 && Isa::has_ternary) {
    return Isa::template ternary<table>(inputs[2], inputs[1], inputs[0]);
  } else {
    constexpr unsigned all = (1U << (1 << (count - 1))) - 1;
    constexpr unsigned low = table & all;
    constexpr unsigned high = table >> (1 << (count - 1));
    const V last = inputs[count - 1];
    const V if_low = function_of<Isa, low, count - 1>(inputs);
    const V if_high = function_of<Isa, high, count - 1>(inputs);
    if constexpr (low == high) return if_low;
    if constexpr (low == 0) return high == all ? last : last & if_high;
    if constexpr (high == 0) return low == all ? ~last : ~last & if_low;
    if constexpr (high == all) return last | if_low;
    if constexpr ((low ^ high) == all) return last ^ if_low;
    if constexpr (Isa::has_ternary) return blend<Isa>(last, if_high, if_low);
    return if_low ^ (last & function_of<Isa, low ^ high, count - 1>(inputs));
  }
}

/// A rule that is known at compile time, so that its circuit has only the gates that it needs.
template <class Isa, unsigned birth, unsigned survival>
struct FixedRule : BlockTotal<Isa> {
  using V = typename Isa::Vector;
  static constexpr RuleMasks masks{birth, survival};

  SIMDLIFE_INLINE V next(const typename BlockTotal<Isa>::Pair& p, Sum<Isa> outer, V cell) const {
    const auto t = this->total(p, outer);
    const V inputs[]{cell, t.ones, t.twos, t.fours};
    constexpr unsigned table = truth_table(masks);
    constexpr unsigned past_seven = (table ^ table >> 16) & 0xf;  // Those look like 0 and 1.
    const V under_eight = function_of<Isa, table & 0xffff, 4>(inputs);
    if constexpr (past_seven == 0) return under_eight;
    return xor_and<Isa>(under_eight, function_of<Isa, past_seven, 2>(inputs), t.eights);
  }
};

/// Calls `work` with a circuit for the rule. `Other` serves those that have none of their own.
template <class Isa, template <class> class Other = AnyRule, class Work>
SIMDLIFE_INLINE void with_circuit(RuleMasks rule, Work work) {
  if (same_rule(rule, conways_life)) return work(Conway<Isa>{});
  work(Other<Isa>(rule));
}

/// The same, where the circuit is nearly all of the time and the best-known rules earn their own.
template <class Isa, template <class> class Other = AnyRule, class Work>
SIMDLIFE_INLINE void with_best_circuit(RuleMasks rule, Work work) {
  using HighLife = FixedRule<Isa, high_life.birth, high_life.survival>;
  using DayAndNight = FixedRule<Isa, day_and_night.birth, day_and_night.survival>;
  if (same_rule(rule, HighLife::masks)) return work(HighLife{});
  if (same_rule(rule, DayAndNight::masks)) return work(DayAndNight{});
  with_circuit<Isa, Other>(rule, work);
}

}  // namespace
}  // namespace simdlife::detail
