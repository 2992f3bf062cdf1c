// Any table, on the plane's windows. Those are lines of 64 bytes in which left and right are a
// shift away, and above and below are the lines before and after.
#pragma once

#include "vector/exceptions.hpp"
#include "vector/plane_jobs.hpp"
#include "vector/switched_rule.hpp"

namespace simdlife::detail {
namespace {

/// A TableCircuit for each phase.
template <class Isa>
struct PhaseTables {
  SIMDLIFE_INLINE explicit PhaseTables(const TableCircuit* pair)
      : circuits(pair),
        nearest{SwitchedRule<Isa>(pair[0].nearest), SwitchedRule<Isa>(pair[1].nearest)},
        lookups{Lookup<Isa>(pair[0].lookup), Lookup<Isa>(pair[1].lookup)} {}

  const TableCircuit* circuits;
  SwitchedRule<Isa> nearest[2];
  Lookup<Isa> lookups[2];
};

/// So many lines: as seen to the west, in line, and to the east.
template <class Isa, std::size_t lines>
struct ShiftedLines {
  using V = typename Isa::Vector;
  static constexpr std::size_t width = 64 / Isa::bytes;

  alignas(64) std::uint8_t inputs[3][lines * 64];

  SIMDLIFE_INLINE void put(std::size_t i, V row) {
    Isa::store(inputs[0] + i * Isa::bytes, row + row);
    Isa::store(inputs[1] + i * Isa::bytes, row);
    Isa::store(inputs[2] + i * Isa::bytes, row >> 1);
  }

  /// `rows` gets the next state of the two lines after line `top`.
  SIMDLIFE_INLINE void advance_two(const PhaseTables<Isa>& tables, unsigned phase, std::size_t top,
                                   V* rows) const {
    Block block;
    unrolled<9>([&](auto i)
                    SIMDLIFE_LAMBDA { block.cells[i] = inputs[i % 3] + (top + i / 3) * 64; });

    const TableCircuit& circuit = tables.circuits[phase];
    if (is_looked_up<Isa>(circuit)) {
      for (std::size_t i = 0; i < 2 * width; ++i)
        rows[i] = looked_up(tables.lookups[phase], block, i * Isa::bytes);
      return;
    }
    Exceptions<Isa> exceptions;
    exceptions.find(circuit, block, 0, 2 * 64);
    const SwitchedRule<Isa>& nearest = tables.nearest[phase];
    // Vector i of each line, and then as many more pairs as make four.
    constexpr std::size_t pairs = width == 1 ? 1 : 2;
    for (std::size_t first = 0; first < width; first += pairs) {
      const auto place = [&](std::size_t k)
                             SIMDLIFE_LAMBDA { return first + k % pairs + k / pairs * width; };
      const auto cell = [&](std::size_t k) SIMDLIFE_LAMBDA {
        return Isa::load(block.cells[4] + place(k) * Isa::bytes);
      };
      V digits[4][2 * pairs];
      unrolled<pairs>([&](auto k) SIMDLIFE_LAMBDA {
        const auto sum = [&](std::size_t row) SIMDLIFE_LAMBDA {
          const std::size_t at = 64 * (top + row) + (first + k) * Isa::bytes;
          return add_three<Isa>(Isa::load_once(inputs[0] + at), Isa::load_once(inputs[1] + at),
                                Isa::load_once(inputs[2] + at));
        };
        const auto pair = nearest.pair(sum(1), sum(2));
        unrolled<2>([&](auto lower) SIMDLIFE_LAMBDA {
          const auto total = nearest.total(pair, sum(3 * lower));
          digits[0][k + lower * pairs] = total.ones;
          digits[1][k + lower * pairs] = total.twos;
          digits[2][k + lower * pairs] = total.fours;
          digits[3][k + lower * pairs] = total.eights;
        });
      });
      V next[2 * pairs];
      nearest.template next_of_digits<2 * pairs>(digits[0], digits[1], digits[2], digits[3], cell,
                                                 next);
      exceptions.template apply<2 * pairs>(
          circuit, [&](std::size_t k) SIMDLIFE_LAMBDA { return place(k) * Isa::bytes; }, cell,
          digits[0], digits[1], digits[2], next);
      unrolled<2 * pairs>([&](auto k) SIMDLIFE_LAMBDA { rows[place(k)] = next[k]; });
    }
  }
};

}  // namespace
}  // namespace simdlife::detail
