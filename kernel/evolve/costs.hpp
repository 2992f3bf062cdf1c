// The ways to run a board, what each should cost, and the choice between them.
#pragma once

#include "board/bit_rows.hpp"
#include "core/setup.hpp"

namespace simdlife::detail {

enum class Method {
  steps,  ///< `step` again and again; for bytes only.
  rows,   ///< On packed rows as they lie: for a few generations.
  small,  ///< A slab of rows in each lane; only if `is_small`.
  tiles,  ///< Transposed, in tiles: for many generations.
};        // Only `steps` and `tiles` take a rule that is not Life-like.

constexpr bool is_small(std::size_t rows, std::size_t cols) {
  return cols <= 256 && rows <= small_board_bytes / word_bytes(cols);
}

/// The back end's kernels, or narrower ones if those take as few vectors for a small board.
const Kernels& small_kernels(const Setup& setup, std::size_t rows, std::size_t cols);

/// Rough times in nanoseconds on one thread, good for choosing a method and pacing reports.
struct Cost {
  double once;
  double each_generation;

  [[nodiscard]] double total(std::int64_t generations) const {
    return once + each_generation * static_cast<double>(generations);
  }
};

Cost step_cost(const Setup& setup, std::size_t rows, std::size_t cols);
Cost row_cost(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells);
Cost tile_cost(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells);
Cost cost_of(Method method, const Setup& setup, std::size_t rows, std::size_t cols, Cells cells);

Method best_method(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells,
                   std::int64_t generations);

/// For as many boards as a vector has bits.
Cost group_cost(const Setup& setup, std::size_t rows, std::size_t cols);

/// The nanoseconds of work that pay for starting a thread.
double thread_cost(const Setup& setup);

/// Is a wide board with few rows better off in FoldedTiles, and of what size and depth?
bool folding_pays(const Setup& setup, std::size_t rows, std::size_t cols);
std::size_t widest_folded_tile(const Setup& setup, std::size_t rows);
std::size_t folded_depth(std::size_t cols, std::size_t most);

/// Wider tiles need large staging rows.
inline constexpr std::size_t widest_tile_cols = 16384;

}  // namespace simdlife::detail
