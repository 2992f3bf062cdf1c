#include "plane/tiles/tile_map.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "base/arithmetic.hpp"
#include "plane/patch.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

// So many tiles have room in the lists at first.
constexpr std::size_t least_list_room = 16;

std::size_t flags_for(std::size_t room) { return round_up(room, cache_line); }

bool is_blank(const PlaneTile& tile) {
  std::uint32_t any = 0;
  for (std::size_t i = 0; i < 32; ++i) any |= tile.cells[0][i] | tile.cells[1][i];
  return any == 0;
}

}  // namespace

bool is_far_out(Point corner) {
  return std::max(std::abs(corner.x), std::abs(corner.y)) > Plane::max_coordinate - 2 * tile_side;
}

bool TileMap::needs_care(Point corner) const {
  return is_far_out(corner) || (rim_ && rim_->touches(corner));
}

void TileMap::confine(const std::optional<Rim>& rim) {
  rim_ = rim;
  new_rim_ = true;
  rim_tiles_ = 0;
  for (const PlaneTile* tile : tiles_.all()) rim_tiles_ += needs_care({tile->x, tile->y}) ? 1U : 0U;
}

// A change in the middle of a tile wakes just that tile.
void TileMap::wake_cell(Point cell) {
  PlaneTile* const tile = tiles_.find(tile_at(cell));
  note_change(tile != nullptr ? *tile : create(tile_at(cell)), {1U << 16, 0, 0});
}

TileMap::TileMap(const TileMap& other)
    : phase_(other.phase_),
      rule_(other.rule_),
      edited_(other.edited_),
      rim_(other.rim_),
      new_rim_(other.new_rim_) {
  for (const PlaneTile* original : other.tiles_.all()) {
    PlaneTile& tile = create({original->x, original->y});
    std::copy_n(original->cells[0], 32, tile.cells[0]);
    std::copy_n(original->cells[1], 32, tile.cells[1]);
    if (original->awake) note_change(tile, original->changed);
  }
}

std::size_t TileMap::memory() const noexcept {
  return sizeof(TileMap) + tiles_.memory() + 3 * awake_.size() * sizeof(void*) + flags_.size() +
         windows_.rows() * windows_.cols() + rim_visits_.capacity() * sizeof(Rim::Visit);
}

void TileMap::make_room(std::size_t more_bytes) const {
  if (memory() + more_bytes > memory_limit_) refuse_memory(memory_limit_);
}

// If this throws, nothing has changed.
void TileMap::resize_lists(std::size_t room) {
  const auto resized = [](const auto& list, std::size_t size) {
    std::remove_cvref_t<decltype(list)> copy(size);
    std::copy_n(list.begin(), std::min(size, list.size()), copy.begin());
    return copy;
  };
  auto awake = resized(awake_, room);
  auto queue = resized(queue_, room);
  auto idle = resized(idle_, room);
  auto flags = resized(flags_, flags_for(room));
  tiles_.resize_index(room);
  awake_.swap(awake);
  queue_.swap(queue);
  idle_.swap(idle);
  flags_.swap(flags);
}

// If this throws, the tiles are as they were.
PlaneTile& TileMap::create(Point corner) {
  if (tiles_.index_room() < tiles_.size() + 2) {
    if (tiles_.index_room() == TileStore::most_index_room) {
      throw std::length_error("the plane needs more than 2^31 tiles");
    }
    const std::size_t room = std::max(2 * tiles_.index_room(), least_list_room);
    make_room(room * (3 * sizeof(void*) + TileStore::index_bytes_a_tile) + flags_for(room));
    resize_lists(room);
  }
  if (tiles_.arenas_full()) {
    make_room(TileStore::bytes_an_arena + TileStore::bytes_a_tile);
    // Half of what is left, as the lists and the windows may need some too.
    tiles_.add_arena((memory_limit_ - memory()) / 2);
  }
  PlaneTile& tile = tiles_.insert(corner);
  note_idle(tile);  // In case it is never visited.
  rim_tiles_ += needs_care(corner) ? 1U : 0U;
  return tile;
}

// One that is awake comes back to the list after its last visit.
void TileMap::free_empty_tiles() {
  const std::size_t before = tiles_.size();
  for (PlaneTile* listed : std::span(idle_).first(std::exchange(idle_count_, 0))) {
    PlaneTile& tile = *tiles_.follow(listed);
    tile.idle = false;
    if (tile.awake || !is_blank(tile)) continue;
    rim_tiles_ -= needs_care({tile.x, tile.y}) ? 1U : 0U;
    tiles_.erase(tile);
  }
  if (tiles_.size() != before) {
    last_written_ = nullptr;
    for (PlaneTile*& tile : std::span(awake_).first(awake_count_)) tile = tiles_.follow(tile);
    tiles_.free_spare_arenas();
    const std::size_t room = std::bit_ceil(2 * tiles_.size() + least_list_room);
    if (tiles_.index_room() >= 4 * room) resize_lists(room);
  }
  if (windows_.rows() > 4 * awake_count_ + 64) windows_ = Buffer();
}

void TileMap::note_change(PlaneTile& tile, PlaneTile::Change change) {
  if (!tile.awake) {
    tile.awake = true;
    tile.changed = {};
    awake_[awake_count_++] = &tile;
  }
  tile.changed = {tile.changed.cols | change.cols, tile.changed.top | change.top,
                  tile.changed.bottom | change.bottom};
}

void TileMap::write(Point corner, std::int64_t y, std::uint32_t mask, std::uint32_t cells) {
  if (last_written_ == nullptr || corner != Point{last_written_->x, last_written_->y}) {
    // Rows are mostly written from left to right.
    const bool next = last_written_ != nullptr && last_written_->near[PlaneTile::right] != 0 &&
                      corner == beside(*last_written_, PlaneTile::right);
    PlaneTile* const found =
        next ? tiles_.by_number()[last_written_->near[PlaneTile::right]] : tiles_.find(corner);
    if (found == nullptr && (cells & mask) == 0) return;
    memory_limit_ = SIZE_MAX;
    last_written_ = found == nullptr ? &create(corner) : found;
  }
  const std::uint32_t flips = ((row(*last_written_, y) ^ cells) & mask) << tile_halo;
  if (flips == 0) return;
  last_written_->cells[phase_][word_of_row(y)] ^= little_endian(flips);
  note_change(*last_written_,
              {flips, y < tile_halo ? flips : 0, y >= tile_side - tile_halo ? flips : 0});
  edited_ = true;
}

void TileMap::clear(const PlaneTile& which) {
  PlaneTile& tile = *tiles_.by_number()[which.number];
  std::memset(tile.cells, 0, sizeof tile.cells);
  tile.changed = {};
  note_idle(tile);
}

// All that was known to repeat may not now, so every live cell of either generation is a change.
void TileMap::change_rule(const Rule& rule, std::int64_t generation) {
  const unsigned odd_phase = generation % 2 != 0 ? phase_ : phase_ ^ 1;
  if (rule_.is(rule, odd_phase) && !new_rim_) return;
  rule_ = PlaneRule(rule, odd_phase);
  edited_ = true;
  if (rim_) {
    new_rim_ = true;  // Until this has got through.
    rim_->take_rule(rule);
    rim_->for_each_source([this](Point cell) { wake_cell(cell); });
  }
  new_rim_ = false;
  for (PlaneTile* tile : tiles_.all()) {
    const auto rows = [tile](std::int64_t begin, std::int64_t end) {
      std::uint32_t any = 0;
      for (std::int64_t y = begin; y < end; ++y)
        any |= tile_row(*tile, 0, y) | tile_row(*tile, 1, y);
      return any << tile_halo;
    };
    note_change(*tile,
                {rows(0, tile_side), rows(0, tile_halo), rows(tile_side - tile_halo, tile_side)});
  }
}

}  // namespace simdlife::detail
