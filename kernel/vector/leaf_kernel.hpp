// Up to 16 generations of 64 x 64 cells, which settle the 32 x 32 in the middle.
//
// A row is a 64-bit lane, so left and right are a shift away. Line n has every eighth row from n,
// so above and below are the lines before and after, and only the two ends need a slide:
//
//     line 0    0   8  16 ... 56         above it: line 7, one lane on
//     line 1    1   9  17 ... 57
//       ...
//     line 7    7  15  23 ... 63         below it: line 0, one lane back
//
// What comes in at the sides is rubbish, which moves in by a cell a generation.
#pragma once

#include "vector/walk.hpp"
#include "vector/window_tables.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
struct LeafWindow {
  using V = typename Isa::Vector;
  static constexpr std::size_t lines = 8;
  static constexpr std::size_t width = 64 / Isa::bytes;
  static constexpr std::size_t last = (lines - 1) * width;

  V rows[lines * width];

  SIMDLIFE_INLINE explicit LeafWindow(const Leaf* const* quarters) {
    unrolled<lines * width>([&](auto i) SIMDLIFE_LAMBDA {
      std::uint64_t words[Isa::bytes / 8];
      unrolled<Isa::bytes / 8>([&](auto k) SIMDLIFE_LAMBDA {
        constexpr std::size_t lane = i % width * (Isa::bytes / 8) + k;
        constexpr std::size_t word = i / width * 4 + lane % 4;
        const Leaf* const* pair = quarters + lane / 4 * 2;
        Word<8>::store(words + k, pair[0]->rows[word] | std::uint64_t{pair[1]->rows[word]} << 32);
      });
      rows[i] = Isa::load(words);
    });
  }

  SIMDLIFE_INLINE void save_middle(Leaf& leaf) const {
    alignas(64) std::uint64_t words[lines * 8];
    unrolled<lines * width>(
        [&](auto i) SIMDLIFE_LAMBDA { Isa::store(words + i * (Isa::bytes / 8), rows[i] >> 16); });
    unrolled<32>([&](auto i) SIMDLIFE_LAMBDA {
      leaf.rows[i] = static_cast<std::uint32_t>(Word<8>::load(words + i / 4 * 8 + i % 4 + 2));
    });
  }

  /// Vector `i` of the line above the first, from the last; and of that below the last.
  SIMDLIFE_INLINE static V above(const V* line, std::size_t i) {
    return Isa::template from_left<8>(line[i == 0 ? 0 : i - 1], line[i]);
  }
  SIMDLIFE_INLINE static V below(const V* line, std::size_t i) {
    return Isa::template from_right<8>(line[i], line[i + 1 == width ? i : i + 1]);
  }

  SIMDLIFE_INLINE static Sum<Isa> sum_of(V row) { return add_three<Isa>(row + row, row, row >> 1); }

  template <class Circuit>
  SIMDLIFE_INLINE void advance(const Circuit& circuit, unsigned /*phase*/) {
    V first_ones[width];
    V first_twos[width];
    V last_ones[width];
    V last_twos[width];
    unrolled<width>([&](auto i) SIMDLIFE_LAMBDA {
      const Sum<Isa> top = sum_of(rows[i]);
      const Sum<Isa> bottom = sum_of(rows[last + i]);
      first_ones[i] = top.ones;
      first_twos[i] = top.twos;
      last_ones[i] = bottom.ones;
      last_twos[i] = bottom.twos;
    });
    SIMDLIFE_UNROLL(2)
    for (std::size_t i = 0; i < width; ++i) {
      Sum<Isa> before{above(last_ones, i), above(last_twos, i)};
      Summed<Isa> here{rows[i], {first_ones[i], first_twos[i]}};
      stride<lines>(
          circuit, before, here,
          [&](std::size_t line) SIMDLIFE_LAMBDA -> Summed<Isa> {
            if (line == lines) return {rows[i], {below(first_ones, i), below(first_twos, i)}};
            const V row = rows[line * width + i];
            if (line == lines - 1) return {row, {last_ones[i], last_twos[i]}};
            return {row, sum_of(row)};
          },
          [&](std::size_t line, V next) SIMDLIFE_LAMBDA { rows[line * width + i] = next; });
    }
  }

  SIMDLIFE_INLINE void advance(const PhaseTables<Isa>& tables, unsigned phase) {
    ShiftedLines<Isa, lines + 2> shifted;
    for (std::size_t i = 0; i < width; ++i) {
      shifted.put(i, above(rows + last, i));
      shifted.put((lines + 1) * width + i, below(rows, i));
    }
    for (std::size_t i = 0; i < lines * width; ++i) shifted.put(width + i, rows[i]);
    SIMDLIFE_UNROLL(1)
    for (std::size_t line = 0; line < lines; line += 2)
      shifted.advance_two(tables, phase, line, rows + line * width);
  }
};

template <class Isa, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void advance_leaves(const LeafSweep& job,
                                                       const Circuit& circuit) {
  const LeafSweep sweep = job;  // A copy that no store can alias.
  for (std::size_t n = 0; n < sweep.count; ++n) {
    LeafWindow<Isa> window(sweep.quarters + 4 * n);
    SIMDLIFE_UNROLL(1)
    for (unsigned done = 0; done < sweep.generations; ++done)
      window.advance(circuit, (sweep.phase + done) & 1);
    window.save_middle(sweep.middles[n]);
  }
}

template <class Isa>
SIMDLIFE_FLATTEN void sweep_leaves(const LeafSweep& job) {
  if (job.circuits != nullptr) return advance_leaves<Isa>(job, PhaseTables<Isa>(job.circuits));
  with_best_circuit<Isa>(job.rule, [&](const auto& circuit) { advance_leaves<Isa>(job, circuit); });
}

}  // namespace
}  // namespace simdlife::detail
