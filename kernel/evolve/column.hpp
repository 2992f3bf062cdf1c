// A board of one column uses one bit of each packed word, so it runs as its transpose: one row.
#pragma once

#include <cstdint>
#include <vector>

#include <simdlife/evolve.hpp>

namespace simdlife::detail {

/// The rule for the board's transpose.
Rule transposed(const Rule& rule);

/// Boards of one column and `length` cells, one under another, as a row for each. If there are gaps
/// between the cells, this is a view of a `copy`.
ConstBoardView columns_as_rows(ConstBoardView columns, std::size_t length,
                               std::vector<std::uint8_t>& copy);

/// Is the board a column that `evolve_column` runs more quickly than the methods do?
bool is_slow_column(ConstBoardView board, std::int64_t generations, const Options& options);
bool is_slow_column(const PackedBoard& board, std::int64_t generations, const Options& options);

/// `evolve`, for such a board.
std::int64_t evolve_column(BoardView board, std::int64_t generations, const Options& options);
std::int64_t evolve_column(PackedBoard& board, std::int64_t generations, const Options& options);

}  // namespace simdlife::detail
