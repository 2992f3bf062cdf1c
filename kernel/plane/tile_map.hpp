// The plane's tiles: where they lie, and which are awake.
//
// They are laid like bricks, so that each has six neighbours rather than eight:
//
//          |  up_left  | up_right  |
//     |   left    |   tile    |   right   |
//          | down_left |down_right |
//
// A tile holds an even and an odd generation. If nothing within two cells of it differs from two
// generations ago, both will come round again, so it sleeps; that covers still lifes and blinkers.
// A tile that does not exist is asleep and empty.
#pragma once

#include <unordered_map>
#include <vector>

#include <simdlife/detail/buffer.hpp>
#include <simdlife/geometry.hpp>

#include "core/progress.hpp"
#include "core/setup.hpp"

namespace simdlife::detail {

inline constexpr std::int64_t tile_side = 28;

/// A tile's top left cell. Odd rows of tiles are offset by half a tile.
Point tile_at(Point cell);

/// Row `y` of a tile's own cells, with column x in bit x.
std::uint32_t tile_row(const PlaneTile& tile, unsigned phase, std::int64_t y);

class TileMap {
 public:
  TileMap() = default;
  TileMap(const TileMap& other);
  TileMap& operator=(const TileMap&) = delete;

  [[nodiscard]] const PlaneTile* find(Point corner) const;
  [[nodiscard]] std::uint32_t row(const PlaneTile& tile, std::int64_t y) const {
    return tile_row(tile, phase_, y);
  }

  /// In no order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (const auto& entry : tiles_) visit(entry.second);
  }

  /// Replaces the cells that `mask` names in one row of a tile.
  void write(Point corner, std::int64_t y, std::uint32_t mask, std::uint32_t cells);

  /// Runs until `progress` ends, adding to `generation` as it goes.
  void evolve(const Setup& setup, std::size_t memory_limit, Progress& progress,
              std::int64_t& generation);

  [[nodiscard]] std::size_t memory() const noexcept;

 private:
  struct Hash {
    std::size_t operator()(Point corner) const noexcept;
  };

  // tile_map.cpp
  PlaneTile& create(Point corner);
  void erase(PlaneTile& tile);
  void make_room(std::size_t more_bytes) const;
  void note_change(PlaneTile& tile, PlaneTile::Change change);
  void change_rule(RuleMasks rule);
  void resize_lists(std::size_t room);
  void free_empty_tiles();

  // stepping.cpp
  void wake(const Setup& setup);
  void fill_queue();
  void check_range(const Setup& setup);
  void visit(const Setup& setup, bool twice);

  std::unordered_map<Point, PlaneTile, Hash> tiles_;
  PlaneTile nowhere_{};  // Stands for each neighbour that does not exist.
  unsigned phase_ = 0;   // Which of a tile's two generations is now.
  RuleMasks rule_{};

  // Each list has room for every tile and one more, so adding to it cannot fail.
  std::vector<PlaneTile*> awake_;  // Those last visited, or edited since.
  std::vector<PlaneTile*> queue_;  // The next such list, while it is made.
  std::vector<PlaneTile*> idle_;   // Tiles that had a visit without change, and may be empty.
  std::size_t awake_count_ = 0;
  std::size_t queue_count_ = 0;
  std::size_t idle_count_ = 0;
  std::uint64_t round_ = 0;
  Buffer windows_;

  bool edited_ = false;
  std::size_t rim_tiles_ = 0;  // Those near the end of the coordinates.
  std::size_t memory_limit_ = SIZE_MAX;
  PlaneTile* last_written_ = nullptr;
};

/// Is the tile so far out that it, or a neighbour, may reach past the coordinates?
bool on_rim(Point corner);

/// The top left cell of a tile's neighbour.
Point beside(const PlaneTile& tile, int side);

}  // namespace simdlife::detail
