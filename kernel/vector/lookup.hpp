// Any table of the 3 x 3 block, looked up a byte at a time by shuffles. kernels.hpp has its order.
#pragma once

#include "vector/packing.hpp"
#include "vector/rule_circuits.hpp"
#include "vector/stacking.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
class Lookup {
 public:
  using V = typename Isa::Vector;

  SIMDLIFE_INLINE explicit Lookup(const std::uint8_t* table) : table_(table) {
    if constexpr (HasShuffle<Isa>) {
      unrolled<4>([&](auto i) SIMDLIFE_LAMBDA { quarters_[i] = Isa::repeat(table + 16 * i); });
    }
  }

  /// `value` where bit `top + 1` lives on. Each byte is a column of cells, from the top down.
  template <int top>
  SIMDLIFE_INLINE V next_in_columns(V west, V own, V east, V value) const {
    const V index =
        (moved<top, 0>(west) & bytes_of<Isa>(7)) | (moved<top + 1, 3>(own) & bytes_of<Isa>(8));
    return look_up<top % 2>(index, moved<top, 7>(own), moved<top + 2, 7>(own),
                            moved<top / 2 * 2, 0>(east), value);
  }

  /// Every bit, from the nine vectors of its block, in reading order. A transposition brings eight
  /// of them together in one byte.
  SIMDLIFE_INLINE V next_of_block(const V* block) const {
    V next = Isa::splat(0);
    constexpr std::size_t order[]{0, 3, 6, 4, 2, 5, 8, 1};
    V bytes[8];
    Matrix<Isa>::template exchange_eight<1>(
        [&](std::size_t k) SIMDLIFE_LAMBDA { return block[order[k]]; },
        [&](std::size_t k, V v) SIMDLIFE_LAMBDA { bytes[k] = v; });
    unrolled<8>([&](auto bit) SIMDLIFE_LAMBDA {
      const V cells = bytes[bit];
      next = next | look_up<0>(cells & bytes_of<Isa>(15), cells, moved<bit, 7>(block[7]),
                               cells >> 4, bytes_of<Isa>(1U << bit));
    });
    return next;
  }

 private:
  static constexpr std::uint8_t bit_of_nibble[2][16]{
      {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128},
      {1, 1, 2, 2, 4, 4, 8, 8, 16, 16, 32, 32, 64, 64, 128, 128}};

  /// Bit `from` of each byte at bit `to`.
  template <int from, int to>
  SIMDLIFE_INLINE static V moved(V v) {
    if constexpr (from > to) return v >> (from - to);
    if constexpr (from < to) return v << (to - from);
    return v;
  }

  /// `value` in each byte whose entry is set. `north` and `south` count by their top bits, and
  /// `east` by the three from bit `first`, which is 0 or 1, so that two rows can share a shift.
  template <int first>
  SIMDLIFE_INLINE V look_up(V index, V north, V south, V east, V value) const {
    if constexpr (HasShuffle<Isa>) {
      const auto half = [&](std::size_t i) SIMDLIFE_LAMBDA {
        return Isa::by_top_bit(north, Isa::shuffle(quarters_[i + 1], index),
                               Isa::shuffle(quarters_[i], index));
      };
      const V bit = Isa::shuffle(Isa::repeat(bit_of_nibble[first]), east & bytes_of<Isa>(15));
      return Isa::where_set(Isa::by_top_bit(south, half(2), half(0)), bit, value);
    } else {
      std::uint8_t places[Isa::bytes];
      std::uint8_t bits[Isa::bytes];
      Isa::store(places,
                 index | (north >> 3 & bytes_of<Isa>(16)) | (south >> 2 & bytes_of<Isa>(32)));
      Isa::store(bits, moved<first, 0>(east) & bytes_of<Isa>(7));
      for (std::size_t i = 0; i < Isa::bytes; ++i) {
        bits[i] = static_cast<std::uint8_t>((table_[places[i]] >> bits[i] & 1) != 0 ? 0xff : 0);
      }
      return Isa::load(bits) & value;
    }
  }

  const std::uint8_t* table_;
  V quarters_[4];
};

template <class Circuit>
concept looks_up = requires {
  &Circuit::next_of_block;
};

/// `with_circuit`, for the kernels that take tables too.
template <class Isa, class Work>
SIMDLIFE_INLINE void with_circuit_or_lookup(RuleMasks rule, Work work) {
  rule.lookup != nullptr ? work(Lookup<Isa>(rule.lookup)) : with_circuit<Isa>(rule, work);
}

}  // namespace
}  // namespace simdlife::detail
