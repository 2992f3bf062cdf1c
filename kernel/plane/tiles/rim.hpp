// Tiles on a bounded grid. Nothing is held beyond it: after a visit to a tile on the rim, what the
// kernel put out there is cleared, and the cells that have a live neighbour beyond are done again.
#pragma once

#include <array>
#include <bitset>
#include <functional>

#include <simdlife/rule.hpp>

#include "base/edges.hpp"
#include "plane/patch.hpp"
#include "plane/tiles/tile_store.hpp"

namespace simdlife::detail {

class Rim {
 public:
  /// What a tile on the rim costs, besides its visit.
  static constexpr std::uint64_t visits_a_mending = 80;

  /// A side of 0 is infinite. Under B0 the tiles hold what differs from the background, which also
  /// lies beyond a dead edge, unless that is `literal`.
  Rim(Rect area, const Edges& edges, bool literal);

  [[nodiscard]] Rect area() const { return area_; }
  [[nodiscard]] const Edges& edges() const { return surface_.edges; }
  [[nodiscard]] const Box& box() const { return box_; }

  void take_rule(const Rule& rule);

  /// Does the window of the tile at this corner reach beyond the grid?
  [[nodiscard]] bool touches(Point corner) const;

  /// `wake(cell)` for some cell of each tile where an edge may bring life by itself.
  void for_each_source(const std::function<void(Point)>& wake) const;

  /// The same for the tiles across the edges from where this one has changed.
  void for_each_across(const PlaneTile& tile, const std::function<void(Point)>& wake) const;

  /// A tile that is to be visited, and the generation that the visit will overwrite.
  struct Visit {
    PlaneTile* tile;
    std::array<std::uint32_t, 32> old;
  };

  /// Puts right a visit that took `generation`, in `phase`, one on.
  void mend(const TileStore& tiles, const Visit& visit, unsigned phase,
            std::int64_t generation) const;

 private:
  class Reader;

  template <class Each>
  void for_each_side(const Box& part, Each each) const;
  [[nodiscard]] Origin origin_of(Point cell) const;
  [[nodiscard]] Box part_of(const PlaneTile& tile) const;

  Rect area_;
  Surface surface_;
  Box box_;
  bool literal_;
  Rule rule_;
  std::bitset<512> table_;
};

}  // namespace simdlife::detail
