#pragma once

#include "vector/byte_kernel.hpp"

namespace simdlife::detail {
namespace {

/// One or two `int` cells in a word, the first lowest, whatever the order of their bytes.
template <std::size_t count>
struct IntWord : Word<count * sizeof(int)> {
  using Word<count * sizeof(int)>::load;
  using Word<count * sizeof(int)>::store;

  static std::uint64_t load(const int* from) {
    std::uint32_t cells[2]{};
    std::memcpy(cells, from, count * sizeof(int));
    return std::uint64_t{cells[1]} << 32 | cells[0];
  }

  static void store(int* to, std::uint64_t word) {
    for (std::size_t i = 0; i < count; ++i) to[i] = static_cast<int>(word >> (32 * i));
  }
};

/// The scalar kernels also take the boards that are narrower than any vector, down to one column.
template <class Sweep, class Cell>
struct AnyWidth {
  static const CellKernels<Sweep, Cell>& fitting(std::size_t cols) {
    if constexpr (sizeof(Cell) == 1) {
      if (cols >= 8) return cell_kernels<Word<8>, Sweep, Cell>;
      if (cols >= 4) return cell_kernels<Word<4>, Sweep, Cell>;
      return cell_kernels<Word<1>, Sweep, Cell>;
    } else {
      if (cols >= 2) return cell_kernels<IntWord<2>, Sweep, Cell>;
      return cell_kernels<IntWord<1>, Sweep, Cell>;
    }
  }
  static void step(const Sweep& sweep) { fitting(sweep.cols).step(sweep); }
  static void mark(const Sweep& sweep) { fitting(sweep.cols).mark(sweep); }
  static void shift(Cell* row, std::size_t cols) { fitting(cols).shift(row, cols); }
  static constexpr CellKernels<Sweep, Cell> kernels{step, mark, shift};
};

template <class Isa, class Sweep, class Cell>
constexpr CellKernels<Sweep, Cell> kernels_for_cells() {
  if constexpr (Isa::bytes == 8) {
    return AnyWidth<Sweep, Cell>::kernels;
  } else {
    return cell_kernels<Isa, Sweep, Cell>;
  }
}

}  // namespace
}  // namespace simdlife::detail
