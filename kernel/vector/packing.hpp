// From bytes to rows of bits, from those to the bit kernel's vectors, and back.
#pragma once

#include "vector/circuit.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
SIMDLIFE_FLATTEN void pack(const std::uint8_t* cells, std::uint8_t* bits, std::size_t count) {
  std::size_t i = 0;
  for (; i + Isa::bytes <= count; i += Isa::bytes) {
    Word<Isa::bytes / 8>::store(bits + i / 8, Isa::state_bits(Isa::load(cells + i)));
  }
  for (; i + 8 <= count; i += 8) {
    Word<1>::store(bits + i / 8, Word<8>::state_bits(Word<8>::load(cells + i)));
  }
  if (i == count) return;
  if (count >= 16) {  // Then no bits have been written over the last eight cells.
    const std::uint64_t last = Word<8>::state_bits(Word<8>::load(cells + count - 8));
    return Word<1>::store(bits + i / 8, last >> (8 - count % 8));
  }
  std::uint64_t rest = 0;
  for (std::size_t j = count; j > i; --j) rest = 2 * rest + (cells[j - 1] & 1U);
  Word<1>::store(bits + i / 8, rest);
}

// From the end, so that in place no cell is written over bits that are still needed.
template <class Isa>
SIMDLIFE_FLATTEN void unpack(const std::uint8_t* bits, std::uint8_t* cells, std::size_t count) {
  std::size_t i = count;
  if (count > 8 && count % 8 != 0) {
    i -= count % 8;
    const std::uint64_t last = Word<2>::load(bits + i / 8 - 1) >> (count % 8);
    Word<8>::store(cells + count - 8, Word<8>::state_bytes(last));
  }
  for (; i % 8 != 0; --i) cells[i - 1] = (bits[(i - 1) / 8] >> ((i - 1) % 8)) & 1;
  for (; i % Isa::bytes != 0; i -= 8) {
    Word<8>::store(cells + i - 8, Word<8>::state_bytes(bits[i / 8 - 1]));
  }
  while (i != 0) {
    i -= Isa::bytes;
    Isa::store(cells + i, Isa::state_bytes(Word<Isa::bytes / 8>::load(bits + i / 8)));
  }
}

/// `visit(at)` for each vector of `size` cells, with the place of its bits. Half as many bytes are
/// prefetched, `ahead` of `from`. Cells that are `written` a whole cache line at a time are fetched
/// first, as such a store that misses holds up all behind it.
template <class Isa, class Visit>
SIMDLIFE_INLINE void along_row(std::size_t size, std::size_t ahead, const std::uint8_t* from,
                               const Visit& visit, std::uintptr_t written = 0) {
  std::size_t at = 0;
  for (; at < size / 128 * 16; at += 16) {
    if (ahead != 0) prefetch<64>(reinterpret_cast<std::uintptr_t>(from) + ahead + 4 * at);
    if (Isa::bytes == 64 && written != 0) prefetch<128, 1>(written + 8 * at + 512);
    unrolled<128 / Isa::bytes>([&](auto k) SIMDLIFE_LAMBDA { visit(at + k * Isa::bytes / 8); });
  }
  for (; at < size / 8; at += Isa::bytes / 8) visit(at);
}

template <class Isa>
SIMDLIFE_FLATTEN void pack_rows(const Packing& original) {
  const Packing job = original;  // A copy that no store can alias.
  using Bits = Word<Isa::bytes / 8>;
  const std::size_t rest = job.cols % Isa::bytes;
  const std::size_t whole = job.cols - rest;
  for (std::size_t r = 0; r < job.rows; ++r) {
    const std::uint8_t* cells = job.cells + r * job.stride;
    std::uint8_t* bits = job.bits + r * job.bit_stride;
    Word<8>::store(bits + job.bit_stride - 8, 0);
    if (Isa::bytes == 8 && whole == 0) {
      pack<Isa>(cells, bits, rest);
      continue;
    }
    along_row<Isa>(whole, job.ahead, cells, [&](std::size_t at) SIMDLIFE_LAMBDA {
      Bits::store(bits + at, Isa::state_bits(Isa::load(cells + 8 * at)));
    });
    if (rest == 0) continue;
    const std::uint64_t last = Isa::state_bits(Isa::load(cells + job.cols - Isa::bytes));
    Bits::store(bits + whole / 8, last >> (Isa::bytes - rest));
  }
}

template <class Isa>
SIMDLIFE_FLATTEN void unpack_rows(const Packing& original) {
  const Packing job = original;
  using Bits = Word<Isa::bytes / 8>;
  const std::size_t rest = job.cols % Isa::bytes;
  const std::size_t whole = job.cols - rest;
  for (std::size_t r = 0; r < job.rows; ++r) {
    std::uint8_t* cells = job.cells + r * job.stride;
    const std::uint8_t* bits = job.bits + r * job.bit_stride;
    if (Isa::bytes == 8 && whole == 0) {
      unpack<Isa>(bits, cells, rest);
      continue;
    }
    const auto write = [&](std::size_t at) SIMDLIFE_LAMBDA {
      Isa::store(cells + 8 * at, Isa::state_bytes(Bits::load(bits + at)));
    };
    along_row<Isa>(whole, job.ahead, cells + job.cols / 2, write,
                   reinterpret_cast<std::uintptr_t>(cells));
    if (rest == 0) continue;
    const std::uint64_t last = Bits::load(bits + whole / 8 - Bits::bytes) >> rest |
                               Bits::load(bits + whole / 8) << (Isa::bytes - rest);
    Isa::store(cells + job.cols - Isa::bytes, Isa::state_bytes(last));
  }
}

template <class Isa>
SIMDLIFE_INLINE void reverse_one(const std::uint8_t* from, std::uint8_t* to) {
  auto v = Isa::load(from);
  v = blend<Isa>(Isa::splat(0x0f0f0f0f0f0f0f0f), v >> 4, v << 4);
  v = blend<Isa>(Isa::splat(0x3333333333333333), v >> 2, v << 2);
  Isa::store(to, blend<Isa>(Isa::splat(0x5555555555555555), v >> 1, v + v));
}

template <class Isa>
SIMDLIFE_FLATTEN void reverse(const std::uint8_t* from, std::uint8_t* to, std::size_t bytes) {
  std::size_t i = 0;
  for (; i + Isa::bytes <= bytes; i += Isa::bytes) reverse_one<Isa>(from + i, to + i);
  for (; i + 8 <= bytes; i += 8) reverse_one<Word<8>>(from + i, to + i);
  for (; i < bytes; ++i) reverse_one<Word<1>>(from + i, to + i);
}

/// A 64 x 64 matrix of bits in each lane.
template <class Isa>
struct Matrix {
  using V = typename Isa::Vector;
  static constexpr std::size_t lanes = Isa::bytes / 8;

  alignas(64) std::uint64_t words[64][lanes];

  /// Swaps the off-diagonal blocks of sides 32, 16, 8, then 4, 2, 1, eight rows at a time so that
  /// they stay in registers. `source(i)` gives row i, and `sink(i, row)` takes it.
  template <class Source, class Sink>
  SIMDLIFE_INLINE void transpose(Source source, Sink sink) {
    for (std::size_t i = 0; i < 8; ++i) {
      exchange_eight<8>([&](std::size_t k) { return source(i + 8 * k); },
                        [&](std::size_t k, V row) { Isa::store(words[i + 8 * k], row); });
    }
    for (std::size_t i = 0; i < 64; i += 8) {
      exchange_eight<1>([&](std::size_t k) { return Isa::load(words[i + k]); },
                        [&](std::size_t k, V row) { sink(i + k, row); });
    }
  }

  template <int unit, class Source, class Sink>
  SIMDLIFE_INLINE static void exchange_eight(Source source, Sink sink) {
    V rows[8];
    SIMDLIFE_UNROLL(8)
    for (std::size_t k = 0; k < 8; ++k) rows[k] = source(k);
    SIMDLIFE_UNROLL(4)
    for (int k = 0; k < 4; ++k) exchange<4 * unit>(rows[k], rows[k + 4]);
    SIMDLIFE_UNROLL(4)
    for (int k = 0; k < 4; ++k) exchange<2 * unit>(rows[k + (k & 2)], rows[k + (k & 2) + 2]);
    SIMDLIFE_UNROLL(4)
    for (int k = 0; k < 4; ++k) exchange<unit>(rows[2 * k], rows[2 * k + 1]);
    SIMDLIFE_UNROLL(8)
    for (std::size_t k = 0; k < 8; ++k) sink(k, rows[k]);
  }

  /// In each field of 2 * side bits, the high half of `upper` and the low half of `lower` swap.
  template <int side>
  SIMDLIFE_INLINE static void exchange(V& upper, V& lower) {
    const V low_halves = Isa::splat(~std::uint64_t{0} / ((std::uint64_t{1} << side) + 1));
    if constexpr (Isa::has_ternary) {
      const V moved = upper >> side;
      upper = blend<Isa>(low_halves, upper, lower << side);
      lower = blend<Isa>(low_halves, moved, lower);
    } else {
      const V differ = ((upper >> side) ^ lower) & low_halves;
      upper = upper ^ (differ << side);
      lower = lower ^ differ;
    }
  }
};

template <class Isa>
SIMDLIFE_FLATTEN void to_vectors(const Transposition& job) {
  const Transposition t = job;  // A copy that no store can alias.
  Matrix<Isa> matrix;
  for (std::size_t first = 0; first < t.count; first += 64) {
    for (std::size_t k = 0; k < 64; ++k) {
      const std::uint8_t* row = t.rows + k * t.row_step + first / 8;
      SIMDLIFE_UNROLL(8)
      for (std::size_t lane = 0; lane < matrix.lanes; ++lane) {
        std::memcpy(&matrix.words[k][lane], row + lane * t.lane_step, 8);
      }
    }
    matrix.transpose([&](std::size_t i) { return Isa::load(matrix.words[i]); },
                     [&](std::size_t i, typename Isa::Vector v) {
                       if (first + i < t.count)
                         Isa::store(t.vectors + (first + i) * t.vector_step, v);
                     });
  }
}

// The last, partial word of each row goes first, as it runs over into the next lane's first.
template <class Isa>
SIMDLIFE_FLATTEN void to_rows(const Transposition& job) {
  const Transposition t = job;
  Matrix<Isa> matrix;
  for (std::size_t first = (t.count + 63) / 64 * 64; first != 0;) {
    first -= 64;
    matrix.transpose(
        [&](std::size_t i) {
          return first + i < t.count ? Isa::load(t.vectors + (first + i) * t.vector_step)
                                     : Isa::splat(0);
        },
        [&](std::size_t i, typename Isa::Vector v) { Isa::store(matrix.words[i], v); });
    for (std::size_t k = 0; k < 64; ++k) {
      std::uint8_t* row = t.rows + k * t.row_step + first / 8;
      SIMDLIFE_UNROLL(8)
      for (std::size_t lane = 0; lane < matrix.lanes; ++lane) {
        std::memcpy(row + lane * t.lane_step, &matrix.words[k][lane], 8);
      }
    }
  }
}

}  // namespace
}  // namespace simdlife::detail
