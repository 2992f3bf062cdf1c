// Collects the cells of a text grid, whose size is known only at its end, at one bit each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// Throws std::invalid_argument for ragged rows, and for a grid beyond options.memory_limit or
// options.size.
class GridBuilder {
 public:
  explicit GridBuilder(const ReadOptions& options) : options_(options) {}

  void add_cell(bool alive);
  void end_row();

  // Of the rows that have ended.
  [[nodiscard]] Size size() const { return size_; }

  // A board with dead edges and its top left cell at (0, 0).
  [[nodiscard]] Pattern finish() const;

 private:
  ReadOptions options_;
  std::vector<bool> cells_;
  Size size_;
  std::int64_t cells_in_row_ = 0;
};

}  // namespace simdlife::io::detail
