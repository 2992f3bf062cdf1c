// What a driver may ask of an ISA's object. Plain data only: an inline function in this header
// would be compiled for every ISA, and the linker would keep just one of the copies.
#pragma once

#include <cstddef>
#include <cstdint>

namespace simdlife::detail {

/// Bit n of each stands for n neighbours.
struct RuleMasks {
  unsigned birth;
  unsigned survival;
};

/// Consecutive rows of bytes to advance. `cols` is at least a vector, except for scalar_kernels.
struct ByteSweep {
  std::uint8_t* cells;
  std::size_t rows;
  std::size_t cols;
  std::size_t stride;
  const std::uint8_t* above;  ///< The row before the first, only read; null if it is dead.
  const std::uint8_t* below;  ///< The same after the last.
  bool wrap;                  ///< Do the first and last columns touch?
  RuleMasks rule;
};

/// The same for rows of `int` that lie anywhere.
struct IntSweep {
  int* (*row)(void* board, std::size_t index);
  void* board;
  std::size_t first_row;
  std::size_t rows;
  std::size_t cols;
  const int* above;
  const int* below;
  bool wrap;
  RuleMasks rule;
};

template <class Sweep, class Cell>
struct CellKernels {
  void (*step)(const Sweep&);
  void (*mark)(const Sweep&);
  void (*shift)(Cell* row, std::size_t cols);
};

struct Kernels {
  std::size_t vector_bytes;
  CellKernels<ByteSweep, std::uint8_t> bytes;
  CellKernels<IntSweep, int> ints;
};

extern const Kernels scalar_kernels;
extern const Kernels sse2_kernels;
extern const Kernels avx2_kernels;
extern const Kernels avx512_kernels;
extern const Kernels neon_kernels;

}  // namespace simdlife::detail
