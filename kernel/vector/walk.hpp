// The loop that the bit kernels share: along a column of vectors, each the neighbour of the next.
//
//     before   first   1   2  ...  last   past_end
//        \______|______/                              Each sum serves three results.
//
// A kernel says how a vector and its two neighbours across the walk are read, and what lies beyond
// the ends.
#pragma once

#include <type_traits>

#include "vector/switched_rule.hpp"

namespace simdlife::detail {
namespace {

/// Cells, and for each the sum of three across the walk.
template <class Isa>
struct Summed {
  typename Isa::Vector cells;
  Sum<Isa> sum;
};

template <class Circuit>
concept works_together = (Circuit::together > 0);

/// Takes `count` vectors through the circuit, from `here` on, and leaves `before` and `here` ready
/// for the next. `read(k)` gives the vector k places on, and `put(k, cells)` takes its result.
template <std::size_t count, class Isa, class Circuit, class Read, class Put>
SIMDLIFE_INLINE void stride(const Circuit& circuit, Sum<Isa>& before, Summed<Isa>& here,
                            const Read& read, const Put& put) {
  if constexpr (requires { requires Circuit::together == count; }) {
    Sum<Isa> sums[count + 2];
    sums[0] = before;
    sums[1] = here.sum;
    typename Isa::Vector cells[count];
    unrolled<count>([&](auto k) SIMDLIFE_LAMBDA {
      cells[k] = here.cells;
      here = read(k + 1);
      sums[k + 2] = here.sum;
    });
    before = sums[count];
    circuit.next_together(sums, cells);
    unrolled<count>([&](auto k) SIMDLIFE_LAMBDA { put(k, cells[k]); });
  } else if constexpr (count == 1) {
    const Summed<Isa> after = read(1);
    put(0, circuit.next(circuit.pair(here.sum, after.sum), before, here.cells));
    before = here.sum;
    here = after;
  } else {
    unrolled<count / 2>([&](auto half) SIMDLIFE_LAMBDA {
      const Summed<Isa> second = read(2 * half + 1);
      const auto pair = circuit.pair(here.sum, second.sum);
      put(2 * half, circuit.next(pair, before, here.cells));
      here = read(2 * half + 2);
      if constexpr (std::is_same_v<Circuit, Conway<Isa>> && Isa::has_ternary) {
        put(2 * half + 1, circuit.template next<true>(pair, here.sum, second.cells));
      } else {
        put(2 * half + 1, circuit.next(pair, here.sum, second.cells));
      }
      before = second.sum;
    });
  }
}

/// All `count` vectors. `read(i)` is called before `put(i, cells)`, and for neither end.
template <class Isa, class Circuit, class Read, class Put>
SIMDLIFE_INLINE void walk(const Circuit& circuit, std::size_t count, Sum<Isa> before,
                          Summed<Isa> here, Summed<Isa> last, Sum<Isa> past_end, const Read& read,
                          const Put& put) {
  std::size_t i = 0;
  const auto ahead = [&](std::size_t k) SIMDLIFE_LAMBDA { return read(i + k); };
  const auto put_ahead = [&](std::size_t k, auto cells) SIMDLIFE_LAMBDA { put(i + k, cells); };
  const Summed<Isa> beyond{last.cells, past_end};
  if constexpr (works_together<Circuit>) {
    // One loop to the very end, as each place that takes four together has a copy of the switches.
    const auto or_ends = [&](std::size_t k) SIMDLIFE_LAMBDA {
      if (k < 3 || i + k + 1 < count) return ahead(k);
      // By members, as GCC would choose between two addresses, and keep both in memory.
      Summed<Isa> end = last;
      if (k == 4 && i + k == count) end.sum = past_end;
      return end;
    };
    for (; i + 4 <= count; i += 4) stride<4>(circuit, before, here, or_ends, put_ahead);
    if (i == count) return;
  } else {
    // Four a turn, so that the sums can change registers instead of being copied.
    for (; i + 5 < count; i += 4) stride<4>(circuit, before, here, ahead, put_ahead);
    if (i + 3 < count) {
      stride<2>(circuit, before, here, ahead, put_ahead);
      i += 2;
    }
  }
  if (i + 3 == count) {
    stride<2>(
        circuit, before, here,
        [&](std::size_t k) SIMDLIFE_LAMBDA { return k == 1 ? ahead(1) : last; }, put_ahead);
    i += 2;
  }
  if (i + 2 == count) {
    stride<2>(
        circuit, before, here,
        [&](std::size_t k) SIMDLIFE_LAMBDA { return k == 1 ? last : beyond; }, put_ahead);
  } else {
    stride<1>(
        circuit, before, here, [&](std::size_t) SIMDLIFE_LAMBDA { return beyond; }, put_ahead);
  }
}

}  // namespace
}  // namespace simdlife::detail
