// Eight vectors of bytes as the eight bits of one, and back.
#pragma once

#include "vector/circuit.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
SIMDLIFE_INLINE typename Isa::Vector bytes_of(std::uint64_t value) {
  return Isa::splat(value * 0x0101010101010101);
}

/// Bit k of each byte is that byte of `source(k)`, for `count` of them from `first` on. Those are
/// 0 or 1; but with ternary logic their other bits are ignored, and the result's are rubbish.
template <class Isa, std::size_t count = 8, std::size_t first = 0, class Source>
SIMDLIFE_INLINE typename Isa::Vector stack_states(const Source& source) {
  if constexpr (count == 1) {
    return source(Index<first>{});
  } else {
    constexpr int half = count > 4 ? 4 : count > 2 ? 2 : 1;
    const auto low = stack_states<Isa, half, first>(source);
    const auto rest = stack_states<Isa, count - half, first + half>(source);
    const auto high = half == 1 ? rest + rest : rest << half;
    if constexpr (Isa::has_ternary) return blend<Isa>(bytes_of<Isa>((1 << half) - 1), low, high);
    return low | high;
  }
}

/// The states of eight vectors, `at` bytes into each `string(k)`.
template <class Isa, class String>
SIMDLIFE_INLINE typename Isa::Vector stack_eight(const String& string, std::size_t at) {
  return stack_states<Isa>([&](auto k) SIMDLIFE_LAMBDA {
    const auto cells = Isa::load(string(k) + at);
    return Isa::has_ternary ? cells : cells & bytes_of<Isa>(1);
  });
}

/// Bit `k` of each byte, as 0 or 1.
template <class Isa, class V>
SIMDLIFE_INLINE V state_in(V stacks, std::size_t k) {
  return (k == 0 ? stacks : stacks >> static_cast<int>(k)) & bytes_of<Isa>(1);
}

/// `visit(at)` for vectors that cover `size` bytes, which is at least one. The last ends with them.
template <class Isa, class Visit>
SIMDLIFE_INLINE void for_each_vector(std::size_t size, const Visit& visit) {
  const std::size_t last = size - Isa::bytes;
  for (std::size_t at = 0; at < size; at += Isa::bytes) visit(at < last ? at : last);
}

}  // namespace
}  // namespace simdlife::detail
