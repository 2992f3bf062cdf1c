// One generation of packed rows of a single word, in place. With no gaps between them, a vector is
// several rows, and the rows above and below are a load one word to either side.
#pragma once

#include "vector/rule_circuits.hpp"

namespace simdlife::detail {
namespace {

template <class Isa, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void sweep_column_with(const RowSweep& job,
                                                          const Circuit& circuit) {
  using V = typename Isa::Vector;
  const RowSweep sweep = job;  // A copy that no store can alias.
  const int top = static_cast<int>(sweep.cols - 1);
  const V inside = Isa::splat(~std::uint64_t{0} >> (63 - top));
  const V seam = Isa::splat(sweep.wrap ? ~std::uint64_t{0} : 0);
  const auto next = [&](V up, V cells, V down) SIMDLIFE_LAMBDA {
    const auto west = [&](V v) { return (v + v) | Isa::template down<8>(v & seam, top); };
    const auto east = [&](V v) { return (v >> 1) | Isa::template up<8>(v & seam, top); };
    const Sum<Isa> sum = add_three<Isa>(up, cells, down);
    const auto pair = circuit.pair(sum, {west(sum.ones), west(sum.twos)});
    return circuit.next(pair, {east(sum.ones), east(sum.twos)}, cells) & inside;
  };

  std::uint8_t* const first = sweep.first;
  std::uint8_t* const last = first + 8 * sweep.count - Isa::bytes;
  const V above = Isa::splat(Word<8>::load(sweep.above != nullptr ? sweep.above : sweep.sums));
  const V below = Isa::splat(Word<8>::load(sweep.below));
  Word<8>::store(sweep.sums, Word<8>::load(last + Isa::bytes - 8));
  const V head = Isa::load_once(first);
  const V tail = Isa::load_once(last);
  const V over_head = Isa::template from_left<8>(above, head);
  const V under_tail = Isa::template from_right<8>(tail, below);
  if (last == first) return Isa::store(first, next(over_head, head, under_tail));

  // The last vector may overlap the one before. Each result is held until its rows have been read.
  const V end = next(Isa::load(last - 8), tail, under_tail);
  V held = next(over_head, head, Isa::load(first + 8));
  std::uint8_t* at = first + Isa::bytes;
  for (; at < last; at += Isa::bytes) {
    const V result = next(Isa::load(at - 8), Isa::load_once(at), Isa::load(at + 8));
    Isa::store(at - Isa::bytes, held);
    held = result;
  }
  Isa::store(at - Isa::bytes, held);
  Isa::store(last, end);
}

template <class Isa>
void sweep_column(const RowSweep& sweep) {
  with_circuit<Isa>(sweep.rule,
                    [&](const auto& circuit) { sweep_column_with<Isa>(sweep, circuit); });
}

}  // namespace
}  // namespace simdlife::detail
