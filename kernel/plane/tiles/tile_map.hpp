// The plane's tiles, and which are awake.
//
// A tile holds an even and an odd generation. If nothing within two cells of it differs from two
// generations ago, both will come round again, so it sleeps; that covers still lifes and blinkers.
// A tile that does not exist is asleep and empty.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include <simdlife/detail/buffer.hpp>
#include <simdlife/geometry.hpp>

#include "base/progress.hpp"
#include "plane/plane_rule.hpp"
#include "plane/tiles/rim.hpp"
#include "plane/tiles/tile_store.hpp"
#include "setup/setup.hpp"

namespace simdlife::detail {

class Crew;

/// Reading this many flags in a row costs about as much as following one tile's links.
inline constexpr std::size_t flags_scanned_a_tile = 128;

/// A tree that takes over meets its old squares again only if it keeps in step with its leaves.
inline constexpr std::int64_t generations_in_step = 16;

class TileMap {
 public:
  TileMap() = default;
  TileMap(const TileMap& other);
  TileMap& operator=(const TileMap&) = delete;

  [[nodiscard]] const PlaneTile* find(Point corner) const { return tiles_.find(corner); }
  [[nodiscard]] std::size_t size() const { return tiles_.size(); }
  /// Then any number of generations takes no work.
  [[nodiscard]] bool asleep() const { return awake_count_ == 0; }
  [[nodiscard]] unsigned phase() const { return phase_; }
  [[nodiscard]] std::uint32_t row(const PlaneTile& tile, std::int64_t y) const {
    return tile_row(tile, phase_, y);
  }

  /// In no set order, but the newest tend to come first, and they tend to lie furthest out.
  template <class Visit>
  void for_each(Visit visit) const {
    const auto all = tiles_.all();
    for (std::size_t i = all.size(); i-- > 0;) visit(std::as_const(*all[i]));
  }

  /// Bounds that hold all the live cells, or none.
  void confine(const std::optional<Rim>& rim);
  [[nodiscard]] const std::optional<Rim>& rim() const { return rim_; }

  /// Replaces the cells that `mask` names in one row of a tile.
  void write(Point corner, std::int64_t y, std::uint32_t mask, std::uint32_t cells);

  /// Empties a tile in both generations. Before the next run, so must all be that are near it.
  void clear(const PlaneTile& which);

  /// Runs until `progress` ends, or for up to 16 generations after it has made `most_visits` to
  /// tiles, adding to `generation` as it goes. Returns the visits made.
  std::uint64_t evolve(const Setup& setup, std::size_t memory_limit, Progress& progress,
                       std::int64_t& generation, std::uint64_t most_visits = UINT64_MAX);

  [[nodiscard]] std::size_t memory() const noexcept;

 private:
  void note_idle(PlaneTile& tile) {
    if (!std::exchange(tile.idle, true)) idle_[idle_count_++] = &tile;
  }

  // tile_map.cpp
  PlaneTile& create(Point corner);
  void make_room(std::size_t more_bytes) const;
  void note_change(PlaneTile& tile, PlaneTile::Change change);
  void change_rule(const Rule& rule, std::int64_t generation);
  void wake_cell(Point cell);
  [[nodiscard]] bool needs_care(Point corner) const;
  void resize_lists(std::size_t room);
  void free_empty_tiles();

  // stepping.cpp
  void wake(const Setup& setup, Crew& crew);
  void flag_tiles(Crew& crew);
  std::size_t queue_by_scanning();
  std::size_t queue_by_links();
  void check_range(const Setup& setup, std::size_t queued);
  void visit(const Setup& setup, Crew& crew, bool twice, std::int64_t generation);

  TileStore tiles_;
  unsigned phase_ = 0;  // Which of a tile's two generations is now.
  PlaneRule rule_;

  // Each list has room for every tile and one more, so adding to it cannot fail.
  std::vector<PlaneTile*> awake_;    // Those last visited, or edited since.
  std::vector<PlaneTile*> queue_;    // The next such list, while it is made.
  std::vector<PlaneTile*> idle_;     // Tiles that had a visit without change, and may be empty.
  std::vector<std::uint8_t> flags_;  // By number: 1 for a tile to wake. All 0 between rounds.
  std::size_t awake_count_ = 0;
  std::size_t idle_count_ = 0;
  std::uint64_t round_ = 0;
  Buffer windows_;

  bool edited_ = false;
  std::optional<Rim> rim_;
  bool new_rim_ = false;
  std::vector<Rim::Visit> rim_visits_;  // Of this round.
  std::size_t rim_tiles_ = 0;           // Those near the rim, or the end of the coordinates.
  std::size_t memory_limit_ = SIZE_MAX;
  PlaneTile* last_written_ = nullptr;
};

/// Is the tile so far out that it, or a neighbour, may reach past the coordinates?
bool is_far_out(Point corner);

}  // namespace simdlife::detail
