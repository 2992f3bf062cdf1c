// A board of one column uses one bit of each packed word, so its history is that of its transpose.
#pragma once

#include <cstdint>
#include <vector>

#include <simdlife/board.hpp>
#include <simdlife/rule.hpp>

namespace simdlife::detail {

/// The rule for the board's transpose.
Rule transposed(const Rule& rule);

/// Boards of one column and `length` cells, one under another, as a row for each. If there are gaps
/// between the cells, this is a view of a `copy`.
ConstBoardView columns_as_rows(ConstBoardView columns, std::size_t length,
                               std::vector<std::uint8_t>& copy);

}  // namespace simdlife::detail
