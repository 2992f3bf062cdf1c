// A LineSweep under any table. Each line is copied with a vector beyond each end, so that all nine
// inputs of a stretch of vectors lie at fixed distances.
#pragma once

#include "vector/bit_kernel.hpp"
#include "vector/exceptions.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
SIMDLIFE_INLINE void copy_with_ends(const LineSweep& sweep, std::size_t n, std::uint8_t* to) {
  const std::uint8_t* const line = sweep.first + static_cast<std::ptrdiff_t>(n) * sweep.step;
  const std::size_t size = sweep.height * Isa::bytes;
  for (std::size_t at = 0; at < size; at += Isa::bytes) Isa::store(to + at, Isa::load(line + at));
  with_ends(sweep.ends, [&]<LineEnds ends>() SIMDLIFE_LAMBDA {
    const Ends<Isa> beyond = ends_of<ends, Isa>(
        Isa::load(line), Isa::load(line + size - Isa::bytes), wall_of<ends, Isa>(sweep, n));
    Isa::store(to - Isa::bytes, beyond.before);
    Isa::store(to + size, beyond.after);
  });
}

/// `lines` are in the order of the sweep, which may be against that of the board.
template <class Isa>
SIMDLIFE_INLINE Block block_of(const LineSweep& sweep, std::uint8_t* const* lines) {
  Block block;
  unrolled<9>([&](auto i) SIMDLIFE_LAMBDA {
    constexpr std::size_t line = i / 3;
    constexpr std::size_t vector = i % 3;
    block.cells[sweep.lines_are_columns ? 3 * vector + line : std::size_t{i}] =
        (sweep.step > 0 ? lines[line] : lines[2 - line]) + vector * Isa::bytes - Isa::bytes;
  });
  return block;
}

/// The vectors from `first` up to `end` of a line. What is left of its last four goes to
/// `copies[0]`, which is done with.
template <class Isa>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void advance_stretch(const TableCircuit& circuit,
                                                        const SwitchedRule<Isa>& nearest,
                                                        const Exceptions<Isa>& exceptions,
                                                        std::uint8_t* const* copies,
                                                        std::size_t first, std::size_t end,
                                                        std::uint8_t* to) {
  using V = typename Isa::Vector;
  constexpr std::size_t together = SwitchedRule<Isa>::together;
  std::uint8_t* const lines[]{copies[0], copies[1], copies[2]};
  for (std::size_t at = first; at < end; at += together * Isa::bytes) {
    Sum<Isa> sums[together + 2];
    unrolled<together + 2>([&](auto k) SIMDLIFE_LAMBDA {
      const auto of = [&](std::size_t i) SIMDLIFE_LAMBDA {
        return Isa::load_once(lines[i] + at + k * Isa::bytes - Isa::bytes);
      };
      sums[k] = add_three<Isa>(of(0), of(1), of(2));
    });
    forget_loads();  // The cells are cheaper to load again than to keep.
    const auto cell = [&](std::size_t k)
                          SIMDLIFE_LAMBDA { return Isa::load(lines[1] + at + k * Isa::bytes); };
    V next[together];
    V ones[together];
    V twos[together];
    V fours[together];
    nearest.next_and_totals(sums, cell, next, ones, twos, fours);
    exceptions.template apply<together>(
        circuit, [&](std::size_t k) SIMDLIFE_LAMBDA { return at - first + k * Isa::bytes; }, cell,
        ones, twos, fours, next);
    unrolled<together>([&](auto k) SIMDLIFE_LAMBDA {
      const std::size_t place = at + k * Isa::bytes;
      Isa::store((place < end ? to : lines[0]) + place, next[k]);
    });
  }
}

template <class Isa>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void sweep_table(const LineSweep& job) {
  constexpr std::size_t together = SwitchedRule<Isa>::together;
  const LineSweep sweep = job;  // A copy that no store can alias.
  const TableCircuit& circuit = *sweep.circuit;
  const SwitchedRule<Isa> nearest(circuit.nearest);
  const Lookup<Isa> lookup(circuit.lookup);
  Exceptions<Isa> exceptions;

  alignas(64) std::uint8_t copies[3 * (longest_table_line + together + 2) * Isa::bytes];
  const std::size_t size = sweep.height * Isa::bytes;
  std::uint8_t* lines[3];
  for (std::size_t i = 0; i < 3; ++i) {
    lines[i] = copies + Isa::bytes + i * (size + (together + 2) * Isa::bytes);
    unrolled<together>([&](auto k) SIMDLIFE_LAMBDA {
      Isa::store(lines[i] + size + k * Isa::bytes, Isa::splat(0));
    });
  }
  std::uint8_t* to = sweep.first - sweep.lag;
  copy_with_ends<Isa>(sweep, 0, lines[0]);
  copy_with_ends<Isa>(sweep, 1, lines[1]);
  for (std::size_t n = 0; n < sweep.count; ++n, to += sweep.step) {
    copy_with_ends<Isa>(sweep, n + 2, lines[2]);
    const Block block = block_of<Isa>(sweep, lines);
    if (is_looked_up<Isa>(circuit)) {
      for (std::size_t at = 0; at < size; at += Isa::bytes)
        Isa::store(to + at, looked_up(lookup, block, at));
    } else {
      for (std::size_t first = 0; first < size; first += exceptions.most) {
        const std::size_t end = size - first < exceptions.most ? size : first + exceptions.most;
        constexpr std::size_t unit = together * Isa::bytes;
        exceptions.find(circuit, block, first, (end - first + unit - 1) / unit * unit);
        advance_stretch(circuit, nearest, exceptions, lines, first, end, to);
      }
    }
    if (sweep.ghosts != 0) renew_ghosts<Isa>(sweep, to);
    std::uint8_t* const spent = lines[0];
    lines[0] = lines[1];
    lines[1] = lines[2];
    lines[2] = spent;
  }
}

template <class Isa>
void sweep_any_lines(const LineSweep& sweep) {
  sweep.circuit != nullptr ? sweep_table<Isa>(sweep) : sweep_lines<Isa>(sweep);
}

}  // namespace
}  // namespace simdlife::detail
