#include "bits/bit_count.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

// Fewer vectors than this are counted more quickly than the digits of their tally.
constexpr std::size_t fewest_tallied = 16;

std::uint64_t count_in_words(const std::uint8_t* first, Interval words, std::uint8_t* before) {
  std::uint64_t total = 0;
  for (std::size_t i = words.begin; i < words.end; ++i) {
    std::uint64_t word = 0;
    std::memcpy(&word, first + 8 * i, 8);
    std::uint64_t old = 0;
    if (before != nullptr) {
      std::memcpy(&old, before + 8 * i, 8);
      std::memcpy(before + 8 * i, &word, 8);
    }
    total += count_bits(word ^ old);
  }
  return total;
}

}  // namespace

void LineCount::add(const Kernels& kernels, Tally&& job, std::size_t vectors) {
  job.goes_on = digit_count_ != 0;
  digit_count_ = static_cast<std::size_t>(std::bit_width(vectors));
  job.digits = digits_;
  job.digit_count = std::max(digit_count_, fewest_digits);
  kernels.bits().tally(job);
}

std::uint64_t LineCount::finish(const Kernels& kernels, const LaneMasks& masks) {
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < digit_count_; ++i) {
    LaneMasks words;
    std::memcpy(words.data(), digits_ + i * kernels.vector_bytes, sizeof words);
    std::uint64_t ones = 0;
    for (std::size_t lane = 0; lane < kernels.vector_bytes / 8; ++lane)
      ones += count_bits(little_endian(words[lane]) & masks[lane]);
    total += ones << i;
  }
  digit_count_ = 0;
  return total;
}

std::uint64_t count_in_rows(const Kernels& kernels, BitRows board, std::uint8_t* before) {
  const std::size_t words = board.rows * board.stride / 8;
  const std::size_t lanes = kernels.vector_bytes / 8;
  if (words < fewest_tallied * lanes) return count_in_words(board.data, {0, words}, before);
  const std::size_t vectors = words / lanes;
  LineCount count;
  count.add(kernels, {board.data, 0, 1, vectors, nullptr, 0, before, false, before != nullptr},
            vectors);
  LaneMasks all;
  all.fill(~std::uint64_t{0});
  return count.finish(kernels, all) + count_in_words(board.data, {vectors * lanes, words}, before);
}

}  // namespace simdlife::detail
