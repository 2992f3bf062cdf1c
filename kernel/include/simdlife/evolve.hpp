// Many generations of a board, in place.
//
// The cells are exactly those that as many calls of `step` give; 0 generations touch nothing.
// Every function throws before it writes a cell: std::invalid_argument for a negative count or
// options that cannot run, and std::bad_alloc if it cannot get its memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <simdlife/board.hpp>
#include <simdlife/options.hpp>
#include <simdlife/packed_board.hpp>

namespace simdlife {

/// Returns the generations completed: all, unless `options.on_progress` stopped the run.
///
/// No copy of the board is made. Extra memory stays under 8 MiB, plus 1/32 of the board's own
/// bytes, plus 48 packed rows a thread. While it runs a byte board may be packed into its own rows,
/// so `on_progress` must not look at it. If that throws, the board is left at a whole generation.
std::int64_t evolve(BoardView board, std::int64_t generations, const Options& options = {});
std::int64_t evolve(PackedBoard& board, std::int64_t generations, const Options& options = {});

/// Boards of one size that lie one after another with no gaps, as in an (N, H, W) array.
class BatchView {
 public:
  /// Throws std::invalid_argument for a short buffer or a size that overflows.
  BatchView(std::span<std::uint8_t> cells, std::size_t count, std::size_t rows, std::size_t cols);

  [[nodiscard]] std::size_t count() const noexcept { return count_; }
  [[nodiscard]] std::size_t rows() const noexcept { return rows_; }
  [[nodiscard]] std::size_t cols() const noexcept { return cols_; }
  [[nodiscard]] std::uint8_t* data() const noexcept { return cells_; }

  /// One of the boards. Unchecked, like std::span's operator[].
  [[nodiscard]] BoardView operator[](std::size_t index) const {
    return {{cells_ + index * rows_ * cols_, rows_ * cols_}, rows_, cols_};
  }

 private:
  std::uint8_t* cells_;
  std::size_t count_;
  std::size_t rows_;
  std::size_t cols_;
};

/// Advances every board by one count, or each by its own; there must then be one for each board.
///
/// `on_progress` is called between stretches of whole generations, with the fraction of the longest
/// count. If it returns false or throws, each board is at that generation, or at its own count.
void evolve_batch(BatchView batch, std::int64_t generations, const Options& options = {});
void evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                  const Options& options = {});

}  // namespace simdlife
