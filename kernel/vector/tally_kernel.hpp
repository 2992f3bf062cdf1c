// Counts, for each bit of a vector, in how many vectors it is set. The counts are kept as binary
// digits, a vector for each, so a full adder takes in two vectors for all the bits at once:
//
//     v v   v v   v v   v v
//     ones  ones  ones  ones        each adds two vectors to its digit, and passes a carry down
//        twos        twos
//             fours
//               |                   one carry for eight vectors
//
// Eight such carries go through the same tree to the next three digits.
#pragma once

#include "vector/circuit.hpp"
#include "vector/kernels.hpp"

namespace simdlife::detail {
namespace {

/// Adds 1 << `level` vectors to the digits below `digits[level]`, and returns the carry.
template <class Isa, std::size_t level, class Load, class V = typename Isa::Vector>
SIMDLIFE_INLINE V carry_of(V* digits, const std::uint8_t* first, std::size_t step,
                           const Load& load) {
  if constexpr (level == 0) {
    return load(first);
  } else {
    const V a = carry_of<Isa, level - 1>(digits, first, step, load);
    const V b = carry_of<Isa, level - 1>(digits, first + (step << (level - 1)), step, load);
    const Sum<Isa> sum = add_three<Isa>(a, b, digits[level - 1]);
    digits[level - 1] = sum.ones;
    return sum.twos;
  }
}

/// Adds eight carries out of the three lowest digits to the others.
template <class Isa>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void add_carries(const Tally& job, const std::uint8_t* carries) {
  std::uint8_t* digit = job.digits + 3 * Isa::bytes;
  std::uint8_t* const end = job.digits + job.digit_count * Isa::bytes;
  typename Isa::Vector middle[3];
  unrolled<3>([&](auto k) SIMDLIFE_LAMBDA { middle[k] = Isa::load(digit + k * Isa::bytes); });
  auto carry =
      carry_of<Isa, 3>(middle, carries, Isa::bytes,
                       [](const std::uint8_t* at) SIMDLIFE_LAMBDA { return Isa::load_once(at); });
  unrolled<3>([&](auto k) SIMDLIFE_LAMBDA { Isa::store(digit + k * Isa::bytes, middle[k]); });
  for (digit += 3 * Isa::bytes; digit < end; digit += Isa::bytes) {
    const auto old = Isa::load_once(digit);
    Isa::store(digit, old ^ carry);
    carry = old & carry;
  }
}

template <class Isa, bool differences, bool replaces = false>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void tally_lines(const Tally& original) {
  using V = typename Isa::Vector;
  const Tally job = original;  // A copy that no store can alias.
  const auto load = [&](const std::uint8_t* at) SIMDLIFE_LAMBDA {
    if (!differences) return Isa::load_once(at);
    std::uint8_t* const old = job.before + (at - job.first);
    const V cells = Isa::load(at);
    const V changed = cells ^ Isa::load(old);
    if (replaces) Isa::store(old, cells);
    return changed;
  };
  const V zero = Isa::splat(0);
  for (std::size_t i = 0; !job.goes_on && i < job.digit_count; ++i)
    Isa::store(job.digits + i * Isa::bytes, zero);
  V low[3];
  unrolled<3>([&](auto k) SIMDLIFE_LAMBDA { low[k] = Isa::load(job.digits + k * Isa::bytes); });
  alignas(64) std::uint8_t carries[8 * Isa::bytes];
  std::size_t waiting = 0;
  const auto pass_on = [&](V carry) SIMDLIFE_LAMBDA {
    Isa::store(carries + waiting * Isa::bytes, carry);
    waiting = (waiting + 1) % 8;
    if (waiting == 0) add_carries<Isa>(original, carries);
  };

  // Eight lines side by side, and then each of the others eight vectors at a time.
  const std::size_t size = job.height * Isa::bytes;
  const std::uint8_t* line = job.first;
  for (std::size_t n = 0; n < job.count / 8; ++n, line += 8 * job.step) {
    for (std::size_t at = 0; at < size; at += Isa::bytes) {
      pass_on(carry_of<Isa, 3>(low, line + at, job.step, load));
    }
  }
  for (std::size_t n = 0; n < job.count % 8; ++n, line += job.step) {
    std::size_t at = 0;
    for (; at + 8 * Isa::bytes <= size; at += 8 * Isa::bytes) {
      pass_on(carry_of<Isa, 3>(low, line + at, Isa::bytes, load));
    }
    unrolled<3>([&](auto level) SIMDLIFE_LAMBDA {  // What is left over: one, two and four.
      if ((job.height >> level & 1) == 0) return;
      V carry = carry_of<Isa, level>(low, line + at, Isa::bytes, load);
      at += Isa::bytes << level;
      unrolled<3 - level>([&](auto k) SIMDLIFE_LAMBDA {
        const V old = low[level + k];
        low[level + k] = old ^ carry;
        carry = old & carry;
      });
      pass_on(carry);
    });
  }
  while (waiting != 0) pass_on(zero);  // NOLINT(bugprone-infinite-loop): it counts to 8, then 0
  unrolled<3>([&](auto k) SIMDLIFE_LAMBDA { Isa::store(job.digits + k * Isa::bytes, low[k]); });
}

template <class Isa>
void tally(const Tally& job) {
  if (job.replaces) return tally_lines<Isa, true, true>(job);
  job.before != nullptr ? tally_lines<Isa, true>(job) : tally_lines<Isa, false>(job);
}

}  // namespace
}  // namespace simdlife::detail
