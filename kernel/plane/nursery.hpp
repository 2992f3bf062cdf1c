// Young soups, far apart on one plane. A soup alone has some nine tiles awake, and a round of so
// few spends much of its time starting and ending. Half of those tiles hold gliders that have
// escaped, so such gliders are taken off the plane and only remembered.
#pragma once

#include <vector>

#include "plane/tiles/tile_cells.hpp"

namespace simdlife::detail {

class Nursery {
 public:
  /// A soup's age is a multiple of this, and so are the commonest periods.
  static constexpr std::int64_t between_looks = 48;

  struct Soup {
    std::uint64_t seed = 0;
    std::int64_t age = 0;
    std::uint64_t cells = 0;
    int steady_looks = 0;  ///< For how many it has had as many cells.
    int surveys = 0;       ///< The caller's to count.
  };

  /// The options have a memory limit.
  explicit Nursery(const Options& options);

  /// If not, nothing may be planted.
  [[nodiscard]] bool takes_the_rule() const;

  [[nodiscard]] bool empty() const { return planted_ == 0; }
  [[nodiscard]] bool full() const { return planted_ == beds_.size(); }

  /// If it is not full.
  void plant(std::uint64_t seed, ConstBoardView cells, Point corner);

  /// Takes all to the next look. Then `leaves(soup)` says of each whether it is to leave, which it
  /// must within a million generations.
  void grow(const std::function<bool(Soup&)>& leaves);

  /// Within that call: the soup's cells, as if it lay alone.
  std::span<const Run> runs();
  [[nodiscard]] std::size_t gliders_taken_off() const { return looked_at_->escaped.size(); }

 private:
  struct Glider {
    Point corner;  // Of its 3 x 3 cells, if it had always flown.
    Point heading;
    std::array<std::uint32_t, 3> rows;
  };

  struct Place {
    const PlaneTile* tile;
    std::uint32_t cells;
  };

  struct Bed {
    std::optional<Soup> soup;
    std::int64_t y = 0;
    std::vector<Place> places;  // At the last look.
    std::vector<Glider> escaped;
  };

  void take_if_escaped(Bed& bed, Place& place);

  Setup setup_;
  std::size_t limit_;
  std::vector<Bed> beds_;
  std::size_t planted_ = 0;
  const Bed* looked_at_ = nullptr;
  TileMap tiles_;
  std::int64_t generation_ = 0;
  std::vector<Run> runs_;
};

}  // namespace simdlife::detail
