#include "step/reference.hpp"

#include <simdlife/step.hpp>

namespace simdlife::reference {

void step(BoardView board, const Options& options) {
  scalar::step(detail::grid_of(board), detail::laws_of(options));
}

void frontier_step(BoardView board, const Options& options) {
  scalar::frontier_step(detail::grid_of(board), detail::laws_of(options));
}

}  // namespace simdlife::reference
