// One generation on bits that are laid out so that no neighbour needs a shift: a cell's eight
// neighbours are the same bit of the eight vectors round it.
//
//     line n      a[0] a[1] a[2] ...     <- overwritten with the result for b
//     line n + 1  b[0] b[1] b[2] ...
//     line n + 2  c[0] c[1] c[2] ...
//                  |    |    |
//                 sum  sum  sum          each serves three results
//
// bits/tile.hpp cuts one board into this shape, and bits/batch.cpp gives each bit its own board.
#pragma once

#include "vector/rule_circuits.hpp"

namespace simdlife::detail {
namespace {

template <class Isa, class Circuit>
struct Line {
  using V = typename Isa::Vector;

  const Circuit& circuit;
  std::uint8_t* a;
  const std::uint8_t* b;
  const std::uint8_t* c;

  SIMDLIFE_INLINE static V at(const std::uint8_t* line, std::size_t i) {
    return Isa::load(line + i * Isa::bytes);
  }
  SIMDLIFE_INLINE void put(std::size_t i, V cells) const { Isa::store(a + i * Isa::bytes, cells); }

  SIMDLIFE_INLINE Sum<Isa> sum(std::size_t i) const {
    return add_three<Isa>(at(a, i), at(b, i), at(c, i));
  }

  /// The results for vectors i and i + 1, from the sums at i - 1 to i + 2.
  SIMDLIFE_INLINE void put_two(std::size_t i, Sum<Isa> before, Sum<Isa> first, Sum<Isa> second,
                               Sum<Isa> after) const {
    const auto pair = circuit.pair(first, second);
    put(i, circuit.next(pair, before, at(b, i)));
    put(i + 1, circuit.next(pair, after, at(b, i + 1)));
  }

  template <LineEnds ends>
  SIMDLIFE_INLINE void advance(std::size_t height) const {
    const Sum<Isa> last = sum(height - 1);
    Sum<Isa> here = sum(0);
    Sum<Isa> before{before_first<ends>(last.ones), before_first<ends>(last.twos)};
    const Sum<Isa> past_end{after_last<ends>(here.ones), after_last<ends>(here.twos)};
    std::size_t i = 0;
    const auto move_on = [&]() __attribute__((always_inline)) {
      const Sum<Isa> second = sum(i + 1);
      const Sum<Isa> after = sum(i + 2);
      put_two(i, before, here, second, after);
      before = second;
      here = after;
      i += 2;
    };
    // Twice a turn, so that the sums can change registers instead of being copied.
    while (i + 4 < height) {  // NOLINT(bugprone-infinite-loop): move_on adds to i
      move_on();
      move_on();
    }
    if (i + 2 < height) move_on();
    if (i + 2 == height) {
      put_two(i, before, here, last, past_end);
    } else {
      put(i, circuit.next(circuit.pair(here, before), past_end, at(b, i)));
    }
  }

  template <LineEnds ends>
  SIMDLIFE_INLINE static V before_first(V last) {
    if constexpr (ends == LineEnds::dead) return Isa::splat(0);
    if constexpr (ends == LineEnds::wrap) return last;
    if constexpr (ends == LineEnds::stack) return last + last;
    return (last + last) | (last >> 63);
  }

  template <LineEnds ends>
  SIMDLIFE_INLINE static V after_last(V first) {
    if constexpr (ends == LineEnds::dead) return Isa::splat(0);
    if constexpr (ends == LineEnds::wrap) return first;
    if constexpr (ends == LineEnds::stack) return first >> 1;
    return (first >> 1) | (first << 63);
  }
};

template <class Isa, LineEnds ends, class Circuit>
[[gnu::noinline, gnu::flatten]] void sweep_lines_with(const LineSweep& job,
                                                      const Circuit& circuit) {
  const LineSweep sweep = job;  // A copy that no store can alias.
  const auto masks = [&](int g) { return Isa::splat(std::uint64_t{1} << sweep.ghost[g].bit); };
  std::uint8_t* a = sweep.first;
  for (std::size_t n = 0; n < sweep.count; ++n, a += sweep.step) {
    const Line<Isa, Circuit> line{circuit, a, a + sweep.step, a + 2 * sweep.step};
    line.template advance<ends>(sweep.height);
    if (ends != LineEnds::stack || sweep.ghosts == 0) continue;
    const LineBit* ghost = sweep.ghost;
    if (sweep.ghosts == 1) {
      line.put(ghost[0].vector, line.at(a, ghost[0].vector) & ~masks(0));
      continue;
    }
#pragma GCC unroll 2
    for (int g = 0; g < 2; ++g) {
      const auto copy = (line.at(a, sweep.source[g].vector) >> sweep.source[g].bit) << ghost[g].bit;
      line.put(ghost[g].vector, blend<Isa>(masks(g), copy, line.at(a, ghost[g].vector)));
    }
  }
}

template <class Isa>
void sweep_lines(const LineSweep& sweep) {
  with_best_circuit<Isa>(sweep.rule, [&](const auto& circuit) {
    switch (sweep.ends) {
      case LineEnds::dead:
        return sweep_lines_with<Isa, LineEnds::dead>(sweep, circuit);
      case LineEnds::wrap:
        return sweep_lines_with<Isa, LineEnds::wrap>(sweep, circuit);
      case LineEnds::stack:
        return sweep_lines_with<Isa, LineEnds::stack>(sweep, circuit);
      case LineEnds::ring:
        return sweep_lines_with<Isa, LineEnds::ring>(sweep, circuit);
    }
  });
}

}  // namespace
}  // namespace simdlife::detail
