#include "plane/tiles/tile_store.hpp"

#include <algorithm>
#include <new>

#include "base/arithmetic.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

// From this size on a Buffer asks for huge pages, which saves nearly all of its page faults.
constexpr std::size_t huge_arena = std::size_t{4} << 20;

std::int64_t floor_to(std::int64_t value, std::int64_t unit) {
  const std::int64_t rest = value % unit;
  return value - (rest < 0 ? rest + unit : rest);
}

std::uint32_t hash_of(Point corner) {
  return static_cast<std::uint32_t>(
      mix_bits(static_cast<std::uint64_t>(corner.x) * 0x9e3779b97f4a7c15 +
               static_cast<std::uint64_t>(corner.y)));
}

void tell_neighbours(PlaneTile* const* by_number, const PlaneTile& tile, std::uint32_t number) {
  for (int side = 0; side < PlaneTile::sides; ++side)
    by_number[tile.near[side]]->near[PlaneTile::sides - 1 - side] = number;
}

}  // namespace

Point tile_at(Point cell) {
  const std::int64_t y = floor_to(cell.y, tile_side);
  const std::int64_t offset = y / tile_side % 2 != 0 ? tile_side / 2 : 0;
  return {floor_to(cell.x - offset, tile_side) + offset, y};
}

// The tile's entry, or the empty one that it would get.
std::size_t TileStore::entry_for(Point corner) const {
  const std::uint32_t hash = hash_of(corner);
  const std::size_t mask = entries_.size() - 1;
  for (std::size_t at = hash & mask;; at = (at + 1) & mask) {
    const Entry entry = entries_[at];
    if (entry.number == 0) return at;
    if (entry.hash != hash) continue;
    const PlaneTile& tile = *places_[entry.number];
    if (tile.x == corner.x && tile.y == corner.y) return at;
  }
}

// Each later entry whose search would stop at the gap moves into it.
void TileStore::remove_entry(std::size_t gap) {
  const std::size_t mask = entries_.size() - 1;
  for (std::size_t at = (gap + 1) & mask; entries_[at].number != 0; at = (at + 1) & mask) {
    if (((at - entries_[at].hash) & mask) < ((at - gap) & mask)) continue;
    entries_[gap] = entries_[at];
    gap = at;
  }
  entries_[gap] = {};
}

PlaneTile* TileStore::find(Point corner) const {
  if (size_ == 0) return nullptr;
  const std::uint32_t number = entries_[entry_for(corner)].number;
  return number != 0 ? places_[number] : nullptr;
}

PlaneTile& TileStore::insert(Point corner) {
  PlaneTile& tile = *new (places_[++size_]) PlaneTile{};
  tile.number = static_cast<std::uint32_t>(size_);
  tile.x = corner.x;
  tile.y = corner.y;
  entries_[entry_for(corner)] = {hash_of(corner), tile.number};
  for (int side = 0; side < PlaneTile::sides; ++side)
    tile.near[side] = entries_[entry_for(beside(tile, side))].number;
  tell_neighbours(by_number(), tile, tile.number);
  return tile;
}

void TileStore::prefetch(Point corner) const {
  const std::size_t mask = entries_.size() - 1;
  prefetch_line(&entries_[hash_of(corner) & mask]);
  for (int side = 0; side < PlaneTile::sides; ++side)
    prefetch_line(&entries_[hash_of(beside(corner, side)) & mask]);
}

void TileStore::erase(PlaneTile& tile) {
  tell_neighbours(by_number(), tile, 0);
  remove_entry(entry_for({tile.x, tile.y}));
  PlaneTile& last = *places_[size_--];
  if (&last == &tile) return;
  entries_[entry_for({last.x, last.y})].number = tile.number;
  last.number = tile.number;  // For `follow` too.
  tile = last;
  tell_neighbours(by_number(), tile, tile.number);
}

// Fills `places_` from this number on.
void TileStore::number_places(std::size_t first) {
  std::size_t end = arena_room_ + 1;
  for (auto arena = arenas_.rbegin(); end > first; ++arena) {
    const std::size_t count = arena->cols() / sizeof(PlaneTile);
    end -= count;
    for (std::size_t i = 0; i < count && end + i < places_.size(); ++i)
      places_[end + i] = reinterpret_cast<PlaneTile*>(arena->data()) + i;
  }
}

void TileStore::resize_index(std::size_t room) {
  std::vector<PlaneTile*> places(room, &nowhere_);
  std::vector<Entry> entries(2 * room);
  const std::size_t mask = entries.size() - 1;
  for (const Entry entry : entries_) {
    if (entry.number == 0) continue;
    std::size_t at = entry.hash & mask;
    while (entries[at].number != 0) at = (at + 1) & mask;
    entries[at] = entry;
  }
  entries_.swap(entries);
  places_.swap(places);
  number_places(1);
}

// Each adds about an eighth, so that little lies unused.
void TileStore::add_arena(std::size_t most_bytes) {
  const std::size_t held = arena_room_ * sizeof(PlaneTile);
  const std::size_t wanted = held < huge_arena ? held / 8 : round_up(held / 8, huge_arena);
  const std::size_t most_tiles = (most_bytes - std::min(most_bytes, bytes_an_arena)) / bytes_a_tile;
  const std::size_t bytes =
      std::max(std::min(wanted, most_tiles * sizeof(PlaneTile)), sizeof(PlaneTile));
  arenas_.emplace_back(1, bytes);
  const std::size_t first = arena_room_ + 1;
  arena_room_ += bytes / sizeof(PlaneTile);
  number_places(first);
}

// Some room stays, for a pattern that shrinks and grows in turn.
void TileStore::free_spare_arenas() {
  while (!arenas_.empty()) {
    const std::size_t rest = arena_room_ - arenas_.back().cols() / sizeof(PlaneTile);
    if (rest < size_ + size_ / 4 + 12) return;
    arenas_.pop_back();
    arena_room_ = rest;
  }
}

std::size_t TileStore::memory() const noexcept {
  return arena_room_ * bytes_a_tile + arenas_.size() * bytes_an_arena +
         index_room() * index_bytes_a_tile;
}

}  // namespace simdlife::detail
