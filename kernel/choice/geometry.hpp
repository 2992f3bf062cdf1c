// How each method lays a board out in vectors. The engines and their costs both follow it.
#pragma once

#include <cmath>

#include "board/bit_rows.hpp"
#include "setup/setup.hpp"

namespace simdlife::detail {

constexpr bool fits_flat(std::size_t rows, std::size_t cols) {
  return rows <= most_flat_rows && cols <= 64 * widest_flat_words;
}

/// The most generations that follow each other down a board in `rows`.
inline constexpr std::size_t deepest_row_pass = 16;

/// No vector is narrower, so a board that has less to fill one with still gains nothing by words.
inline constexpr std::size_t narrowest_vector = 16;

/// The kernels that step a board with no gaps in decks, or null if it does not fill one.
inline const Kernels* deck_kernels(const Setup& setup, std::size_t rows, std::size_t cols) {
  const std::size_t slab_step = (rows - divide_up(rows, 8)) / 7 * cols;
  if (cols > widest_narrow_board || slab_step < sizeof(std::uint64_t) || !setup.plain)
    return nullptr;
  // In a short slab each load waits for a store, and longer for a whole cache line.
  const bool is_short = slab_step < 2 * cache_line;
  return &kernels_that_fit(setup.backend,
                           is_short ? std::min(slab_step, cache_line - 1) : slab_step);
}

constexpr bool is_small(std::size_t rows, std::size_t cols) {
  return cols <= 256 && rows <= small_board_bytes / word_bytes(cols);
}

/// The bytes of one column of lanes in `Kernels::small`. Narrow rows take half a word.
constexpr std::size_t small_column_bytes(std::size_t rows, std::size_t cols) {
  return rows * (cols <= 32 ? 4 : 8);
}

/// The back end's kernels, or narrower ones if those take as few vectors for a small board.
inline const Kernels& small_kernels(const Setup& setup, std::size_t rows, std::size_t cols) {
  return kernels_that_fit(setup.backend,
                          std::max(small_column_bytes(rows, cols) - 1, narrowest_vector));
}

/// The same for a panel. A lane takes at least 8 columns, so a vector as many as it has bytes.
inline const Kernels& panel_kernels(const Setup& setup, std::size_t cols) {
  return kernels_that_fit(setup.backend, std::max(2 * cols - 1, narrowest_vector));
}

/// Wider panels need large staging rows.
inline constexpr std::size_t widest_panel_cols = 16384;

/// How a board is cut for FoldedPanels.
struct Folding {
  Folding(const Setup& setup, std::size_t rows, std::size_t cols, std::size_t most_depth)
      : panel_cols(round_up(divide_up(cols, divide_up(cols, widest(setup, rows))), 8)),
        // The halos cost 2 * depth / band, and the transposition about 8 / depth.
        depth(std::min(most_depth, round_up(1 + 2 * root(panel_cols / 64), 8))) {}

  /// A line has a vector for each row, and each of the 64 bands two bytes of columns or more.
  static bool suits(const Setup& setup, std::size_t rows, std::size_t cols) {
    return rows <= longest_table_line && std::min(cols, widest(setup, rows)) >= 64 * 16 &&
           corners_agree(setup.edges);
  }

  /// The columns from the start of one band to the start of the next.
  static std::size_t band_step(std::size_t cols, std::size_t halo) {
    return round_up(divide_up(std::max(cols, 2 * halo + 1) - 2 * halo, 64), 8);
  }

  std::size_t panel_cols;
  std::size_t depth;

 private:
  static std::size_t root(std::size_t n) {
    return static_cast<std::size_t>(std::sqrt(static_cast<double>(n)));
  }

  // The cells are held twice, as rows and as lines.
  static std::size_t widest(const Setup& setup, std::size_t rows) {
    return 8 * std::min<std::size_t>(setup.knobs.tile_kib << 9, 1 << 20) / rows / 8 * 8;
  }
};

/// A group of larger boards would leave the cache, and each fills vectors well enough alone.
inline constexpr std::size_t largest_group_bytes = 1 << 20;

inline std::size_t group_size(const Setup& setup) {
  return 8 * setup.backend.kernels->vector_bytes;
}

}  // namespace simdlife::detail
