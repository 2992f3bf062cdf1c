// The kernels that take whole boards, and those that convert them, against loops that take one
// cell at a time. Whole buffers are compared, so a stray write fails too.
#include <array>
#include <cstddef>
#include <cstdint>

#include "payload.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t word_bytes(std::size_t cols) { return (cols + 63) / 64 * 8; }

struct Laws {
  RuleMasks rule;
  bool wrap;
};

/// Any four variants in a row have each edge, under Conway's rule and under a random one.
Laws laws_for(std::size_t variant, Random& random) {
  return {variant % 4 < 2 ? conway : RuleMasks{random.below(512), random.below(512)},
          variant % 2 != 0};
}

/// `state(r, c)` is asked only for cells of the board.
template <class State>
unsigned next_state(const State& state, std::size_t rows, std::size_t cols, Laws laws,
                    std::size_t r, std::size_t c) {
  unsigned total = 0;
  for (std::size_t y = rows + r - 1; y <= rows + r + 1; ++y) {
    for (std::size_t x = cols + c - 1; x <= cols + c + 1; ++x) {
      if (laws.wrap || (y / rows == 1 && x / cols == 1)) total += state(y % rows, x % cols);
    }
  }
  return (state(r, c) != 0 ? laws.rule.survival : laws.rule.birth) >> (total - state(r, c)) & 1U;
}

/// Packed rows with no gaps and with spare bits of 0, and noise after them.
struct Packed {
  Packed(std::size_t board_rows, std::size_t board_cols, Random& random)
      : rows(board_rows), cols(board_cols), bits(noise<2048>(random)) {
    for (std::size_t r = 0; r < rows; ++r) {
      for (std::size_t c = cols; c % 64 != 0; ++c) set_bit(row(r), c, 0);
    }
  }

  std::uint8_t* row(std::size_t r) { return &bits[r * word_bytes(cols)]; }

  /// Advances all but `margin` rows at the top and at the bottom.
  void advance(Laws laws, std::size_t margin) {
    Packed old = *this;
    const auto state = [&](std::size_t r, std::size_t c) { return get_bit(old.row(r), c); };
    for (std::size_t r = margin; r < rows - margin; ++r) {
      for (std::size_t c = 0; c < cols; ++c) {
        set_bit(row(r), c, next_state(state, rows, cols, laws, r, c));
      }
    }
  }

  std::size_t rows;
  std::size_t cols;
  std::array<std::uint8_t, 2048> bits;
};

bool small_agrees(std::size_t rows, std::size_t cols, Laws laws, Random& random) {
  Packed board(rows, cols, random);
  Packed expected = board;
  expected.advance(laws, 0);
  expected.advance(laws, 0);
  avx512_bits.small({board.row(0), rows, cols, 2, laws.rule, laws.wrap});
  return board.bits == expected.bits;
}

bool flat_agrees(std::size_t rows, std::size_t cols, Laws laws, Random& random) {
  Packed board(rows, cols, random);
  Packed expected = board;
  expected.advance(laws, 0);
  avx512_bits.flat({board.row(0), rows, cols, laws.rule, laws.wrap});
  return board.bits == expected.bits;
}

/// Five rows, which are a band and one more, and then a sweep that goes on from there.
bool rows_agree(std::size_t cols, Laws laws, Random& random) {
  Packed board(8, cols, random);
  Packed expected = board;
  expected.advance(laws, 1);
  alignas(vector_bytes) auto sums = noise<16 * vector_bytes>(random);
  const auto sweep = [&](std::size_t first, std::size_t count, const std::uint8_t* above) {
    avx512_bits.sweep_rows({board.row(first), count, cols, word_bytes(cols), above,
                            board.row(first + count), sums.data(), cols % 2 * 64, laws.wrap,
                            laws.rule});
  };
  sweep(1, 5, board.row(0));
  sweep(6, 1, nullptr);
  return board.bits == expected.bits;
}

/// Rows of one word, in two sweeps of which the second goes on from the first.
bool column_agrees(std::size_t count, std::size_t cols, Laws laws, Random& random) {
  Packed board(2 * count + 2, cols, random);
  Packed expected = board;
  expected.advance(laws, 1);
  auto sums = noise<8>(random);
  const auto sweep = [&](std::size_t first, const std::uint8_t* above) {
    avx512_bits.sweep_column({board.row(first), count, cols, 8, above, board.row(first + count),
                              sums.data(), 0, laws.wrap, laws.rule});
  };
  sweep(1, board.row(0));
  sweep(count + 1, nullptr);
  return board.bits == expected.bits;
}

bool narrow_agrees(std::size_t rows, std::size_t cols, Laws laws, Random& random) {
  const auto old = noise<20000>(random);
  const auto state = [&](std::size_t r, std::size_t c) { return old[r * cols + c] & 1U; };
  auto expected = old;
  for (std::size_t i = 0; i < rows * cols; ++i) {
    expected[i] =
        static_cast<std::uint8_t>(next_state(state, rows, cols, laws, i / cols, i % cols));
  }
  auto cells = old;
  avx512_kernels.narrow({cells.data(), rows, cols, cols,
                         laws.wrap ? &cells[(rows - 1) * cols] : nullptr,
                         laws.wrap ? cells.data() : nullptr,
                         laws.wrap ? Beyond::wrap : Beyond::dead, false, laws.rule});
  return cells == expected;
}

bool eights_agree(std::size_t rows, std::size_t cols, Laws laws, Random& random) {
  const auto old = noise<10100>(random);
  auto expected = old;
  for (std::size_t first = 0; first < 16 * rows * cols; first += rows * cols) {
    const auto state = [&](std::size_t r, std::size_t c) { return old[first + r * cols + c] & 1U; };
    for (std::size_t i = 0; i < rows * cols; ++i) {
      expected[first + i] =
          static_cast<std::uint8_t>(next_state(state, rows, cols, laws, i / cols, i % cols));
    }
  }
  auto cells = old;
  ByteSweep sweep{
      cells.data(), rows,     cols, cols, nullptr, nullptr, laws.wrap ? Beyond::wrap : Beyond::dead,
      false,        laws.rule};
  sweep.eights = 2;
  avx512_kernels.narrow(sweep);
  return cells == expected;
}

bool packed_rows_agree(std::size_t cols, Random& random) {
  constexpr std::size_t rows = 2;
  const std::size_t stride = cols + random.below(4);
  auto cells = noise<rows * 340>(random);
  auto bits = noise<rows * 56>(random);
  const Packing job{cells.data(), rows, cols, stride, bits.data(), word_bytes(cols)};
  auto expected = bits;
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < 8 * job.bit_stride; ++c) {
      set_bit(&expected[r * job.bit_stride], c, c < cols ? cells[r * stride + c] & 1U : 0);
    }
  }
  avx512_bits.pack_rows(job);
  if (bits != expected) return false;

  auto states = cells = noise<rows * 340>(random);
  for (std::size_t r = 0; r < rows; ++r) {
    for (std::size_t c = 0; c < cols; ++c) {
      states[r * stride + c] = static_cast<std::uint8_t>(get_bit(&bits[r * job.bit_stride], c));
    }
  }
  avx512_bits.unpack_rows(job);
  return cells == states;
}

bool slices_agree(std::size_t count, Random& random) {
  constexpr std::size_t most = 200;
  constexpr std::size_t word_step = 16;
  auto cells = noise<64 * most>(random);
  auto words = noise<word_step * most>(random);
  std::array<std::uint8_t*, 64> boards{};
  for (std::size_t n = 0; n < 64; ++n) boards[n] = &cells[n * most];
  const Slicing job{boards.data(), count, words.data(), word_step, 0};
  auto expected = words;
  for (std::size_t n = 0; n < 64; ++n) {
    for (std::size_t c = 0; c < count; ++c) set_bit(&expected[c * word_step], n, boards[n][c] & 1U);
  }
  avx512_bits.slice(job);
  if (words != expected) return false;

  auto states = cells = noise<64 * most>(random);
  for (std::size_t n = 0; n < 64; ++n) {
    for (std::size_t c = 0; c < count; ++c) {
      states[n * most + c] = static_cast<std::uint8_t>(get_bit(&words[c * word_step], n));
    }
  }
  avx512_bits.unslice(job);
  return cells == states;
}

bool slide_agrees(std::size_t bytes, bool wrap, Random& random) {
  constexpr std::size_t start = 4 * vector_bytes;
  constexpr std::size_t end = 9 * vector_bytes;
  alignas(vector_bytes) auto lines = noise<start + end>(random);
  auto expected = lines;
  for (std::size_t i = 0; i < bytes; ++i) {
    const std::size_t byte = i % vector_bytes;
    const auto turned = [&](std::size_t by) { return i - byte + (byte + by) % vector_bytes; };
    expected[start - bytes + i] = wrap || byte >= 8 ? lines[end - bytes + turned(56)] : 0;
    expected[end + i] = wrap || byte < 56 ? lines[start + turned(8)] : 0;
  }
  avx512_bits.slide({&lines[start], &lines[end], bytes, wrap});
  return lines == expected;
}

}  // namespace

bool board_kernels_agree() {
  Random random;
  // Lanes of 32 bits in registers and in memory, then one to four words, at awkward heights.
  constexpr std::size_t small_sizes[][2]{{3, 5},   {25, 25}, {40, 32},  {64, 7},
                                         {65, 9},  {97, 3},  {7, 33},   {24, 64},
                                         {43, 40}, {17, 65}, {33, 129}, {9, 256}};
  constexpr std::size_t column_sizes[][2]{{8, 64}, {9, 1}, {16, 63}, {17, 2}, {35, 33}};
  constexpr std::size_t flat_sizes[][2]{{4, 65}, {19, 128}, {3, 192}, {17, 130}};
  constexpr std::size_t narrow_sizes[][2]{{512, 1}, {25, 25}, {37, 63}, {9, 100}, {11, 256}};
  for (std::size_t variant = 0; variant < 4; ++variant) {
    for (const auto& [rows, cols] : small_sizes) {
      if (!small_agrees(rows, cols, laws_for(variant, random), random)) return false;
    }
    for (const std::size_t cols : {449U, 512U, 513U, 1024U, 1087U, 1600U}) {
      if (!rows_agree(cols, laws_for(variant, random), random)) return false;
    }
    for (const auto& [count, cols] : column_sizes) {
      if (!column_agrees(count, cols, laws_for(variant, random), random)) return false;
    }
    for (const auto& [rows, cols] : flat_sizes) {
      if (!flat_agrees(rows, cols, laws_for(variant, random), random)) return false;
    }
    for (const auto& [rows, cols] : narrow_sizes) {
      if (!narrow_agrees(rows, cols, laws_for(variant, random), random)) return false;
    }
    if (!narrow_agrees(990, 20, laws_for(variant, random), random)) return false;  // Two decks.
    if (!eights_agree(25, 25, laws_for(variant, random), random)) return false;
    if (!eights_agree(2, 70, laws_for(variant, random), random)) return false;
    if (!slide_agrees((1 + variant) * vector_bytes, variant % 2 != 0, random)) return false;
  }
  for (std::size_t cols = vector_bytes; cols <= 330; ++cols) {
    if (!packed_rows_agree(cols, random)) return false;
  }
  for (const std::size_t count : {64U, 65U, 127U, 128U, 200U}) {
    if (!slices_agree(count, random)) return false;
  }
  return true;
}

}  // namespace simdlife::detail
