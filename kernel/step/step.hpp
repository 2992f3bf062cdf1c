// One generation, with options that are already checked.
#pragma once

#include <simdlife/board.hpp>

#include "choice/costs.hpp"

namespace simdlife::detail {

/// By `decks` if that is the method and the board fills one, and otherwise by `bands`.
void step(BoardView board, const Setup& setup, std::int64_t generations, Method method);

inline void step(BoardView board, const Setup& setup, std::int64_t generations = 1) {
  step(board, setup, generations, method_for_steps(setup, board));
}

/// One generation of many small boards, eight to a deck of the narrow kernel.
void step_by_eights(BatchView batch, const Setup& setup);

/// For boards that `eights` can run: `frames` is eight trajectories, of which each has its first
/// frame.
void fill_eight_trajectories(BatchView frames, const Setup& setup);

void mark(BoardView board, const Setup& setup);
void shift(BoardView board, const Setup& setup);

}  // namespace simdlife::detail
