// One generation, in place.
//
// Only a cell's bit of value 1 is read as its state, so 0/255 masks work; but under a rule of
// more than two states a byte is the whole state, and one that is no state is refused. An empty
// board is a no-op. Every function throws std::invalid_argument, before it writes a cell, for a
// back end that cannot run here or a negative number of threads. Calls on different boards are safe
// from any threads.
#pragma once

#include <vector>

#include <simdlife/board.hpp>
#include <simdlife/options.hpp>

namespace simdlife {

/// Advances the board one generation, in one sweep, and leaves each cell 0 or 1.
/// On one thread it allocates nothing, and its extra memory is the same for every board.
/// A rule that is not classic, or a twisted edge, takes a few rows for each unit of range instead.
/// Only `step` and `reference::step` run those.
void step(BoardView board, const Options& options = {});

/// The first half of `step`: keeps each cell's bit of value 1, writes its next state into the bit
/// of value 2, and clears the rest. So 1 is dying, 2 is being born and 3 survives.
void mark(BoardView board, const Options& options = {});

/// The second half of `step`: each cell becomes its bit of value 2, as 0 or 1. One thread.
void shift(BoardView board, const Options& options = {});

/// `step` for nested vectors, with no copy, on the calling thread.
/// Also throws std::invalid_argument for ragged rows, or a value other than 0 or 1.
void game_of_life(std::vector<std::vector<int>>& board, const Options& options = {});

/// Plain loops to compare with. Of the options they read only the rule and the edge.
namespace reference {

/// Two passes, one cell at a time.
void step(BoardView board, const Options& options = {});

/// Applies the rule only to live cells and their neighbours, which it keeps in a work list.
/// Throws std::invalid_argument for a B0 rule.
void frontier_step(BoardView board, const Options& options = {});

}  // namespace reference
}  // namespace simdlife
