// The public face of the plain loops.
#include <optional>

#include <simdlife/step.hpp>

#include "base/edges.hpp"
#include "scalar.hpp"
#include "states/stepper.hpp"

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
          rule.is_life_like() || detail::Reach::is_one(rule) ? std::nullopt
                                                             : std::optional(rule.table())};
}

std::vector<bool> flags_of(const detail::Reach& reach, std::size_t alive) {
  std::vector<bool> flags(reach.cells());
  for (const auto [first, last] : reach.lives[alive]) {
    for (std::size_t count = first; count <= last; ++count) flags[count] = true;
  }
  return flags;
}

}  // namespace

void reference::step(BoardView board, const Options& options) {
  const Rule& rule = options.rule;
  const scalar::Laws laws = laws_of(board, options);
  if (rule.is_classic()) return scalar::step(grid_of(board), laws);
  detail::check_states(board, rule, detail::Setup(Options{.backend = Backend::scalar}));
  detail::check_range(options);
  const std::optional<detail::Reach> reach = detail::Reach::of(rule);
  if (!reach)
    return scalar::generations_step(grid_of(board), laws.edges, rule.table(), rule.states());
  scalar::larger_than_life_step(grid_of(board), laws.edges,
                                {reach->range, static_cast<scalar::Shape>(reach->shape),
                                 flags_of(*reach, 0), flags_of(*reach, 1)},
                                rule.states());
}

void reference::frontier_step(BoardView board, const Options& options) {
  static_cast<void>(detail::Setup(Options{.rule = options.rule, .backend = Backend::scalar}));
  scalar::frontier_step(grid_of(board), laws_of(board, options));
}

}  // namespace simdlife
