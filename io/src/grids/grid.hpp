// What the grid formats share.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <simdlife/io.hpp>

#include "cells/blocks.hpp"
#include "cells/states.hpp"
#include "streams/sink.hpp"

namespace simdlife::io::detail {

// A board with dead edges and its top left cell at (0, 0), centred in options.size if there is one.
// Throws std::invalid_argument if it does not fit that.
Pattern grid_pattern(PackedBoard board, const ReadOptions& options);

// Codec::write, from a grid format's Codec::write_blocks.
template <auto write_blocks>
void write_as_blocks(const Pattern& pattern, Sink& sink) {
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    return write_blocks(pattern, one_block(*board), sink);
  }
  write_blocks(pattern, one_block(to_board(pattern)), sink);
}

inline constexpr std::size_t longest_cell = 64;  // in bytes of text

// A number as spreadsheets and programs write one: 0, 255, 1.0, 1,0, "1", 1e0, TRUE or NaN.
std::optional<double> cell_number(std::string_view text);

// Writes a row as numbers with commas between.
void put_digits(const PackedBoard& board, std::size_t row, StateCursor& states, Sink& sink);

}  // namespace simdlife::io::detail
