// What the grid formats share.
#pragma once

#include <string_view>

#include <simdlife/io.hpp>

#include "sink.hpp"

namespace simdlife::io::detail {

// A board with dead edges and its top left cell at (0, 0), centred in options.size if there is one.
// Throws std::invalid_argument if it does not fit that.
Pattern grid_pattern(PackedBoard board, const ReadOptions& options);

// Calls `use` with the pattern's board, which is made if the pattern is runs.
template <class Use>
void with_board(const Pattern& pattern, Use use) {
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) return use(*board);
  use(to_board(pattern));
}

// Writes a row as 0 and 1 with commas between.
void put_digits(const PackedBoard& board, std::size_t row, Sink& sink);

}  // namespace simdlife::io::detail
