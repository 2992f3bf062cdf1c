// A plane's cells, in one storage or the other.
#pragma once

#include <memory>

#include "plane/tiles/tile_cells.hpp"
#include "plane/tree/tree.hpp"

namespace simdlife::detail {

/// What `Algorithm::automatic` has learnt of a pattern. Work is as in an Effort.
struct Ledger {
  double on_tiles = 0;   ///< All the work done there.
  double tile_rate = 0;  ///< The latest work a generation there, or 0 if none is known.
  double leaves = 0;     ///< The size of the pattern at that time.
  double stake = 0;      ///< How far the tree may fall behind that rate, or last did.
  double on_tree = 0;    ///< The work done since the cells moved there.
  double behind = 0;     ///< How much less tiles would have taken.
};

struct PlaneCells {
  static std::unique_ptr<PlaneCells>& of(Plane& plane) { return plane.cells_; }
  static const PlaneCells* of(const Plane& plane) { return plane.cells_.get(); }
  static std::int64_t& generation_of(Plane& plane) { return plane.generation_; }

  template <class Visit>
  decltype(auto) with(Visit visit) const {
    return tree ? visit(std::as_const(*tree)) : visit(std::as_const(*tiles));
  }
  template <class Visit>
  void edit(Visit visit) {
    tree ? visit(*tree) : visit(*tiles);
  }

  /// For a while there are two copies, and the limit holds for the new one. If they throw, nothing
  /// has changed.
  void move_to_tree(std::size_t limit);
  void move_to_tiles(std::size_t limit);

  /// Runs until `progress` ends, on whichever is quicker.
  void evolve_automatically(const Setup& setup, std::size_t limit, Progress& progress,
                            std::int64_t& generation);

  // Just one is not null.
  std::unique_ptr<TileMap> tiles;
  std::unique_ptr<Tree> tree;

  Algorithm last = Algorithm::tiles;
  Ledger ledger{};
};

std::unique_ptr<Tree> tree_of(const TileMap& tiles, std::size_t limit = SIZE_MAX);

}  // namespace simdlife::detail
