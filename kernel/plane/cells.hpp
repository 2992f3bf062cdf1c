// A plane's cells, in one storage or the other.
#pragma once

#include <algorithm>
#include <memory>

#include "plane/tiles/tile_cells.hpp"
#include "plane/tree/tree.hpp"

namespace simdlife::detail {

/// A visit takes a tile two generations on, unless there is just one to go.
inline double work_of_visits(double visits, double generations) {
  return generations == 1 ? 0.75 * visits : visits;
}

/// A run's totals, beside what tiles alone would have done. Work is as in an Effort.
struct Books {
  double done = 0;  ///< The work of the better storage at each stretch.
  double lead = 0;  ///< The work that the tree has saved, or below 0 has lost.
  double generations = 0;

  [[nodiscard]] Books with(Effort in_tree, double tile_rate) const {
    const double on_tiles = tile_rate * in_tree.generations;
    return {done + std::min(on_tiles, in_tree.work), lead + on_tiles - in_tree.work,
            generations + in_tree.generations};
  }
};

/// What `Algorithm::automatic` has learnt of a pattern.
struct Ledger {
  Books books;
  Effort open;             ///< The tree's, since `tile_rate` was taken. It is not in the books yet.
  double tile_rate = 0.6;  ///< The work of a generation there; at first, that of a leaf awake.
  double places = 1;       ///< The tiles or leaves that the rate is for.
  double first_jump = 0;   ///< The least work for which the tree's last turn could get anywhere.
  double unprobed = 0;     ///< The tree's work since a copy last ran on tiles.
  double generations_in_tree = 0;
  enum class Kind { unknown, chaos, regular } kind = Kind::unknown;
  double population = 0;   ///< When tiles last counted it.
  Effort spell;            ///< On tiles, since their rate was last compared with the one before.
  double spell_rate = 0;   ///< That of the spell before.
  int steady_spells = 0;   ///< For how many in a row it has stayed the same.
  double steady_work = 0;  ///< What tiles have done since their rate became steady.
  double new_tiles = 0;    ///< Gained after the first call, in calls that are not short.

  // Values of `PlaneCells::work`.
  double next_review = 0;
  double held_until = 0;  ///< So long the cells stay in the tree, as they could not go back.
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

  /// For a while there are two copies, and the limit holds for the new one. If they throw, the
  /// cells have not changed. A tree that the cells leave is kept as `resting`.
  void move_to_tree(std::size_t limit);
  void move_to_tiles(std::size_t limit);

  /// Drops the resting tree if tiles may soon need its memory.
  void limit_resting(std::size_t limit);

  /// Runs until `progress` ends, on whichever is quicker.
  void evolve_automatically(const Setup& setup, std::size_t limit, Progress& progress,
                            std::int64_t& generation);

  // Just one is not null.
  std::unique_ptr<TileMap> tiles;
  std::unique_ptr<Tree> tree;

  Algorithm last = Algorithm::tiles;
  Ledger ledger{};
  std::unique_ptr<Tree> resting{};  ///< Beside tiles, the futures for the tree's next turn.
  double work = 0;                  ///< All that runs have done, by any algorithm.
};

/// It has the futures of `old`.
std::unique_ptr<Tree> tree_of(const TileMap& tiles, std::size_t limit = SIZE_MAX,
                              std::unique_ptr<Tree> old = nullptr);
std::unique_ptr<TileMap> tiles_of(const Tree& tree, std::size_t limit);

}  // namespace simdlife::detail
