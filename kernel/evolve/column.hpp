// A board of one column uses one bit of each packed word, so its history is that of its transpose.
#pragma once

#include <cstdint>
#include <vector>

#include <simdlife/board.hpp>
#include <simdlife/options.hpp>

#include "base/edges.hpp"

namespace simdlife::detail {

/// Is it better to run the transpose, and right?
inline bool is_column(std::size_t rows, std::size_t cols, const Edges& edges) {
  return cols == 1 && rows > 1 && corners_agree(edges);
}

/// The options and the rule for the board's transpose.
Options transposed_options(Options options);
Rule transposed(const Rule& rule);

/// Boards of one column and `length` cells, one under another, as a row for each. If there are gaps
/// between the cells, this is a view of a `copy`.
ConstBoardView columns_as_rows(ConstBoardView columns, std::size_t length,
                               std::vector<std::uint8_t>& copy);

}  // namespace simdlife::detail
