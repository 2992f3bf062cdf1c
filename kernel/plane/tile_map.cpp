#include "plane/tile_map.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>
#include <string>

#include <simdlife/plane.hpp>

#include "core/arithmetic.hpp"

namespace simdlife::detail {
namespace {

constexpr std::int64_t halo = 2;

// A tile with its node in the map, and what the allocator adds to align that.
constexpr std::size_t bytes_a_tile = sizeof(PlaneTile) + 3 * alignof(PlaneTile);

std::int64_t floor_to(std::int64_t value, std::int64_t unit) {
  const std::int64_t rest = value % unit;
  return value - (rest < 0 ? rest + unit : rest);
}

std::size_t word_of_row(std::int64_t y) {
  const auto row = static_cast<std::size_t>(y + halo);
  return row % 2 * 16 + row / 2;
}

std::uint32_t little_endian(std::uint32_t word) {
  return std::endian::native == std::endian::big ? __builtin_bswap32(word) : word;
}

bool is_empty(const PlaneTile& tile) {
  std::uint32_t any = 0;
  for (std::size_t i = 0; i < 32; ++i) any |= tile.cells[0][i] | tile.cells[1][i];
  return any == 0;
}

std::uint8_t bit_of(int side) { return static_cast<std::uint8_t>(1U << side); }

int opposite(int side) { return PlaneTile::sides - 1 - side; }

}  // namespace

Point tile_at(Point cell) {
  const std::int64_t y = floor_to(cell.y, tile_side);
  const std::int64_t offset = y / tile_side % 2 != 0 ? tile_side / 2 : 0;
  return {floor_to(cell.x - offset, tile_side) + offset, y};
}

std::uint32_t tile_row(const PlaneTile& tile, unsigned phase, std::int64_t y) {
  return little_endian(tile.cells[phase][word_of_row(y)]) >> halo;
}

bool on_rim(Point corner) {
  return std::max(std::abs(corner.x), std::abs(corner.y)) > Plane::max_coordinate - 2 * tile_side;
}

Point beside(const PlaneTile& tile, int side) {
  constexpr std::array<Point, PlaneTile::sides> halves{
      {{-1, -2}, {1, -2}, {-2, 0}, {2, 0}, {-1, 2}, {1, 2}}};
  const Point step = halves[static_cast<std::size_t>(side)];
  return {tile.x + step.x * (tile_side / 2), tile.y + step.y * (tile_side / 2)};
}

std::size_t TileMap::Hash::operator()(Point corner) const noexcept {
  return static_cast<std::size_t>(
      mix_bits(static_cast<std::uint64_t>(corner.x) * 0x9e3779b97f4a7c15 +
               static_cast<std::uint64_t>(corner.y)));
}

TileMap::TileMap(const TileMap& other)
    : phase_(other.phase_), rule_(other.rule_), edited_(other.edited_) {
  tiles_.reserve(other.tiles_.size());
  other.for_each([&](const PlaneTile& original) {
    PlaneTile& tile = create({original.x, original.y});
    std::copy_n(original.cells[0], 32, tile.cells[0]);
    std::copy_n(original.cells[1], 32, tile.cells[1]);
    if (original.status == PlaneTile::awake) note_change(tile, original.changed);
  });
}

const PlaneTile* TileMap::find(Point corner) const {
  const auto found = tiles_.find(corner);
  return found == tiles_.end() ? nullptr : &found->second;
}

std::size_t TileMap::memory() const noexcept {
  const std::size_t pointers =
      tiles_.bucket_count() + awake_.capacity() + queue_.capacity() + idle_.capacity();
  return sizeof(TileMap) + tiles_.size() * bytes_a_tile + pointers * sizeof(void*) +
         windows_.rows() * windows_.cols();
}

void TileMap::make_room(std::size_t more_bytes) const {
  if (memory() + more_bytes <= memory_limit_) return;
  throw std::length_error("the plane needs more than its memory limit of " +
                          std::to_string(memory_limit_) + " bytes");
}

void TileMap::resize_lists(std::size_t room) {
  tiles_.rehash(room);
  for (auto* list : {&awake_, &queue_, &idle_}) {
    std::vector<PlaneTile*> resized(room);
    std::copy_n(list->begin(), std::min(room, list->size()), resized.begin());
    list->swap(resized);
  }
}

// If this throws, the tiles are as they were.
PlaneTile& TileMap::create(Point corner) {
  if (std::min({awake_.size(), queue_.size(), idle_.size()}) < tiles_.size() + 2) {
    const std::size_t room = 2 * tiles_.size() + 16;
    make_room(4 * room * sizeof(void*));
    resize_lists(room);
  }
  make_room(bytes_a_tile);
  PlaneTile& tile = tiles_[corner];
  tile.x = corner.x;
  tile.y = corner.y;
  for (int side = 0; side < PlaneTile::sides; ++side) {
    const auto found = tiles_.find(beside(tile, side));
    if (found == tiles_.end()) {
      tile.near[side] = &nowhere_;
      tile.missing |= bit_of(side);
    } else {
      tile.near[side] = &found->second;
      found->second.near[opposite(side)] = &tile;
      found->second.missing ^= bit_of(opposite(side));
    }
  }
  tile.idle = true;  // In case it is never visited.
  idle_[idle_count_++] = &tile;
  rim_tiles_ += on_rim(corner) ? 1U : 0U;
  return tile;
}

void TileMap::erase(PlaneTile& tile) {
  for (int side = 0; side < PlaneTile::sides; ++side) {
    tile.near[side]->near[opposite(side)] = &nowhere_;
    tile.near[side]->missing |= bit_of(opposite(side));
  }
  rim_tiles_ -= on_rim({tile.x, tile.y}) ? 1U : 0U;
  last_written_ = nullptr;
  tiles_.erase({tile.x, tile.y});
}

// One that is awake comes back to the list after its last visit.
void TileMap::free_empty_tiles() {
  for (PlaneTile* tile : std::span(idle_).first(idle_count_)) {
    tile->idle = false;
    if (tile->status == PlaneTile::asleep && is_empty(*tile)) erase(*tile);
  }
  idle_count_ = 0;

  const std::size_t room = 2 * tiles_.size() + 16;
  if (awake_.size() > 4 * room) resize_lists(room);
  if (windows_.rows() > 4 * awake_count_ + 64) windows_ = Buffer();
}

void TileMap::note_change(PlaneTile& tile, PlaneTile::Change change) {
  if (tile.status == PlaneTile::asleep) {
    tile.status = PlaneTile::awake;
    tile.changed = {};
    awake_[awake_count_++] = &tile;
  }
  tile.changed = {tile.changed.cols | change.cols, tile.changed.top | change.top,
                  tile.changed.bottom | change.bottom};
}

void TileMap::write(Point corner, std::int64_t y, std::uint32_t mask, std::uint32_t cells) {
  if (last_written_ == nullptr || corner != Point{last_written_->x, last_written_->y}) {
    const auto found = tiles_.find(corner);
    if (found == tiles_.end() && (cells & mask) == 0) return;
    memory_limit_ = SIZE_MAX;
    last_written_ = found == tiles_.end() ? &create(corner) : &found->second;
  }
  const std::uint32_t flips = ((row(*last_written_, y) ^ cells) & mask) << halo;
  if (flips == 0) return;
  last_written_->cells[phase_][word_of_row(y)] ^= little_endian(flips);
  note_change(*last_written_, {flips, y < halo ? flips : 0, y >= tile_side - halo ? flips : 0});
  edited_ = true;
}

// All that was known to repeat may not now, so every live cell of either generation is a change.
void TileMap::change_rule(RuleMasks rule) {
  if (rule.birth == rule_.birth && rule.survival == rule_.survival) return;
  rule_ = rule;
  edited_ = true;
  for (auto& [corner, tile] : tiles_) {
    const auto rows = [&tile = tile](std::int64_t begin, std::int64_t end) {
      std::uint32_t any = 0;
      for (std::int64_t y = begin; y < end; ++y) any |= tile_row(tile, 0, y) | tile_row(tile, 1, y);
      return any << halo;
    };
    note_change(tile, {rows(0, tile_side), rows(0, halo), rows(tile_side - halo, tile_side)});
  }
}

}  // namespace simdlife::detail
