#pragma once

#include <simdlife/board.hpp>

#include "plane/cells.hpp"

namespace simdlife::detail {

/// Writes every cell of a view that is not empty, as 0 or 1.
void copy_window(const PlaneCells& plane, BoardView cells, Point top_left);

}  // namespace simdlife::detail
