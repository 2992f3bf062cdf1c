// Boards that do not fit in memory, and are reached through someone else's interface.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>

#include <simdlife/options.hpp>

namespace simdlife {

/// Derive from this, give it the size, and implement `read` and `write`.
///
/// Both are called on the thread that called `evolve`, for blocks of whole rows, from top to
/// bottom. A pass reads and writes each row once, except that on a torus it begins by reading the
/// last few.
class RowStore {
 public:
  enum class Layout {
    bytes,  ///< A byte a cell. The bit of value 1 is read, and 0 or 1 is written.
    bits,   ///< Column c is bit c % 8 of byte c / 8. Spare bits are ignored, and written as 0.
  };

  RowStore(std::size_t rows, std::size_t cols, Layout layout = Layout::bytes) noexcept
      : rows_(rows), cols_(cols), layout_(layout) {}
  virtual ~RowStore() = default;

  [[nodiscard]] std::size_t rows() const noexcept { return rows_; }
  [[nodiscard]] std::size_t cols() const noexcept { return cols_; }
  [[nodiscard]] Layout layout() const noexcept { return layout_; }
  [[nodiscard]] std::size_t row_bytes() const noexcept {
    return layout_ == Layout::bytes ? cols_ : cols_ / 8 + (cols_ % 8 != 0 ? 1 : 0);
  }

  /// `data` is `data.size() / row_bytes()` rows, with no gaps. Either function may throw.
  virtual void read(std::size_t first_row, std::span<std::uint8_t> data) = 0;
  virtual void write(std::size_t first_row, std::span<const std::uint8_t> data) = 0;

 private:
  std::size_t rows_;
  std::size_t cols_;
  Layout layout_;
};

/// A pass failed. std::rethrow_if_nested gives the cause, and `what()` says it all in words.
class RowStoreError : public std::runtime_error {
 public:
  /// What the destination holds. Generations count from the start of the call.
  struct State {
    std::int64_t old_generation = 0;
    std::int64_t new_generation = 0;
    std::size_t new_rows = 0;       ///< So many at the top are at the new generation.
    std::size_t doubtful_rows = 0;  ///< So many after those were being written. The rest were not.
  };

  RowStoreError(const std::string& message, State state) : runtime_error(message), state_(state) {}

  [[nodiscard]] const State& state() const noexcept { return state_; }

 private:
  State state_;
};

/// Evolves a store in place, within `options.memory_limit` (by default half of what the process may
/// have). A pass takes as many generations as that allows. Returns the generations completed:
/// `options.on_progress` is called after each block, and false stops the run when the pass ends.
///
/// Throws std::invalid_argument, before any read, for a negative count or for a limit too small for
/// the width, naming the least that would do. Whatever is thrown during a pass becomes a
/// RowStoreError. A pass in place that failed cannot be resumed.
std::int64_t evolve(RowStore& store, std::int64_t generations, const Options& options = {});

/// The safe way: the source is never written. Passes after the first run in place in the
/// destination, which must have the source's size. With 0 generations this copies.
std::int64_t evolve(RowStore& source, RowStore& destination, std::int64_t generations,
                    const Options& options = {});

}  // namespace simdlife
