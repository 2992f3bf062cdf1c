#include "bits/bit_count.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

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

void LineCount::add(const Kernels& kernels, Tally job, std::size_t vectors) {
  job.goes_on = digit_count_ != 0;
  digit_count_ = static_cast<std::size_t>(std::bit_width(vectors));
  job.digits = digits_;
  job.digit_count = std::max(digit_count_, fewest_digits);
  kernels.bits().tally(job);
}

std::uint64_t LineCount::total(const Kernels& kernels, Interval lanes, Interval bits) const {
  const std::uint64_t mask =
      little_endian(~std::uint64_t{0} >> (64 - (bits.end - bits.begin)) << bits.begin);
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < digit_count_; ++i) {
    total += count_in_words(digits_ + i * kernels.vector_bytes, lanes, mask) << i;
  }
  return total;
}

std::uint64_t count_in_rows(const Kernels& kernels, BitRows board, std::uint8_t* before) {
  const std::size_t words = board.rows * board.stride / 8;
  const std::size_t lanes = kernels.vector_bytes / 8;
  constexpr std::uint64_t all = ~std::uint64_t{0};
  if (words < fewest_tallied * lanes) return count_in_words(board.data, {0, words}, all, before);
  const std::size_t vectors = words / lanes;
  const std::size_t bytes = vectors * kernels.vector_bytes;
  const std::size_t part = before != nullptr ? counted_part_bytes : bytes;
  LineCount count;
  for (std::size_t at = 0; at < bytes; at += part) {
    const std::size_t size = std::min(part, bytes - at);
    count.add(kernels,
              {board.data + at, 0, 1, size / kernels.vector_bytes, nullptr, 0,
               before != nullptr ? before + at : nullptr},
              vectors);
    if (before != nullptr) std::memcpy(before + at, board.data + at, size);
  }
  return count.total(kernels, {0, lanes}, {0, 64}) +
         count_in_words(board.data, {vectors * lanes, words}, all, before);
}

}  // namespace simdlife::detail
