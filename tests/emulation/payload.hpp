// What the parts of the payload share.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vector/kernels.hpp"

namespace simdlife::detail {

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

/// Do the AVX-512 bit kernels agree with plain loops?
bool bit_kernels_agree();
bool plane_kernel_agrees();

}  // namespace simdlife::detail
