#pragma once

#include <cstdint>
#include <vector>

#include <simdlife/board.hpp>

#include "base/edges.hpp"

namespace simdlife::detail {

/// The cells round a slab of rows, kept as they were while the board is rewritten in place.
class Surround {
 public:
  /// For `depth` rows above and below the slab, and `margin` cells at each end of a row.
  Surround(const Surface& surface, std::int64_t begin, std::int64_t end, std::int64_t depth,
           std::int64_t margin);

  void save(ConstBoardView board);

  /// A row with its margins, which is good until the next call. If it is one of the slab's own, it
  /// must not have been rewritten yet. With a margin, a vector may be read past its end.
  [[nodiscard]] const std::uint8_t* row(ConstBoardView board, std::int64_t y);

  [[nodiscard]] std::int64_t begin() const { return begin_; }
  [[nodiscard]] std::int64_t end() const { return end_; }

 private:
  [[nodiscard]] std::uint8_t* saved(std::int64_t y) const;

  Surface surface_;
  std::int64_t begin_;
  std::int64_t end_;
  std::int64_t depth_;
  std::int64_t margin_;
  Buffer rows_;                      // Those above, one of the slab's, and those below.
  std::vector<std::uint8_t> sides_;  // The margins of the slab's rows, across a twist.
};

}  // namespace simdlife::detail
