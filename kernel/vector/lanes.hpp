// Unsigned arithmetic in lanes of one, two or four bytes.
#pragma once

#include "vector/isa.hpp"

namespace simdlife::detail {
namespace {

template <class Lane>
constexpr std::uint64_t one_in_each = ~std::uint64_t{0} / static_cast<Lane>(-1);

/// By xsimd. `excess` is a - b, or 0 if b is more: it serves for comparisons, whose masks are slow.
template <class Isa, class Lane>
struct Lanes {
  using Vector = typename Isa::Vector;

  static Vector add(Vector a, Vector b) { return Isa::joined(as(a) + as(b)); }
  static Vector subtract(Vector a, Vector b) { return Isa::joined(as(a) - as(b)); }
  static Vector least(Vector a, Vector b) { return Isa::joined(min(as(a), as(b))); }
  static Vector most(Vector a, Vector b) { return Isa::joined(max(as(a), as(b))); }
  static Vector top_byte(Vector a) { return Isa::joined(as(a) >> (8 * int{sizeof(Lane)} - 8)); }
  static Vector excess(Vector a, Vector b) {
    if constexpr (sizeof(Lane) < 4) return Isa::joined(ssub(as(a), as(b)));
    return subtract(a, least(a, b));
  }

 private:
  static auto as(Vector v) { return Isa::template split<Lane>(v); }
};

/// In a general register, where the top bits are set aside so that nothing carries between lanes.
template <class Lane>
struct Lanes<Word<8>, Lane> {
  using Vector = std::uint64_t;

  static Vector add(Vector a, Vector b) { return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops); }
  static Vector subtract(Vector a, Vector b) {
    return ((a | tops) - (b & ~tops)) ^ ((a ^ ~b) & tops);
  }
  static Vector least(Vector a, Vector b) { return b ^ where_at_most(a, b, a ^ b); }
  static Vector most(Vector a, Vector b) { return a ^ where_at_most(a, b, a ^ b); }
  static Vector top_byte(Vector a) { return a >> (top_bit - 7) & 255 * one_in_each<Lane>; }
  static Vector excess(Vector a, Vector b) { return where_at_most(b, a, subtract(a, b)); }

 private:
  static Vector where_at_most(Vector a, Vector b, Vector value) {
    const Vector holds = ((b & ~a) | (~(a ^ b) & ((b | tops) - (a & ~tops)))) & tops;
    return ((holds - (holds >> top_bit)) | holds) & value;
  }

  static constexpr int top_bit = 8 * sizeof(Lane) - 1;
  static constexpr Vector tops = one_in_each<Lane> << top_bit;
};

}  // namespace
}  // namespace simdlife::detail
