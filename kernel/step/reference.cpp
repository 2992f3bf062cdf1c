// The public face of the plain loops.
#include <optional>

#include <simdlife/step.hpp>

#include "scalar.hpp"

namespace simdlife {
namespace {

scalar::Grid grid_of(BoardView board) {
  return {board.data(), board.empty() ? 0 : board.rows(), board.cols(), board.stride()};
}

scalar::Laws laws_of(const Options& options) {
  const Rule& rule = options.rule;
  return {rule.birth(), rule.survival(), options.edge == Edge::wrap,
          rule.is_life_like() ? std::nullopt : std::optional(rule.table())};
}

}  // namespace

void reference::step(BoardView board, const Options& options) {
  scalar::step(grid_of(board), laws_of(options));
}

void reference::frontier_step(BoardView board, const Options& options) {
  scalar::frontier_step(grid_of(board), laws_of(options));
}

}  // namespace simdlife
