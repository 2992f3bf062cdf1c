// The bit kernels against loops that take one cell at a time. Whole buffers are compared, so a
// stray write fails too.
#include <array>
#include <cstddef>
#include <cstdint>

#include "payload.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t vector_bits = 8 * vector_bytes;

bool packing_agrees(std::size_t count, bool in_place, Random& random) {
  const auto source = noise<4 * vector_bytes>(random);
  const auto target = in_place ? source : noise<4 * vector_bytes>(random);
  const std::size_t at = random.below(8);
  auto packed = target;
  auto unpacked = target;
  avx512_bits.pack(in_place ? &packed[at] : &source[at], &packed[at], count);
  avx512_bits.unpack(in_place ? &unpacked[at] : &source[at], &unpacked[at], count);

  auto reversed = target;
  avx512_bits.reverse(in_place ? &reversed[at] : &source[at], &reversed[at], count);

  auto mirrored = target;
  for (std::size_t n = 0; n < 8 * count; ++n)
    set_bit(&mirrored[at], n, get_bit(&source[at], n ^ 7));
  auto bits = target;
  auto cells = target;
  for (std::size_t n = 0; n < count; ++n) {
    set_bit(&bits[at], n, source[at + n] & 1U);
    cells[at + n] = static_cast<std::uint8_t>(get_bit(&source[at], n));
  }
  for (std::size_t n = count; n % 8 != 0; ++n) set_bit(&bits[at], n, 0);
  return packed == bits && unpacked == cells && reversed == mirrored;
}

/// Lanes either lie side by side in a row, as in a panel, or have rows of their own, as in a batch.
bool transposition_agrees(std::size_t count, bool side_by_side, Random& random) {
  constexpr std::size_t max_count = 192;
  constexpr std::size_t row_bytes = max_count / 8;
  constexpr std::size_t vector_step = 2 * vector_bytes;
  const std::size_t lane_step = side_by_side ? (count + 7) / 8 : 64 * row_bytes;
  const std::size_t row_step = side_by_side ? 8 * row_bytes : row_bytes;
  const auto row_of = [&](std::size_t bit) { return bit / 64 * lane_step + bit % 64 * row_step; };

  auto rows = noise<vector_bits * row_bytes>(random);
  alignas(vector_bytes) auto vectors = noise<max_count * vector_step>(random);
  const Transposition job{rows.data(), row_step, lane_step, vectors.data(), vector_step, count};
  auto expected = vectors;
  for (std::size_t n = 0; n < count; ++n) {
    for (std::size_t bit = 0; bit < vector_bits; ++bit) {
      set_bit(&expected[n * vector_step], bit, get_bit(&rows[row_of(bit)], n));
    }
  }
  avx512_bits.to_vectors(job);
  if (vectors != expected) return false;

  rows = noise<vector_bits * row_bytes>(random);
  avx512_bits.to_rows(job);
  for (std::size_t n = 0; n < count; ++n) {
    for (std::size_t bit = 0; bit < vector_bits; ++bit) {
      if (get_bit(&rows[row_of(bit)], n) != get_bit(&vectors[n * vector_step], bit)) return false;
    }
  }
  return vectors == expected;
}

/// The cell `offset` (-1, 0 or 1) along a line from this bit of this vector.
unsigned along(const LineSweep& sweep, const std::uint8_t* line, std::size_t vector,
               std::size_t bit, int offset) {
  const bool before = offset < 0 && vector == 0;
  const bool after = offset > 0 && vector + 1 == sweep.height;
  if (!before && !after) {
    return get_bit(line, (vector + static_cast<std::size_t>(offset)) * vector_bits + bit);
  }
  if (sweep.ends == LineEnds::dead) return 0;
  if (sweep.ends == LineEnds::stack && bit % 64 == (before ? 0 : 63)) return 0;
  if (sweep.ends != LineEnds::wrap) bit = bit / 64 * 64 + (bit + (before ? 63 : 1)) % 64;
  return get_bit(line, (before ? sweep.height - 1 : 0) * vector_bits + bit);
}

void plain_line(const LineSweep& sweep, const std::uint8_t* old, std::uint8_t* result) {
  for (std::size_t vector = 0; vector < sweep.height; ++vector) {
    for (std::size_t bit = 0; bit < vector_bits; ++bit) {
      unsigned total = 0;
      for (int i = 0; i < 9; ++i)
        total += along(sweep, old + i / 3 * sweep.step, vector, bit, i % 3 - 1);
      const unsigned state = along(sweep, old + sweep.step, vector, bit, 0);
      const unsigned mask = state != 0 ? sweep.rule.survival : sweep.rule.birth;
      set_bit(result, vector * vector_bits + bit, mask >> (total - state) & 1U);
    }
  }
  for (std::size_t lane = 0; lane < vector_bits; lane += 64) {
    const auto place = [&](LineBit at) {
      return at.vector * vector_bits + lane + static_cast<std::size_t>(at.bit);
    };
    for (int g = 0; g < sweep.ghosts; ++g) {
      set_bit(result, place(sweep.ghost[g]),
              sweep.ghosts == 1 ? 0 : get_bit(result, place(sweep.source[g])));
    }
  }
}

bool sweep_agrees(LineSweep sweep, Random& random) {
  constexpr std::size_t line_bytes = 8 * vector_bytes;
  constexpr std::size_t max_count = 3;
  alignas(vector_bytes) auto lines = noise<(max_count + 2) * line_bytes>(random);
  const auto old = lines;
  auto expected = lines;

  const bool forwards = random.below(2) == 0;
  const std::size_t first = forwards ? 0 : (max_count + 1) * line_bytes;
  sweep.first = &lines[first];
  sweep.step = static_cast<std::ptrdiff_t>(line_bytes) * (forwards ? 1 : -1);
  sweep.count = 1 + random.below(max_count);

  // Where a panel of this many rows has its ghosts.
  const std::size_t rows = 64 * (sweep.height - 1) + 2 + random.below(61);
  const auto bit_at = [&](std::size_t place) {
    return LineBit{place % sweep.height, static_cast<int>(place / sweep.height)};
  };
  sweep.ghost[0] = bit_at(sweep.ghosts == 1 ? rows : 0);
  sweep.source[0] = bit_at(rows);
  sweep.ghost[1] = bit_at(rows + 1);
  sweep.source[1] = bit_at(1);

  for (std::size_t n = 0; n < sweep.count; ++n) {
    const std::size_t at = forwards ? n * line_bytes : first - n * line_bytes;
    plain_line(sweep, &old[at], &expected[at]);
  }
  avx512_bits.sweep(sweep);
  return lines == expected;
}

bool sweeps_agree(RuleMasks rule, Random& random) {
  LineSweep sweep{};
  sweep.rule = rule;
  for (const LineEnds ends : {LineEnds::dead, LineEnds::wrap, LineEnds::stack, LineEnds::ring}) {
    sweep.ends = ends;
    for (sweep.ghosts = 0; sweep.ghosts <= (ends == LineEnds::stack ? 2 : 0); ++sweep.ghosts) {
      for (const std::size_t height : {1U, 2U, 3U, 6U, 7U}) {
        sweep.height = height;
        if (!sweep_agrees(sweep, random)) return false;
      }
    }
  }
  return true;
}

}  // namespace

bool bit_kernels_agree() {
  Random random;
  for (const bool variant : {false, true}) {
    for (std::size_t count = 0; count <= 3 * vector_bytes + 9; ++count) {
      if (!packing_agrees(count, variant, random)) return false;
    }
    for (const std::size_t count : {1U, 8U, 63U, 64U, 65U, 72U, 128U, 136U}) {
      if (!transposition_agrees(count, variant, random)) return false;
    }
  }

  constexpr RuleMasks seeds{0b100, 0};
  for (const RuleMasks rule : {conway, high_life, day_and_night, seeds}) {
    if (!sweeps_agree(rule, random)) return false;
  }
  for (int i = 0; i < 3; ++i) {
    if (!sweeps_agree({random.below(512), random.below(512)}, random)) return false;
  }
  return true;
}

}  // namespace simdlife::detail
