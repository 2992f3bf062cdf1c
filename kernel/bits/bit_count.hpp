// Counting set bits with the tally kernel.
#pragma once

#include <cstddef>
#include <cstdint>

#include "board/bit_rows.hpp"
#include "setup/backends.hpp"

namespace simdlife::detail {

/// From `begin` up to `end`.
struct Interval {
  std::size_t begin;
  std::size_t end;

  friend bool operator==(const Interval&, const Interval&) = default;
};

/// The set bits of the lines, in these lanes and in these bits of each. The job's digits are
/// unused.
std::uint64_t count_in_lines(const Kernels& kernels, Tally job, Interval lanes, Interval bits);

/// The rows are whole words with no gaps, and their spare bits are 0. `before` is as in a Tally.
std::uint64_t count_in_rows(const Kernels& kernels, BitRows board, std::uint8_t* before = nullptr);

}  // namespace simdlife::detail
