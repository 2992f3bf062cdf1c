#pragma once

#include "vector/xsimd_isa.hpp"

namespace simdlife::detail {
namespace {

struct Sse2 : Xsimd<xsimd::sse2> {
  static std::uint64_t or_lanes(Vector v) {
    return static_cast<std::uint64_t>(_mm_cvtsi128_si64(_mm_or_si128(v, _mm_unpackhi_epi64(v, v))));
  }

  template <int n>
  static Vector from_left(Vector before, Vector v) {
    return _mm_or_si128(_mm_slli_si128(v, n), _mm_srli_si128(before, 16 - n));
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    return from_left<16 - n>(v, after);
  }

  /// `from_left<n>(v, v)` in one instruction, for whole lanes of 32 bits.
  template <int n>
  static Vector round_left(Vector v) {
    return _mm_shuffle_epi32(v, n == 4 ? 0x93 : n == 8 ? 0x4e : 0x39);
  }

  static std::uint64_t state_bits(Vector v) {
    return static_cast<unsigned>(_mm_movemask_epi8(v << 7));
  }

  static Vector state_bytes(std::uint64_t bits) {
    __m128i spread = _mm_cvtsi32_si128(static_cast<int>(bits));
    spread = _mm_unpacklo_epi8(spread, spread);
    spread = _mm_shuffle_epi32(_mm_unpacklo_epi16(spread, spread), 0x50);
    return _mm_min_epu8(Vector(spread) & splat(0x8040201008040201), _mm_set1_epi8(1));
  }
};

using sse2_isa = Sse2;

}  // namespace
}  // namespace simdlife::detail
