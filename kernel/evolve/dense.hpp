// Every cell of a board in every generation, by whichever method is quickest.
#pragma once

#include <simdlife/packed_board.hpp>

#include "base/progress.hpp"
#include "choice/costs.hpp"

namespace simdlife::detail {

/// Runs a BoardView or a PackedBoard that is not empty, until `progress` ends.
template <class AnyBoard>
void evolve_densely(AnyBoard& board, const Setup& setup, const Load& load, Progress& progress);

}  // namespace simdlife::detail
