// One generation on bits that are laid out so that no neighbour needs a shift: a cell's eight
// neighbours are the same bit of the eight vectors round it.
//
//     line n      a[0] a[1] a[2] ...     <- overwritten with the result for b
//     line n + 1  b[0] b[1] b[2] ...
//     line n + 2  c[0] c[1] c[2] ...
//                  |    |    |
//                 sum  sum  sum          each serves three results
//
// evolve/panel.hpp cuts one board into this shape, and evolve/group.hpp gives each bit its own
// board.
#pragma once

#include <type_traits>

#include "vector/walk.hpp"

namespace simdlife::detail {
namespace {

/// What lies before a line's first vector and after its last, given those two.
template <class Isa>
struct Ends {
  typename Isa::Vector before;
  typename Isa::Vector after;
};

/// The live cells of the wall at each end of line `n`.
template <LineEnds ends, class Isa>
SIMDLIFE_INLINE typename Isa::Vector wall_of(const LineSweep& sweep, std::size_t n) {
  if constexpr (ends == LineEnds::cornered)
    return Isa::load(sweep.step > 0 ? sweep.corners + n * Isa::bytes
                                    : sweep.corners - n * Isa::bytes);
  return Isa::splat(sweep.walls == Beyond::alive ? ~std::uint64_t{0} : 0);
}

template <LineEnds ends, class Isa, class V = typename Isa::Vector>
SIMDLIFE_INLINE Ends<Isa> ends_of(V first, V last, V wall) {
  if constexpr (ends == LineEnds::dead) return {Isa::splat(0), Isa::splat(0)};
  if constexpr (ends == LineEnds::wrap) return {last, first};
  if constexpr (ends == LineEnds::stack) return {last + last, first >> 1};
  if constexpr (ends == LineEnds::ring)
    return {Isa::template turn<1>(last), Isa::template turn<63>(first)};
  Ends<Isa> walls =
      ends == LineEnds::cornered ? Ends<Isa>{wall, wall} : Ends<Isa>{first | wall, last | wall};
  if constexpr (ends == LineEnds::walls) return walls;
  return {(last + last) | (walls.before & Isa::splat(1)),
          (first >> 1) | (walls.after & Isa::splat(std::uint64_t{1} << 63))};
}

template <class Work>
SIMDLIFE_INLINE void with_ends(LineEnds ends, const Work& work) {
  // The hint also keeps GCC from making this a jump table, which slows a short line.
  if (SIMDLIFE_EXPECT(ends == LineEnds::stack, true))
    return work.template operator()<LineEnds::stack>();
  if (ends == LineEnds::ring) return work.template operator()<LineEnds::ring>();
  if (ends == LineEnds::wrap) return work.template operator()<LineEnds::wrap>();
  if (ends == LineEnds::dead) return work.template operator()<LineEnds::dead>();
  if (ends == LineEnds::walls) return work.template operator()<LineEnds::walls>();
  if (ends == LineEnds::cornered) return work.template operator()<LineEnds::cornered>();
  work.template operator()<LineEnds::walled_stack>();
}

template <class Isa>
SIMDLIFE_INLINE void renew_ghosts(const LineSweep& sweep, std::uint8_t* line) {
  const auto at = [&](LineBit place) { return line + place.vector * Isa::bytes; };
  const auto mask = [&](LineBit place) { return Isa::splat(std::uint64_t{1} << place.bit); };
  if (sweep.ghosts == 1) {
    return Isa::store(at(sweep.ghost[0]), Isa::load(at(sweep.ghost[0])) & ~mask(sweep.ghost[0]));
  }
  unrolled<2>([&](auto g) SIMDLIFE_LAMBDA {
    const LineBit from = sweep.source[g];
    const LineBit to = sweep.ghost[g];
    const auto copy =
        sweep.ghosts == 3
            ? Isa::splat(sweep.walls == Beyond::alive ? ~std::uint64_t{0} : 0)
            : Isa::template up<8>(Isa::template down<8>(Isa::load(at(from)), from.bit), to.bit);
    Isa::store(at(to), blend<Isa>(mask(to), copy, Isa::load(at(to))));
  });
}

/// A line does not test for ends that are `known`, nor for a lag unless it `lags`.
template <class Isa, bool lags = true, LineEnds... known, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void sweep_lines_with(const LineSweep& job,
                                                         const Circuit& circuit) {
  LineSweep sweep = job;  // A copy that no store can alias.
  ((sweep.ends = known), ...);
  if (!lags) sweep.lag = 0;
  std::uint8_t* a = sweep.first;
  for (std::size_t n = 0; n < sweep.count; ++n, a += sweep.step) {
    const auto read = [&](std::size_t i) SIMDLIFE_LAMBDA {
      const std::uint8_t* at = a + i * Isa::bytes;
      const auto cells = Isa::load_once(at + sweep.step);
      return Summed<Isa>{
          cells, add_three<Isa>(Isa::load_once(at), cells, Isa::load_once(at + 2 * sweep.step))};
    };
    const Summed<Isa> first = read(0);
    const Summed<Isa> last = read(sweep.height - 1);
    Sum<Isa> before;
    Sum<Isa> past_end;
    const auto join = [&]<LineEnds ends>() SIMDLIFE_LAMBDA {
      Sum<Isa> wall{wall_of<ends, Isa>(sweep, n), wall_of<ends, Isa>(sweep, n + 1)};
      if constexpr (ends == LineEnds::cornered)
        wall = add_three<Isa>(wall.ones, wall.twos, wall_of<ends, Isa>(sweep, n + 2));
      const Ends<Isa> ones = ends_of<ends, Isa>(first.sum.ones, last.sum.ones, wall.ones);
      const Ends<Isa> twos = ends_of<ends, Isa>(first.sum.twos, last.sum.twos, wall.twos);
      before = {ones.before, twos.before};
      past_end = {ones.after, twos.after};
    };
    with_ends(sweep.ends, join);
    std::uint8_t* const to = a - sweep.lag;
    walk(circuit, sweep.height, before, first, last, past_end, read,
         [&](std::size_t i, auto cells)
             SIMDLIFE_LAMBDA { Isa::store(to + i * Isa::bytes, cells); });
    if (sweep.ghosts != 0) renew_ghosts<Isa>(sweep, to);
  }
}

template <class Isa>
SIMDLIFE_FLATTEN void slide_lines(const LineSlide& job) {
  const LineSlide slide = job;
  const auto seam = Isa::splat(slide.wrap ? ~std::uint64_t{0} : 0);
  for (std::size_t at = 0; at < slide.bytes; at += Isa::bytes) {
    const auto first = Isa::load_once(slide.start + at);
    const auto last = Isa::load_once(slide.end - slide.bytes + at);
    Isa::store(slide.start - slide.bytes + at, Isa::template from_left<8>(last & seam, last));
    Isa::store(slide.end + at, Isa::template from_right<8>(first, first & seam));
  }
}

template <class Isa>
void sweep_lines(const LineSweep& sweep) {
  if (sweep.rules != nullptr) return sweep_lines_with<Isa>(sweep, AnyRule<Isa>(sweep.rules));
  with_best_circuit<Isa, SwitchedRule>(sweep.rule, [&]<class Circuit>(const Circuit& circuit) {
    using enum LineEnds;
    if constexpr (!std::is_base_of_v<AnyRule<Isa>, Circuit>) {
      if (sweep.lag == 0 && sweep.ends == stack)
        return sweep_lines_with<Isa, false, stack>(sweep, circuit);
    }
    if constexpr (std::is_same_v<Circuit, Conway<Isa>>) {
      if (sweep.ends == stack) return sweep_lines_with<Isa, true, stack>(sweep, circuit);
      if (sweep.lag == 0 && sweep.ends == ring)
        return sweep_lines_with<Isa, false, ring>(sweep, circuit);
      if (sweep.lag == 0 && sweep.ends == wrap)
        return sweep_lines_with<Isa, false, wrap>(sweep, circuit);
      if (sweep.lag == 0 && sweep.ends == dead)
        return sweep_lines_with<Isa, false, dead>(sweep, circuit);
    }
    sweep_lines_with<Isa>(sweep, circuit);
  });
}

}  // namespace
}  // namespace simdlife::detail
