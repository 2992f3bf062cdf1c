#include "vector/instantiate.hpp"

namespace simdlife::detail {
namespace {

// These kernels also take the boards that are narrower than any vector, down to one column.
template <class Sweep, class Cell>
struct AnyWidth {
  static const CellKernels<Sweep, Cell>& fitting(std::size_t cols) {
    if constexpr (sizeof(Cell) == 1) {
      if (cols >= 8) return cell_kernels<Word<8>, Sweep, Cell>;
      if (cols >= 4) return cell_kernels<Word<4>, Sweep, Cell>;
    }
    return cell_kernels<Word<sizeof(Cell)>, Sweep, Cell>;
  }
  static void step(const Sweep& sweep) { fitting(sweep.cols).step(sweep); }
  static void mark(const Sweep& sweep) { fitting(sweep.cols).mark(sweep); }
  static void shift(Cell* row, std::size_t cols) { fitting(cols).shift(row, cols); }
  static constexpr CellKernels<Sweep, Cell> kernels{step, mark, shift};
};

}  // namespace

constinit const Kernels scalar_kernels = [] {
  Kernels kernels = instantiate<Word<8>>();
  kernels.bytes = AnyWidth<ByteSweep, std::uint8_t>::kernels;
  kernels.ints = AnyWidth<IntSweep, int>::kernels;
  return kernels;
}();

}  // namespace simdlife::detail
