// The public face of the plain loops.
#include <optional>

#include <simdlife/step.hpp>

#include "base/edges.hpp"
#include "scalar.hpp"

namespace simdlife {
namespace {

scalar::Grid grid_of(BoardView board) {
  return {board.data(), board.empty() ? 0 : board.rows(), board.cols(), board.stride()};
}

scalar::Laws laws_of(BoardView board, const Options& options) {
  const Rule& rule = options.rule;
  const Edges& edges = options.edge;
  detail::check_edges(edges);
  if (!board.empty()) static_cast<void>(detail::Surface(edges, board.rows(), board.cols()));
  return {rule.birth(),
          rule.survival(),
          {static_cast<scalar::Edge>(edges.top_bottom), static_cast<scalar::Edge>(edges.left_right),
           static_cast<scalar::Join>(edges.join), edges.shift_x, edges.shift_y},
          rule.is_life_like() ? std::nullopt : std::optional(rule.table())};
}

}  // namespace

void reference::step(BoardView board, const Options& options) {
  scalar::step(grid_of(board), laws_of(board, options));
}

void reference::frontier_step(BoardView board, const Options& options) {
  scalar::frontier_step(grid_of(board), laws_of(board, options));
}

}  // namespace simdlife
