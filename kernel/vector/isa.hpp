// What the vector code asks of an ISA. Each file in isa/ defines one type with these members:
//
//   Vector                    64-bit lanes with & | ^ ~ + << >>
//   bytes                     its size
//   splat(word)               the word in every lane
//   load(p), store(p, v)      at any address
//   from_left<n>(before, v)   v moved n bytes up, with the last n of `before` coming in
//   from_right<n>(v, after)   v moved n bytes down, with the first n of `after` coming in
//   or_lanes(v)               the OR of its lanes
//   state_bits(v)             the lowest bit of each byte, gathered into an integer
//   state_bytes(bits)         the reverse: bytes of 0 or 1 from the low `bytes` bits
//   has_ternary               true if there is ternary<table>(a, b, c): any three-input function
//
// All in vector/ is in an unnamed namespace, so that no ISA's copy can stand in for another's.
#pragma once

#include <cstddef>
#include <cstdint>

#define SIMDLIFE_INLINE [[gnu::always_inline]] inline

namespace simdlife::detail {
namespace {

/// `size` bytes in a general register, the first lowest: for `scalar`, and for narrow boards.
template <std::size_t size>
struct Word {
  using Vector = std::uint64_t;
  static constexpr std::size_t bytes = size;
  static constexpr bool has_ternary = false;

  static Vector splat(std::uint64_t word) { return word; }

  static Vector load(const void* from) {
    Vector v = 0;
    __builtin_memcpy(&v, from, size);
    return little_endian(v);
  }

  static void store(void* to, Vector v) {
    v = little_endian(v);
    __builtin_memcpy(to, &v, size);
  }

  // Bytes past `size` hold rubbish, which must not come in.
  template <int n>
  static Vector from_left(Vector before, Vector v) {
    if constexpr (n == size) {
      return before;
    } else {
      return (v << (8 * n)) | (own(before) >> (8 * (size - n)));
    }
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    if constexpr (n == size) {
      return after;
    } else {
      return (own(v) >> (8 * n)) | (after << (8 * (size - n)));
    }
  }

  static std::uint64_t or_lanes(Vector v) { return v; }

  static std::uint64_t state_bits(Vector v) {
    return ((v & 0x0101010101010101) * 0x0102040810204080) >> 56;
  }

  static Vector state_bytes(std::uint64_t bits) {
    const Vector own_bit = ((bits & 0xff) * 0x0101010101010101) & 0x8040201008040201;
    return ((own_bit + 0x7f7f7f7f7f7f7f7f) >> 7) & 0x0101010101010101;
  }

 private:
  static Vector own(Vector v) { return v & (~Vector{0} >> (64 - 8 * size)); }

  static Vector little_endian(Vector v) {
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(v) : v;
  }
};

}  // namespace
}  // namespace simdlife::detail
