// WebAssembly's 128-bit SIMD.
#pragma once

#include "vector/xsimd_isa.hpp"

namespace simdlife::detail {
namespace {

struct Wasm : Xsimd<xsimd::wasm> {
  static Vector repeat(const std::uint8_t* from) { return load(from); }
  static Vector shuffle(Vector table, Vector indices) {
    return wasm_i8x16_swizzle(table.bits, indices.bits);
  }
  static Vector by_top_bit(Vector mask, Vector set, Vector clear) {
    return wasm_v128_bitselect(set.bits, clear.bits, wasm_i8x16_shr(mask.bits, 7));
  }
  static Vector where_set(Vector v, Vector bit, Vector value) {
    return Vector(wasm_i8x16_eq((v & bit).bits, bit.bits)) & value;
  }

  template <int n>
  static Vector from_left(Vector before, Vector v) {
    return from_right<16 - n>(before, v);
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    return wasm_i8x16_shuffle(v.bits, after.bits, n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6,
                              n + 7, n + 8, n + 9, n + 10, n + 11, n + 12, n + 13, n + 14, n + 15);
  }

  static std::uint64_t state_bits(Vector v) { return wasm_i8x16_bitmask(v << 7); }

  static Vector state_bytes(std::uint64_t bits) {
    const v128_t pair = wasm_u16x8_splat(static_cast<std::uint16_t>(bits));
    const Vector spread =
        wasm_i8x16_shuffle(pair, pair, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
    return wasm_u8x16_min(spread & splat(0x8040201008040201), wasm_u8x16_splat(1));
  }
};

using wasm_isa = Wasm;

}  // namespace
}  // namespace simdlife::detail
