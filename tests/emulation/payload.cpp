// Compares the AVX-512 object with a plain loop. This runs on bare metal, so there is no heap, no
// exception and no GoogleTest: see run-in-bochs.
#include "payload.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace simdlife::detail {
namespace {

constexpr std::size_t max_rows = 19;
constexpr std::size_t max_cols = 200;
constexpr std::size_t max_gap = 3;

/// Rows 1 to `rows` are swept. Rows 0 and `rows + 1`, and the gaps, must stay as they are.
template <class Cell>
struct Case {
  std::size_t rows;
  std::size_t cols;
  std::size_t stride;
  bool wrap;
  bool dead_outside;  ///< Are rows 0 and `rows + 1` hidden from the kernel?
  RuleMasks rule;
  std::array<Cell, (max_rows + 2) * (max_cols + max_gap)> cells;

  Cell* row(std::size_t r) { return &cells[r * stride]; }
  std::size_t size() const { return (rows + 2) * stride; }

  /// `c` counts from 1, so that column 0 is the one left of the board.
  unsigned state(std::size_t r, std::size_t c) const {
    if (dead_outside && (r == 0 || r > rows)) return 0;
    if (!wrap && (c == 0 || c > cols)) return 0;
    return static_cast<unsigned>(cells[r * stride + (c + cols - 1) % cols]) & 1U;
  }

  unsigned next_state(std::size_t r, std::size_t c) const {
    unsigned count = 0;
    for (std::size_t y = r - 1; y <= r + 1; ++y) {
      count += state(y, c - 1) + (y == r ? 0 : state(y, c)) + state(y, c + 1);
    }
    return (state(r, c) != 0 ? rule.survival : rule.birth) >> count & 1U;
  }
};

template <class Cell>
Case<Cell> random_case(std::size_t cols, Random& random) {
  Case<Cell> c{};
  c.rows = 1 + random.below(max_rows);
  c.cols = cols;
  c.stride = cols + random.below(max_gap + 1);
  c.wrap = random.below(2) == 0;
  c.dead_outside = random.below(2) == 0;
  c.rule = random.below(2) == 0 ? conway : RuleMasks{random.below(512), random.below(512)};
  // Bytes may have dirty upper bits; ints are 0 or 1.
  for (std::size_t i = 0; i < c.size(); ++i) {
    c.cells[i] = static_cast<Cell>(random.below(std::is_same_v<Cell, int> ? 2 : 256));
  }
  return c;
}

ByteSweep sweep_of(Case<std::uint8_t>& c) {
  return {.cells = c.row(1),
          .rows = c.rows,
          .cols = c.cols,
          .stride = c.stride,
          .above = c.dead_outside ? nullptr : c.row(0),
          .below = c.dead_outside ? nullptr : c.row(c.rows + 1),
          .sides = c.wrap ? Beyond::wrap : Beyond::dead,
          .live_outside = false,
          .rule = c.rule};
}

IntSweep sweep_of(Case<int>& c) {
  return {.row = [](void* board, std::size_t r) { return static_cast<Case<int>*>(board)->row(r); },
          .board = &c,
          .first_row = 1,
          .rows = c.rows,
          .cols = c.cols,
          .above = c.dead_outside ? nullptr : c.row(0),
          .below = c.dead_outside ? nullptr : c.row(c.rows + 1),
          .sides = c.wrap ? Beyond::wrap : Beyond::dead,
          .live_outside = false,
          .rule = c.rule};
}

template <class Sweep, class Cell>
bool agrees(const CellKernels<Sweep, Cell>& kernels, const Case<Cell>& start) {
  Case<Cell> stepped = start;
  kernels.step(sweep_of(stepped));
  Case<Cell> marked = start;
  kernels.mark(sweep_of(marked));
  Case<Cell> shifted = marked;
  for (std::size_t r = 1; r <= start.rows; ++r) kernels.shift(shifted.row(r), start.cols);

  for (std::size_t i = 0; i < start.size(); ++i) {
    const std::size_t r = i / start.stride;
    const std::size_t c = i % start.stride + 1;
    Cell next = start.cells[i];
    Cell both = start.cells[i];
    if (r >= 1 && r <= start.rows && c <= start.cols) {
      next = static_cast<Cell>(start.next_state(r, c));
      both = static_cast<Cell>(2 * start.next_state(r, c) + start.state(r, c));
    }
    if (stepped.cells[i] != next || marked.cells[i] != both || shifted.cells[i] != next) {
      return false;
    }
  }
  return true;
}

/// Every width from one vector to past three.
template <class Sweep, class Cell>
bool agrees_at_every_width(const CellKernels<Sweep, Cell>& kernels) {
  const std::size_t lanes = avx512_kernels.vector_bytes / sizeof(Cell);
  Random random;
  for (std::size_t cols = lanes; cols <= max_cols; ++cols) {
    if (!agrees(kernels, random_case<Cell>(cols, random))) return false;
  }
  return true;
}

}  // namespace

extern "C" int payload() {
  const bool passed = avx512_kernels.vector_bytes == 64 &&
                      agrees_at_every_width(avx512_kernels.bytes) &&
                      agrees_at_every_width(avx512_ints) && bit_kernels_agree() &&
                      board_kernels_agree() && plane_kernel_agrees() && table_kernels_agree();
  return passed ? 0 : 1;
}

}  // namespace simdlife::detail
