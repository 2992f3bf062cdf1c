// One generation, with options that are already checked.
#pragma once

#include <vector>

#include <simdlife/board.hpp>

#include "core/setup.hpp"

namespace simdlife::detail {

void step(BoardView board, const Setup& setup);
void mark(BoardView board, const Setup& setup);
void shift(BoardView board, const Setup& setup);
void game_of_life(std::vector<std::vector<int>>& board, const Setup& setup);

/// The threads that one pass over the board uses.
std::size_t step_threads(ConstBoardView board, const Setup& setup);

}  // namespace simdlife::detail
