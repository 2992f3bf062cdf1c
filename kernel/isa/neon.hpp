// What every 64-bit Arm CPU has. neon_sha3.hpp adds to it.
#pragma once

#include "vector/xsimd_isa.hpp"

namespace simdlife::detail {
namespace {

struct Neon : Xsimd<xsimd::neon64> {
  static Vector bsl(Vector mask, Vector set, Vector clear) { return vbslq_u64(mask, set, clear); }
  static Vector bic(Vector a, Vector b) { return vbicq_u64(a, b); }
  static Vector orn(Vector a, Vector b) { return vornq_u64(a, b); }

  static Vector repeat(const std::uint8_t* from) { return load(from); }
  static Vector shuffle(Vector table, Vector indices) {
    return vreinterpretq_u64_u8(
        vqtbl1q_u8(vreinterpretq_u8_u64(table), vreinterpretq_u8_u64(indices)));
  }
  static Vector by_top_bit(Vector mask, Vector set, Vector clear) {
    return bsl(vreinterpretq_u64_u8(vcltzq_s8(vreinterpretq_s8_u64(mask))), set, clear);
  }
  static Vector where_set(Vector v, Vector bit, Vector value) {
    return Vector(
               vreinterpretq_u64_u8(vtstq_u8(vreinterpretq_u8_u64(v), vreinterpretq_u8_u64(bit)))) &
           value;
  }

  static std::uint64_t or_lanes(Vector v) {
    const uint64x2_t lanes = v;
    return vgetq_lane_u64(lanes, 0) | vgetq_lane_u64(lanes, 1);
  }

  template <int n>
  static Vector from_left(Vector before, Vector v) {
    return from_right<16 - n>(before, v);
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    return vreinterpretq_u64_u8(vextq_u8(vreinterpretq_u8_u64(v), vreinterpretq_u8_u64(after), n));
  }

  // Each step joins pairs of fields, until the low byte of each lane has its eight bits.
  static std::uint64_t state_bits(Vector v) {
    uint64x2_t bits = v & splat(0x0101010101010101);
    bits = vsraq_n_u64(bits, bits, 7);
    bits = vsraq_n_u64(bits, bits, 14);
    const uint8x16_t lanes = vreinterpretq_u8_u64(vsraq_n_u64(bits, bits, 28));
    return vgetq_lane_u16(vreinterpretq_u16_u8(vcopyq_laneq_u8(lanes, 1, lanes, 8)), 0);
  }

  static Vector state_bytes(std::uint64_t bits) {
    const uint8x16_t spread = vcombine_u8(vdup_n_u8(static_cast<std::uint8_t>(bits)),
                                          vdup_n_u8(static_cast<std::uint8_t>(bits >> 8)));
    const uint8x16_t own_bit = vandq_u8(spread, vreinterpretq_u8_u64(splat(0x8040201008040201)));
    return vreinterpretq_u64_u8(vminq_u8(own_bit, vdupq_n_u8(1)));
  }
};

using neon_isa = Neon;

}  // namespace
}  // namespace simdlife::detail
