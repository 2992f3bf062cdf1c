// A board with twisted joins, as one panel. A deep halo would be right only for some rules, so the
// ghost cells are copied anew for each generation.
#pragma once

#include <simdlife/packed_board.hpp>

#include "base/progress.hpp"
#include "choice/geometry.hpp"

namespace simdlife::detail {

constexpr bool fits_twisted_panel(std::size_t rows, std::size_t cols) {
  return std::max(rows, cols) + 2 <= 64 * longest_table_line;
}

/// Throws std::bad_alloc first, or what `progress` throws, with the board at a whole generation.
void run_twisted_panel(PackedBoard& board, const Setup& setup, const Surface& surface,
                       Progress& progress);

}  // namespace simdlife::detail
