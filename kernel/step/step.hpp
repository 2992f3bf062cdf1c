// One generation, with options that are already checked.
#pragma once

#include <vector>

#include <simdlife/board.hpp>

#include "core/setup.hpp"

namespace simdlife::detail {

void step(BoardView board, const Setup& setup, std::int64_t generations = 1);

/// One generation of many small boards, eight to a deck of the narrow kernel, if that suits them.
bool steps_by_eights(BatchView batch);
void step_by_eights(BatchView batch, const Setup& setup);

/// For boards that suit that: `frames` is eight trajectories, of which each has its first frame.
void fill_eight_trajectories(BatchView frames, const Setup& setup);

void mark(BoardView board, const Setup& setup);
void shift(BoardView board, const Setup& setup);
void game_of_life(std::vector<std::vector<int>>& board, const Setup& setup);

/// The kernels whose `narrow` steps a board of this size with no gaps, or null if bands do.
const Kernels* narrow_kernels(const Setup& setup, std::size_t rows, std::size_t cols);

}  // namespace simdlife::detail
