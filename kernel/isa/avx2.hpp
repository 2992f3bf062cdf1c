#pragma once

#include "vector/xsimd_isa.hpp"

namespace simdlife::detail {
namespace {

struct Avx2 : Xsimd<xsimd::avx2> {
  static Vector repeat(const std::uint8_t* from) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
  }
  static Vector shuffle(Vector table, Vector indices) {
    return _mm256_shuffle_epi8(table, indices);
  }
  static Vector by_top_bit(Vector mask, Vector set, Vector clear) {
    return _mm256_blendv_epi8(clear, set, mask);
  }
  static Vector where_set(Vector v, Vector bit, Vector value) {
    return Vector(_mm256_cmpeq_epi8(v & bit, bit)) & value;
  }

  static std::uint64_t or_lanes(Vector v) {
    const __m128i half = _mm_or_si128(_mm256_castsi256_si128(v), _mm256_extracti128_si256(v, 1));
    return static_cast<std::uint64_t>(
        _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))));
  }

  template <int n>
  static Vector from_left(Vector before, Vector v) {
    const __m256i between = _mm256_permute2x128_si256(before, v, 0x21);
    return n == 16 ? between : _mm256_alignr_epi8(v, between, 16 - n);
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(v, after, 0x21), v, n);
  }

  static std::uint64_t state_bits(Vector v) {
    return static_cast<unsigned>(_mm256_movemask_epi8(v << 7));
  }

  static Vector state_bytes(std::uint64_t bits) {
    constexpr long long each = 0x0101010101010101;
    const Vector spread = _mm256_shuffle_epi8(_mm256_set1_epi32(static_cast<int>(bits)),
                                              _mm256_setr_epi64x(0, each, 2 * each, 3 * each));
    return _mm256_min_epu8(spread & splat(0x8040201008040201), _mm256_set1_epi8(1));
  }
};

using avx2_isa = Avx2;

}  // namespace
}  // namespace simdlife::detail
