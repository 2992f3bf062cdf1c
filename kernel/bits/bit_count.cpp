#include "bits/bit_count.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t widest_vector_bytes = 64;

// Fewer vectors than this are counted more quickly than the digits of their tally.
constexpr std::size_t fewest_tallied = 16;

std::uint64_t count_in_words(const std::uint8_t* first, Interval words, std::uint64_t mask,
                             std::uint8_t* before = nullptr) {
  std::uint64_t total = 0;
  for (std::size_t i = words.begin; i < words.end; ++i) {
    std::uint64_t word = 0;
    std::memcpy(&word, first + 8 * i, 8);
    std::uint64_t old = 0;
    if (before != nullptr) {
      std::memcpy(&old, before + 8 * i, 8);
      std::memcpy(before + 8 * i, &word, 8);
    }
    total += count_bits((word ^ old) & mask);
  }
  return total;
}

}  // namespace

std::uint64_t count_in_lines(const Kernels& kernels, Tally job, Interval lanes, Interval bits) {
  if (lanes.begin == lanes.end || bits.begin == bits.end) return 0;
  std::uint64_t mask = ~std::uint64_t{0} >> (64 - (bits.end - bits.begin)) << bits.begin;
  mask = little_endian(mask);

  alignas(cache_line) std::uint8_t digits[64 * widest_vector_bytes];
  const auto needed = static_cast<std::size_t>(std::bit_width(job.count * job.height));
  job.digits = digits;
  job.digit_count = std::max(needed, fewest_digits);
  kernels.bits().tally(job);
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < needed; ++i) {
    total += count_in_words(digits + i * kernels.vector_bytes, lanes, mask) << i;
  }
  return total;
}

std::uint64_t count_in_rows(const Kernels& kernels, BitRows board, std::uint8_t* before) {
  const std::size_t words = board.rows * board.stride / 8;
  const std::size_t lanes = kernels.vector_bytes / 8;
  constexpr std::uint64_t all = ~std::uint64_t{0};
  if (words < fewest_tallied * lanes) return count_in_words(board.data, {0, words}, all, before);
  const std::size_t vectors = words / lanes;
  return count_in_lines(kernels, {board.data, 0, 1, vectors, nullptr, 0, before}, {0, lanes},
                        {0, 64}) +
         count_in_words(board.data, {vectors * lanes, words}, all, before);
}

}  // namespace simdlife::detail
