// One generation, with options that are already checked.
#pragma once

#include <vector>

#include <simdlife/board.hpp>

#include "core/setup.hpp"

namespace simdlife::detail {

/// By `bands` or `decks`, or else by the cheaper of them.
void step(BoardView board, const Setup& setup, std::int64_t generations = 1,
          Method method = Method::automatic);

/// One generation of many small boards, eight to a deck of the narrow kernel.
void step_by_eights(BatchView batch, const Setup& setup);

/// For boards that `eights` can run: `frames` is eight trajectories, of which each has its first
/// frame.
void fill_eight_trajectories(BatchView frames, const Setup& setup);

void mark(BoardView board, const Setup& setup);
void shift(BoardView board, const Setup& setup);
void game_of_life(std::vector<std::vector<int>>& board, const Setup& setup);

}  // namespace simdlife::detail
