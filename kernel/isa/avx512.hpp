#pragma once

#include "vector/xsimd_isa.hpp"

namespace simdlife::detail {
namespace {

struct Avx512 : Xsimd<xsimd::avx512bw> {
  static constexpr bool has_ternary = true;

  template <int table>
  static Vector ternary(Vector a, Vector b, Vector c) {
    return _mm512_ternarylogic_epi64(a, b, c, table & 0xff);
  }

  // GCC 12 would load it again for each use, and Zen 4 has one such load a cycle.
  static Vector load_once(const void* from) {
    __m512i v = load(from);
    hide_origin(v);
    return v;
  }

  template <int n>
  static Vector turn(Vector v) {
    return _mm512_rol_epi64(v, n);
  }

  static Vector repeat(const std::uint8_t* from) {
    return _mm512_broadcast_i32x4(_mm_loadu_si128(reinterpret_cast<const __m128i*>(from)));
  }
  static Vector shuffle(Vector table, Vector indices) {
    return _mm512_shuffle_epi8(table, indices);
  }
  static Vector by_top_bit(Vector mask, Vector set, Vector clear) {
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), clear, set);
  }
  static Vector where_set(Vector v, Vector bit, Vector value) {
    return _mm512_maskz_mov_epi8(_mm512_test_epi8_mask(v, bit), value);
  }

  static std::uint64_t or_lanes(Vector v) {
    return static_cast<std::uint64_t>(_mm512_reduce_or_epi64(v));
  }

  template <int n>
  static Vector from_left(Vector before, Vector v) {
    if constexpr (n % 4 == 0) {
      return _mm512_alignr_epi32(v, before, 16 - n / 4);
    } else {
      return _mm512_alignr_epi8(v, _mm512_alignr_epi64(v, before, 6), 16 - n);
    }
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    if constexpr (n == 4) return _mm512_alignr_epi32(after, v, 1);
    if constexpr (n == 8) return _mm512_alignr_epi64(after, v, 1);
    return _mm512_alignr_epi8(_mm512_alignr_epi64(after, v, 2), v, n);
  }

  static std::uint64_t state_bits(Vector v) {
    return _mm512_test_epi8_mask(v, _mm512_set1_epi8(1));
  }

  static Vector state_bytes(std::uint64_t bits) {
    return _mm512_maskz_mov_epi8(bits, _mm512_set1_epi8(1));
  }
};

using avx512_isa = Avx512;

}  // namespace
}  // namespace simdlife::detail
