// Counting set bits with the tally kernel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "board/bit_rows.hpp"
#include "setup/backends.hpp"

namespace simdlife::detail {

/// From `begin` up to `end`.
struct Interval {
  std::size_t begin;
  std::size_t end;
};

/// A part of a sweep is still in the level 1 cache, with the lines that it came from, if it has
/// about so many bytes.
inline constexpr std::size_t counted_part_bytes = 16 << 10;

/// Some bits of each lane of a vector.
using LaneMasks = std::array<std::uint64_t, 8>;

/// The set bits of some lines, which may come in parts.
class LineCount {
 public:
  /// All the parts have `vectors` together. The job's digits are unused.
  void add(const Kernels& kernels, Tally&& job, std::size_t vectors);

  /// Those under the masks. It then starts again.
  std::uint64_t finish(const Kernels& kernels, const LaneMasks& masks);

 private:
  alignas(cache_line) std::uint8_t digits_[40 * 64];  // For up to 2^40 vectors.
  std::size_t digit_count_ = 0;
};

/// The rows are whole words with no gaps, and their spare bits are 0. With `before`, it counts
/// where they differ from the rows there, which they then replace.
std::uint64_t count_in_rows(const Kernels& kernels, BitRows board, std::uint8_t* before = nullptr);

}  // namespace simdlife::detail
