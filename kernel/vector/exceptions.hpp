// A TableCircuit on bits. First a pass for each entry of its list finds the arrangements, whatever
// the count. Then those that have the right count and cell flip the nearest rule's result. In one
// loop, the two would not fit the registers.
#pragma once

#include "vector/lookup.hpp"
#include "vector/orbits.hpp"
#include "vector/switch.hpp"

namespace simdlife::detail {
namespace {

/// Is a lookup quicker than so many exceptions?
template <class Isa>
SIMDLIFE_INLINE bool is_looked_up(const TableCircuit& circuit) {
  return HasShuffle<Isa> && circuit.cost > dearest_exceptions;
}

template <class Isa>
SIMDLIFE_INLINE auto looked_up(const Lookup<Isa>& lookup, const Block& block, std::size_t at) {
  typename Isa::Vector inputs[9];
  unrolled<9>([&](auto i) SIMDLIFE_LAMBDA { inputs[i] = Isa::load(block.cells[i] + at); });
  return lookup.next_of_block(inputs);
}

/// For a stretch of up to `most` bytes.
template <class Isa>
class Exceptions {
 public:
  using V = typename Isa::Vector;
  static constexpr std::size_t most = 512;

  /// The stretch is an even number of vectors, `first` bytes into each input.
  SIMDLIFE_INLINE void find(const TableCircuit& circuit, const Block& block, std::size_t first,
                            std::size_t size) {
    SIMDLIFE_OWN(bits).find_exceptions(circuit, block, first, size, found_[0]);
  }

  /// That, compiled once: it is a tenth of an ISA's code.
  SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN static void find_into(const TableCircuit& circuit,
                                                           const Block& block, std::size_t first,
                                                           std::size_t size, std::uint8_t* to) {
    const std::uint8_t* list = circuit.list;
    for (std::size_t i = 0; i < circuit.case_count; ++i) {
      const TableCircuit::Case& one_case = circuit.cases[i];
      std::uint8_t* const found = to + i * most;
      const std::uint8_t* so_far = nothing;
      const auto pass = [&](const auto& matches) SIMDLIFE_LAMBDA {
        for (std::size_t at = 0; at < size; at += 2 * Isa::bytes) {
          unrolled<2>([&](auto k) SIMDLIFE_LAMBDA {
            const std::size_t place = at + k * Isa::bytes;
            Isa::store(found + place, matches(first + place) | Isa::load(so_far + place));
          });
        }
        so_far = found;
      };
      for (std::size_t left = one_case.orbits; left != 0; --left) {
        switch_on<Orbits::count>(*list++, [&](auto orbit) SIMDLIFE_LAMBDA {
          pass([inputs = block](std::size_t at)
                   SIMDLIFE_LAMBDA { return in_orbit<decltype(orbit){}>(inputs, at); });
        });
      }
      if (one_case.terms == 0) continue;
      switch_on<7>(one_case.neighbours - 1, [&](auto fewer) SIMDLIFE_LAMBDA {
        constexpr unsigned neighbours = decltype(fewer){} + 1;
        pass([&](std::size_t at)
                 SIMDLIFE_LAMBDA { return in_terms<neighbours>(block, at, list, one_case.terms); });
        list += one_case.terms * inputs_for<neighbours>;
      });
    }
  }

  /// Turns `count` next states under the nearest Life-like rule into those under the table. Each
  /// lies `at(k)` bytes into the stretch, and `cell(k)` gives its cells.
  template <std::size_t count, class At, class Cell>
  SIMDLIFE_INLINE void apply(const TableCircuit& circuit, const At& at, const Cell& cell,
                             const V* ones, const V* twos, const V* fours, V* next) const {
    for (std::size_t i = 0; i < circuit.case_count; ++i) {
      V opposite[4];
      unrolled<4>([&](auto bit) SIMDLIFE_LAMBDA {
        opposite[bit] = Isa::splat(circuit.cases[i].opposite[bit]);
      });
      // The cell tells a total of 8 from 0, and 9 from 1.
      unrolled<count>([&](auto k) SIMDLIFE_LAMBDA {
        V found = Isa::load(found_[i] + at(k));
        found = and_xor(and_xor(found, cell(k), opposite[0]), ones[k], opposite[1]);
        next[k] = next[k] ^ and_xor(and_xor(found, twos[k], opposite[2]), fours[k], opposite[3]);
      });
    }
  }

 private:
  alignas(64) static constexpr std::uint8_t nothing[most]{};

  template <unsigned neighbours>
  static constexpr std::size_t inputs_for = neighbours <= 4 ? neighbours : 8 - neighbours;

  SIMDLIFE_INLINE static V and_xor(V a, V b, V c) {
    if constexpr (Isa::has_ternary) {
      return Isa::template ternary<input::a&(input::b ^ input::c)>(a, b, c);
    }
    return a & (b ^ c);
  }

  /// Where the places are all alive or, past four neighbours, where any is.
  template <unsigned neighbours>
  SIMDLIFE_INLINE static V both(V a, V b) {
    return neighbours <= 4 ? a & b : a | b;
  }

  template <unsigned neighbours, unsigned places>
  SIMDLIFE_INLINE static V term_of(const V* inputs) {
    constexpr unsigned rest = places & (places - 1);
    if constexpr (rest == 0) {
      return inputs[std::countr_zero(places)];
    } else {
      return both<neighbours>(inputs[std::countr_zero(places)], term_of<neighbours, rest>(inputs));
    }
  }

  template <std::size_t index>
  SIMDLIFE_INLINE static V in_orbit(const Block& block, std::size_t at) {
    constexpr unsigned neighbours = orbits.all[index].neighbours;
    V inputs[9];
    unrolled<9>([&](auto i) SIMDLIFE_LAMBDA { inputs[i] = Isa::load_once(block.cells[i] + at); });
    V any = Isa::splat(neighbours <= 4 ? 0 : ~std::uint64_t{0});
    unrolled<orbits.all[index].size>([&](auto i) SIMDLIFE_LAMBDA {
      constexpr unsigned member = orbits.all[index].members[decltype(i){}];
      const V term = term_of<neighbours, named_places(member, neighbours)>(inputs);
      any = neighbours <= 4 ? any | term : any & term;
    });
    return neighbours <= 4 ? any : ~any;
  }

  template <unsigned neighbours>
  SIMDLIFE_INLINE static V in_terms(const Block& block, std::size_t at, const std::uint8_t* places,
                                    std::size_t terms) {
    V any = Isa::splat(0);
    for (; terms != 0; --terms, places += inputs_for<neighbours>) {
      V term = Isa::load(block.cells[places[0]] + at);
      unrolled<inputs_for<neighbours>, 1>([&](auto i) SIMDLIFE_LAMBDA {
        term = both<neighbours>(term, Isa::load(block.cells[places[i]] + at));
      });
      any = any | (neighbours <= 4 ? term : ~term);
    }
    return any;
  }

  alignas(64) std::uint8_t found_[14][most];
};

}  // namespace
}  // namespace simdlife::detail
