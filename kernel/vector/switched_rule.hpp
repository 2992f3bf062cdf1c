// Any rule in few more gates than Conway's, with no code made at run time.
//
// The total of a 3 x 3 block is `ones` + 2 * `twos`, where `twos` runs from 0 to 4. For each of the
// four values of (cell, ones), the next state is a function of `twos` alone, and there are only 32
// of those. All are compiled in, and a switch picks one. A switch costs as much as several gates,
// so each serves a few vectors.
#pragma once

#include "vector/rule_circuits.hpp"
#include "vector/switch.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
class SwitchedRule : public AnyRule<Isa> {
 public:
  using V = typename Isa::Vector;

  /// The vectors that `next_together` takes. Fewer go through AnyRule.
  static constexpr std::size_t together = 4;

  SIMDLIFE_INLINE explicit SwitchedRule(RuleMasks rule) : AnyRule<Isa>(rule) {
    // In the truth table, bit 4 * twos + 2 * ones + cell is the next state.
    unsigned table = truth_table(rule);
    if constexpr (!selects) {
      table ^= (table & 0x55555555) << 1;
      table ^= (table & 0x33333333) << 2;
    }
    for (unsigned i = 0; i < 4; ++i) {
      functions_[i] = 0;
      for (unsigned twos = 0; twos <= 4; ++twos)
        functions_[i] |= (table >> (4 * twos + i) & 1) << twos;
    }
  }

  /// `sums[k + 1]` is that of the row of `cells[k]`, which is replaced by its next state.
  SIMDLIFE_INLINE void next_together(const Sum<Isa>* sums, V* cells) const {
    V ones[together];
    Twos twos[together];
    unrolled<together>([&](auto k) SIMDLIFE_LAMBDA { split<k>(sums, ones[k], twos[k]); });
    choose<!Isa::has_ternary>(
        ones, twos, [&](std::size_t k) SIMDLIFE_LAMBDA { return cells[k]; }, cells);
  }

  /// The same for a caller that needs the low digits of the blocks' totals too. `cell(k)` gives the
  /// cells.
  template <class Cell>
  SIMDLIFE_INLINE void next_and_totals(const Sum<Isa>* sums, const Cell& cell, V* next, V* ones,
                                       V* twos_digit, V* fours) const {
    Twos twos[together];
    unrolled<together>([&](auto k) SIMDLIFE_LAMBDA {
      split<k>(sums, ones[k], twos[k]);
      if constexpr (Isa::has_ternary) {
        const auto [a, b, c] = twos[k].bits;
        twos[k] = {{a ^ b, xor_and<Isa>(c, a, b), a & b & c}};
      }
      twos_digit[k] = twos[k].bits[0];
      fours[k] = twos[k].bits[1];
    });
    choose<true>(ones, twos, cell, next);
  }

  /// The next states of `count` vectors, from their totals.
  template <std::size_t count, class Cell>
  SIMDLIFE_INLINE void next_of_digits(const V* ones, const V* twos_digit, const V* fours,
                                      const V* eights, const Cell& cell, V* next) const {
    Twos twos[count];
    unrolled<count>([&](auto k) SIMDLIFE_LAMBDA {
      twos[k] = {{twos_digit[k], fours[k], eights[k]}};
    });
    choose<true, count>(ones, twos, cell, next);
  }

 private:
  // Without three-input logic a select is three gates, and a term of a polynomial only two.
  static constexpr bool selects = Isa::has_ternary;

  /// Binary digits, or bits that count 1, 1 and 2, which three-input logic gets sooner.
  struct Twos {
    V bits[3];
  };

  template <bool digits, std::size_t count = together, class Cell>
  SIMDLIFE_INLINE void choose(const V* ones, const Twos* twos, const Cell& cell, V* next) const {
    V even[count];
    V odd[count];
    look_up<0, digits, count>(twos, [&](auto k, V dead) SIMDLIFE_LAMBDA { even[k] = dead; });
    look_up<1, digits, count>(
        twos, [&](auto k, V live) SIMDLIFE_LAMBDA { even[k] = join(cell(k), live, even[k]); });
    look_up<2, digits, count>(twos, [&](auto k, V dead) SIMDLIFE_LAMBDA { odd[k] = dead; });
    look_up<3, digits, count>(twos, [&](auto k, V live) SIMDLIFE_LAMBDA {
      next[k] = join(ones[k], join(cell(k), live, odd[k]), even[k]);
    });
  }

  SIMDLIFE_INLINE static V join(V input, V with, V without) {
    if constexpr (selects) return blend<Isa>(input, with, without);
    return xor_and<Isa>(without, with, input);
  }

  template <std::size_t k>
  SIMDLIFE_INLINE void split(const Sum<Isa>* sums, V& ones, Twos& twos) const {
    if constexpr (Isa::has_ternary) {
      const Sum<Isa> low = add_three<Isa>(sums[k].ones, sums[k + 1].ones, sums[k + 2].ones);
      const Sum<Isa> high = add_three<Isa>(sums[k].twos, sums[k + 1].twos, sums[k + 2].twos);
      ones = low.ones;
      twos = {{low.twos, high.ones, high.twos}};
    } else {
      const auto total =
          this->total(this->pair(sums[k | 1], sums[(k | 1) + 1]), sums[k % 2 == 0 ? k : k + 2]);
      ones = total.ones;
      twos = {{total.twos, total.fours, total.eights}};
    }
  }

  /// Bit `twos` of `function`.
  template <unsigned function, bool digits>
  SIMDLIFE_INLINE static V value_of(const Twos& twos) {
    if constexpr (Isa::has_ternary) {
      constexpr unsigned table = [] {
        unsigned bits = 0;
        for (unsigned i = 0; i < 8; ++i)
          bits |= (function >> (digits ? i : i % 2 + i / 2 % 2 + i / 4 * 2) & 1) << i;
        return bits;
      }();
      return function_of<Isa, table, 3>(twos.bits);
    } else {
      const V under_four = function_of<Isa, function & 15, 2>(twos.bits);
      return ((function ^ function >> 4) & 1) != 0 ? under_four ^ twos.bits[2] : under_four;
    }
  }

  template <std::size_t index, bool digits, std::size_t count, class Take>
  SIMDLIFE_INLINE void look_up(const Twos* twos, Take take) const {
    const auto with = [&](auto function) SIMDLIFE_LAMBDA {
      unrolled<count>([&](auto k)
                          SIMDLIFE_LAMBDA { take(k, value_of<function, digits>(twos[k])); });
    };
    switch_on<32>(functions_[index] & 31, with);
  }

  unsigned functions_[4];
};

}  // namespace
}  // namespace simdlife::detail
