// What the parts of the payload share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "vector/kernels.hpp"

namespace simdlife::detail {

inline constexpr std::size_t vector_bytes = 64;
inline constexpr RuleMasks conway{0b1000, 0b1100};

class Random {
 public:
  unsigned below(std::size_t bound) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<unsigned>((state_ >> 33) % bound);
  }

 private:
  std::uint64_t state_ = 1;
};

template <std::size_t size>
std::array<std::uint8_t, size> noise(Random& random) {
  std::array<std::uint8_t, size> bytes{};
  for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random.below(256));
  return bytes;
}

inline unsigned get_bit(const std::uint8_t* bits, std::size_t n) {
  return (unsigned{bits[n / 8]} >> (n % 8)) & 1U;
}

inline void set_bit(std::uint8_t* bits, std::size_t n, unsigned state) {
  bits[n / 8] = static_cast<std::uint8_t>((bits[n / 8] & ~(1U << (n % 8))) | state << (n % 8));
}

/// Do the AVX-512 bit kernels agree with plain loops?
bool bit_kernels_agree();
bool board_kernels_agree();
bool plane_kernel_agrees();
bool table_kernels_agree();

}  // namespace simdlife::detail
