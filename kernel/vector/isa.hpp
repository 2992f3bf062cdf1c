// What the vector code asks of an ISA. Xsimd<Arch> and Word<8> have all these members:
//
//   Vector                    64-bit lanes with & | ^ ~ + << >>
//   bytes                     its size
//   splat(word)               the word in every lane
//   load(p), store(p, v)      at any address
//   load_once(p)              the same, for a vector that is used several times
//   up<n>(v, by), down<n>     each lane of n bytes shifted by a count known only at run time
//   each_up(v, by), each_down the same, with a count in each 64-bit lane of `by`
//   times(v, word)            the low 64 bits of each lane's product
//   turn<n>(v)                each 64-bit lane rotated n bits up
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
#include <cstring>
#include <utility>

#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

template <std::size_t k>
struct Index {
  constexpr operator std::size_t() const { return k; }
};

template <std::size_t first, class Task, std::size_t... k>
SIMDLIFE_INLINE void unrolled_from(const Task& task, std::index_sequence<k...>) {
  (task(Index<first + k>{}), ...);
}

/// `task(Index<k>{})` for each k below `count`, written out, so that arrays can be registers.
template <std::size_t count, std::size_t first = 0, class Task>
SIMDLIFE_INLINE void unrolled(const Task& task) {
  unrolled_from<first>(task, std::make_index_sequence<count - first>{});
}

/// Draws `bytes` into the cache of that level. The address may be past a board, as this cannot
/// fault.
template <std::size_t bytes, int level = 2>
SIMDLIFE_ALWAYS_INLINE void prefetch(std::uintptr_t address) {
  SIMDLIFE_UNROLL(8)
  for (std::size_t at = 0; at < bytes; at += 64) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    prefetch_line<level>(reinterpret_cast<const void*>(address + at));
  }
}

/// `size` bytes in a general register, the first lowest: for `scalar`, and for narrow boards.
template <std::size_t size>
struct Word {
  using Vector = std::uint64_t;
  static constexpr std::size_t bytes = size;
  static constexpr bool has_ternary = false;

  static Vector splat(std::uint64_t word) { return word; }

  static Vector load(const void* from) {
    Vector v = 0;
    std::memcpy(&v, from, size);
    return little_endian(v);
  }

  static void store(void* to, Vector v) {
    v = little_endian(v);
    std::memcpy(to, &v, size);
  }

  static Vector load_once(const void* from) { return load(from); }

  template <int n>
  static Vector up(Vector v, int by) {
    return n == 8 ? v << by : (v & halves(0xffffffffU >> by)) << by;
  }

  template <int n>
  static Vector down(Vector v, int by) {
    return n == 8 ? v >> by : (v >> by) & halves(0xffffffffU >> by);
  }

  static Vector times(Vector v, std::uint64_t word) { return v * word; }
  static Vector each_up(Vector v, Vector by) { return v << by; }
  static Vector each_down(Vector v, Vector by) { return v >> by; }

  template <int n>
  static Vector turn(Vector v) {
    return v << n | v >> (64 - n);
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
  static Vector halves(std::uint64_t half) { return half << 32 | half; }
  static Vector own(Vector v) { return v & (~Vector{0} >> (64 - 8 * size)); }
};

}  // namespace
}  // namespace simdlife::detail
