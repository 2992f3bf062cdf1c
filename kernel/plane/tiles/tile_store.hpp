// Where the plane's tiles lie, in space and in memory.
//
// They are laid like bricks, so that each has six neighbours rather than eight:
//
//          |  up_left  | up_right  |
//     |   left    |   tile    |   right   |
//          | down_left |down_right |
//
// They are numbered from 1 with no gaps, in the order of their places in a few arenas of memory.
// Number 0 is an empty tile that stands for each neighbour that does not exist.
#pragma once

#include <array>
#include <bit>
#include <span>
#include <vector>

#include <simdlife/detail/buffer.hpp>
#include <simdlife/geometry.hpp>

#include "vector/compiler.hpp"
#include "vector/plane_jobs.hpp"

namespace simdlife::detail {

inline constexpr std::int64_t tile_side = 28;
inline constexpr std::int64_t tile_halo = 2;

/// A tile's top left cell. Odd rows of tiles are offset by half a tile.
Point tile_at(Point cell);

/// The top left cell of a tile's neighbour.
inline Point beside(Point corner, int side) {
  static constexpr std::array<Point, PlaneTile::sides> halves{
      {{-1, -2}, {1, -2}, {-2, 0}, {2, 0}, {-1, 2}, {1, 2}}};
  const Point step = halves[static_cast<std::size_t>(side)];
  return {corner.x + step.x * (tile_side / 2), corner.y + step.y * (tile_side / 2)};
}

inline Point beside(const PlaneTile& tile, int side) { return beside(Point{tile.x, tile.y}, side); }

/// Which of a generation's words holds row `y` of the tile's own cells.
inline std::size_t word_of_row(std::int64_t y) {
  const auto row = static_cast<std::size_t>(y + tile_halo);
  return row % 2 * 16 + row / 2 % 2 * 8 + row / 4;
}

/// Row `y` of a tile's own cells, with column x in bit x.
inline std::uint32_t tile_row(const PlaneTile& tile, unsigned phase, std::int64_t y) {
  return little_endian(tile.cells[phase][word_of_row(y)]) >> tile_halo;
}

/// Only `resize_index` and `add_arena` allocate, and if they throw, nothing has changed.
class TileStore {
 public:
  TileStore() = default;
  TileStore(const TileStore&) = delete;
  TileStore& operator=(const TileStore&) = delete;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] PlaneTile* const* by_number() const { return places_.data(); }
  [[nodiscard]] std::span<PlaneTile* const> all() const {
    return std::span(places_).subspan(size_ != 0 ? 1 : 0, size_);
  }
  [[nodiscard]] PlaneTile* find(Point corner) const;

  /// An empty tile, linked with its neighbours. Both the index and the arenas must have room.
  PlaneTile& insert(Point corner);

  /// Asks for the entries that `insert` will read. The index must not be empty.
  void prefetch(Point corner) const;

  /// Moves the last tile into the gap.
  void erase(PlaneTile& tile);

  /// Where `erase` has moved a tile, if there has been no other change to the store since.
  [[nodiscard]] PlaneTile* follow(PlaneTile* tile) const {
    while (places_[tile->number] != tile) tile = places_[tile->number];
    return tile;
  }

  /// The index has room for the numbers below this: a power of two, or 0.
  [[nodiscard]] std::size_t index_room() const { return places_.size(); }
  static constexpr std::size_t index_bytes_a_tile = sizeof(void*) + 2 * sizeof(std::uint64_t);
  static constexpr std::size_t most_index_room = std::size_t{1} << 31;
  void resize_index(std::size_t room);

  [[nodiscard]] bool arenas_full() const { return size_ == arena_room_; }
  /// As `memory()` counts them. The allocator rounds a large arena up to whole pages, and adds to
  /// each to align it; an arena has a place in a list too.
  static constexpr std::size_t bytes_a_tile = sizeof(PlaneTile) + sizeof(PlaneTile) / 32;
  static constexpr std::size_t bytes_an_arena = alignof(PlaneTile) + 3 * sizeof(Buffer);
  /// Adds at most `most_bytes` to `memory()`, but at least one tile.
  void add_arena(std::size_t most_bytes);
  void free_spare_arenas();

  [[nodiscard]] std::size_t memory() const noexcept;

 private:
  // An entry of a hash table with linear probing. With the hash at hand, only the tile that is
  // sought has to be read.
  struct Entry {
    std::uint32_t hash;
    std::uint32_t number;
  };

  [[nodiscard]] std::size_t entry_for(Point corner) const;
  void remove_entry(std::size_t gap);
  void number_places(std::size_t first);

  PlaneTile nowhere_{};
  std::vector<Buffer> arenas_;
  std::vector<PlaneTile*> places_;  // Of each number, in use or not, as far as the arenas reach.
  std::vector<Entry> entries_;      // At most half full.
  std::size_t size_ = 0;
  std::size_t arena_room_ = 0;
};

}  // namespace simdlife::detail
