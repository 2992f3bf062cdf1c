#include "yardsticks.hpp"

namespace simdlife::bench {

void flip_bytes(std::uint8_t* bytes, std::size_t size) {
#pragma GCC unroll 4
  for (std::size_t i = 0; i < size; ++i) bytes[i] ^= 1;
}

}  // namespace simdlife::bench
