// A few generations on rows of packed bits as they lie, with no transposition.
#pragma once

#include <vector>

#include <simdlife/board.hpp>

#include "base/parallel.hpp"
#include "base/progress.hpp"
#include "board/bit_rows.hpp"
#include "setup/setup.hpp"

namespace simdlife::detail {

/// Each thread takes a slab of rows, cut into chunks that fit the cache. In a pass, `depth`
/// generations follow each other down the slab, a chunk apart, so the board crosses the memory bus
/// once for them all. Bytes go through a ring of packed chunks on the way:
///
///     | unpack | generation 3 | generation 2 | generation 1 | pack | . . . . . .
struct RowPlan {
  RowPlan(const Setup& setup, std::size_t board_rows, std::size_t board_cols, Cells board_cells,
          std::int64_t generations);

  /// The scratch memory of one thread, and its parts.
  [[nodiscard]] std::size_t slab_bytes() const;
  [[nodiscard]] std::size_t sums_bytes() const;

  std::size_t rows;
  std::size_t cols;
  Cells cells;
  std::size_t threads;
  std::size_t depth;
  std::size_t chunk_rows;
};

/// One generation of a board that `fits_flat`, under a Life-like rule, with no plan and on one
/// thread. Its rows are whole words, with no gaps.
void step_flat(const Setup& setup, const BitRows& board);

class RowEngine {
 public:
  /// Takes all the memory that it will need.
  RowEngine(const Setup& setup, const RowPlan& plan);
  RowEngine(const RowEngine&) = delete;
  RowEngine& operator=(const RowEngine&) = delete;

  /// `board` has the plan's size and cells, and if those are bits, its rows are whole words. Throws
  /// only what `progress` throws, and then leaves the board at a whole generation.
  void run(BitRows board, Progress& progress);

 private:
  class Slab;

  const Setup& setup_;
  RowPlan plan_;
  std::size_t row_bytes_;
  std::size_t sums_bytes_;
  std::size_t halo_rows_;
  std::size_t slab_bytes_;
  Buffer heap_;
  alignas(cache_line) std::uint8_t local_[4096];  // In place of the heap, for a quick call.
};

}  // namespace simdlife::detail
