// A plane's cells, in one storage or the other.
#pragma once

#include <memory>

#include "plane/tiles/tile_cells.hpp"
#include "plane/tree/tree.hpp"

namespace simdlife::detail {

/// What `Algorithm::automatic` has learnt of a pattern. Work is as in an Effort.
struct Ledger {
  double on_tiles = 0;           ///< All the work done there.
  double on_tiles_at_trial = 0;  ///< The same when the last trial began.
  double tile_rate = 0;          ///< The latest work a generation there.
  std::int64_t rated_at = 0;     ///< The generation at which that was taken.
  bool cooling = false;          ///< Was it less than the one before?
  double building = 0;           ///< The work of making the last tree.
  double largest_stake = 0;      ///< Of the trials that were lost.

  /// The present stay in the tree.
  struct Trial {
    double stake = 0;   ///< How far it may fall behind tiles.
    double behind = 0;  ///< How far it has.
    double work = 0;
    double next_probe = 0;  ///< The work after which the rate is taken again.
  } trial;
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
std::unique_ptr<TileMap> tiles_of(const Tree& tree, std::size_t limit);

}  // namespace simdlife::detail
