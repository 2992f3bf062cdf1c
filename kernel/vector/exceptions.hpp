// A TableCircuit on bits. Its terms are data, so each is taken through several vectors at once.
#pragma once

#include "vector/lookup.hpp"

namespace simdlife::detail {
namespace {

/// Where the nine inputs lie, in reading order. Each is some vectors one after another.
struct Block {
  const std::uint8_t* cells[9];
};

template <class Isa, std::size_t count>
class Exceptions {
 public:
  using V = typename Isa::Vector;
  using Total = typename BlockTotal<Isa>::Total;

  /// For `count` vectors, `at` bytes into each input.
  SIMDLIFE_INLINE Exceptions(const TableCircuit& circuit, const Block& block, std::size_t at)
      : circuit_(circuit), block_(block), at_(at) {}

  /// Is a lookup quicker than so many terms?
  SIMDLIFE_INLINE static bool are_too_many(const TableCircuit& circuit) {
    return HasShuffle<Isa> && circuit.inputs > most_term_inputs;
  }

  SIMDLIFE_INLINE V input(std::size_t place, std::size_t k) const {
    return Isa::load(block_.cells[place] + at_ + k * Isa::bytes);
  }

  SIMDLIFE_INLINE V looked_up(const Lookup<Isa>& lookup, std::size_t k) const {
    V inputs[9];
    unrolled<9>([&](auto place) SIMDLIFE_LAMBDA { inputs[place] = input(place, k); });
    return lookup.next_of_block(inputs);
  }

  /// Turns the next states under the nearest Life-like rule into those under the table.
  SIMDLIFE_INLINE void apply(const Total* totals, V* next) const {
    const std::uint8_t* places = circuit_.places;
    for (std::size_t i = 0; i < circuit_.group_count; ++i) {
      const TableCircuit::Group& group = circuit_.groups[i];
      V found[count];
      switch (group.neighbours) {
        case 1:
          match<1, true>(group.terms, places, found);
          break;
        case 2:
          match<2, true>(group.terms, places, found);
          break;
        case 3:
          match<3, true>(group.terms, places, found);
          break;
        case 4:
          match<4, true>(group.terms, places, found);
          break;
        case 5:
          match<3, false>(group.terms, places, found);
          break;
        case 6:
          match<2, false>(group.terms, places, found);
          break;
        default:
          match<1, false>(group.terms, places, found);
      }
      // The cell tells a total of 8 from 0, and 9 from 1.
      const auto narrow = [&](std::size_t bit, auto digit) SIMDLIFE_LAMBDA {
        const V opposite = Isa::splat(group.opposite[bit]);
        unrolled<count>([&](auto k)
                            SIMDLIFE_LAMBDA { found[k] = and_xor(found[k], digit(k), opposite); });
      };
      narrow(0, [&](std::size_t k) SIMDLIFE_LAMBDA { return input(4, k); });
      narrow(1, [&](std::size_t k) SIMDLIFE_LAMBDA { return totals[k].ones; });
      narrow(2, [&](std::size_t k) SIMDLIFE_LAMBDA { return totals[k].twos; });
      narrow(3, [&](std::size_t k) SIMDLIFE_LAMBDA { return totals[k].fours; });
      unrolled<count>([&](auto k) SIMDLIFE_LAMBDA { next[k] = next[k] ^ found[k]; });
    }
  }

 private:
  SIMDLIFE_INLINE static V and_xor(V a, V b, V c) {
    if constexpr (Isa::has_ternary)
      return Isa::template ternary<input::a&(input::b ^ input::c)>(a, b, c);
    return a & (b ^ c);
  }

  /// Where all `size` neighbours of some term are alive, or else all are dead.
  template <std::size_t size, bool alive>
  SIMDLIFE_INLINE void match(std::size_t terms, const std::uint8_t*& places, V* found) const {
    unrolled<count>([&](auto k)
                        SIMDLIFE_LAMBDA { found[k] = Isa::splat(alive ? 0 : ~std::uint64_t{0}); });
    for (; terms != 0; --terms, places += size) {
      unrolled<count>([&](auto k) SIMDLIFE_LAMBDA {
        V term = input(places[0], k);
        unrolled<size, 1>([&](auto i) SIMDLIFE_LAMBDA {
          term = alive ? term & input(places[i], k) : term | input(places[i], k);
        });
        found[k] = alive ? found[k] | term : found[k] & term;
      });
    }
    if constexpr (!alive) unrolled<count>([&](auto k) SIMDLIFE_LAMBDA { found[k] = ~found[k]; });
  }

  const TableCircuit& circuit_;
  const Block& block_;
  std::size_t at_;
};

}  // namespace
}  // namespace simdlife::detail
