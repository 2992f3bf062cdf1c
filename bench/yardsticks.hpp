// What the library is measured against.
#pragma once

#include <cstddef>
#include <cstdint>

#include <simdlife/backend.hpp>

namespace simdlife::bench {

/// The memory limit: loads each byte, flips a bit and stores it.
void flip_bytes(std::uint8_t* bytes, std::size_t size);

/// The logic limit: independent vector XORs, counted as cells at 17 operations a vector, or at 8
/// with AVX-512's three-input logic.
struct LogicLimit {
  void (*run)();
  double cells;
};
LogicLimit logic_limit(Backend backend);

}  // namespace simdlife::bench
