#include "yardsticks.hpp"

namespace simdlife::bench {

void baseline_step(const std::uint8_t* __restrict from, std::uint8_t* __restrict to,
                   std::size_t rows, std::size_t cols, std::size_t stride) {
  for (std::size_t r = 0; r < rows; ++r) {
    const std::uint8_t* row = from + r * stride - 1;
    const std::uint8_t* above = row - stride;
    const std::uint8_t* below = row + stride;
    for (std::size_t c = 0; c < cols; ++c) {
      const auto neighbours =
          static_cast<std::uint8_t>(above[c] + above[c + 1] + above[c + 2] + row[c] + row[c + 2] +
                                    below[c] + below[c + 1] + below[c + 2]);
      to[r * stride + c] = (neighbours | row[c + 1]) == 3;
    }
  }
}

void flip_bytes(std::uint8_t* bytes, std::size_t size) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) bytes[i] ^= 1;
}

}  // namespace simdlife::bench
