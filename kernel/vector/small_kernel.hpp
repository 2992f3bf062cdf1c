// Many generations of a board of up to 64 x 64, which is too small to repay a tile. A lane is a
// whole row, so left and right are a shift away. With n vectors, row r is in lane r / n of vector
// r % n, so up and down are the vectors before and after, or at the ends a slide of one lane.
#pragma once

#include "vector/rule_circuits.hpp"

namespace simdlife::detail {
namespace {

template <class Isa, bool wrap, class Circuit>
[[gnu::noinline, gnu::flatten]] void run_small_with(const SmallRun& job, const Circuit& circuit) {
  const SmallRun run = job;  // A copy that no store can alias.
  const auto at = [](const std::uint64_t* words, std::size_t i) {
    return Isa::load(words + i * Isa::bytes / 8);
  };
  const auto sum = [&](std::size_t i) {
    const auto row = at(run.rows, i);
    if constexpr (!wrap) return add_three<Isa>(row + row, row, row >> 1);
    return add_three<Isa>((row + row) | (row >> run.last_col), row,
                          (row >> 1) | (row << run.last_col));
  };
  const auto put_two = [&](std::size_t i, Sum<Isa> before, Sum<Isa> first, Sum<Isa> second,
                           Sum<Isa> after) {
    const auto pair = circuit.pair(first, second);
    Isa::store(run.rows + i * Isa::bytes / 8,
               circuit.next(pair, before, at(run.rows, i)) & at(run.inside, i));
    Isa::store(run.rows + (i + 1) * Isa::bytes / 8,
               circuit.next(pair, after, at(run.rows, i + 1)) & at(run.inside, i + 1));
  };
  const auto none = Isa::splat(0);
  for (std::int64_t generation = 0; generation < run.generations; ++generation) {
    if constexpr (wrap) {
      run.rows[run.ghost[0]] = run.rows[run.source[0]];
      run.rows[run.ghost[1]] = run.rows[run.source[1]];
    }
    const Sum<Isa> last = sum(run.vectors - 1);
    Sum<Isa> here = sum(0);
    Sum<Isa> before{Isa::template from_left<8>(none, last.ones),
                    Isa::template from_left<8>(none, last.twos)};
    const Sum<Isa> past_end{Isa::template from_right<8>(here.ones, none),
                            Isa::template from_right<8>(here.twos, none)};
    std::size_t i = 0;
    for (; i + 2 < run.vectors; i += 2) {
      const Sum<Isa> second = sum(i + 1);
      const Sum<Isa> after = sum(i + 2);
      put_two(i, before, here, second, after);
      before = second;
      here = after;
    }
    put_two(i, before, here, last, past_end);
  }
}

template <class Isa>
void run_small(const SmallRun& run) {
  with_circuit<Isa>(run.rule, [&](const auto& circuit) {
    run.wrap ? run_small_with<Isa, true>(run, circuit) : run_small_with<Isa, false>(run, circuit);
  });
}

}  // namespace
}  // namespace simdlife::detail
