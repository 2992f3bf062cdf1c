// A round: wake the tiles near a change, then take them one or two generations on.
#include <algorithm>
#include <stdexcept>

#include <simdlife/plane.hpp>

#include "plane/tile_map.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t window_bytes = sizeof(PlaneTile::cells[0]);

// An empty tile beside an oscillator is soon needed again, so it is not freed at once.
constexpr std::uint64_t rounds_between_freeing = 32;

constexpr std::size_t visits_between_reports = 500'000;

// A bit for each neighbour whose window holds a changed cell.
unsigned sides_reached(PlaneTile::Change change) {
  constexpr std::uint32_t left_halo = 0xc;
  constexpr std::uint32_t right_halo = 0x30000000;
  constexpr std::uint32_t left_half = 0x3fffc;
  constexpr std::uint32_t right_half = 0x3fffc000;
  const auto bit = [](std::uint32_t cells, int side) { return (cells != 0 ? 1U : 0U) << side; };
  return bit(change.top & left_half, PlaneTile::up_left) |
         bit(change.top & right_half, PlaneTile::up_right) |
         bit(change.cols & left_halo, PlaneTile::left) |
         bit(change.cols & right_halo, PlaneTile::right) |
         bit(change.bottom & left_half, PlaneTile::down_left) |
         bit(change.bottom & right_half, PlaneTile::down_right);
}

}  // namespace

// Which tiles wake cannot be predicted, so there are no branches on it.
void TileMap::fill_queue() {
  std::size_t count = 0;
  std::size_t idle = idle_count_;
  const std::size_t prefetching = tiles_that_prefetch(awake_count_);
  for (std::size_t i = 0; i < awake_count_; ++i) {
    if (i < prefetching) {
      __builtin_prefetch(awake_[i + 2 * plane_prefetch_distance]->near);
      for (const PlaneTile* other : awake_[i + plane_prefetch_distance]->near)
        __builtin_prefetch(other->near);
    }
    PlaneTile& tile = *awake_[i];
    const unsigned sides = sides_reached(tile.changed);
    if (__builtin_expect((sides & tile.missing) != 0, 0)) {
      idle_count_ = idle;
      queue_count_ = count;
      for (int side = 0; side < PlaneTile::sides; ++side) {
        if (((sides & tile.missing) >> side & 1) != 0) create(beside(tile, side));
      }
      idle = idle_count_;
    }
    PlaneTile** const queue = queue_.data();
    const auto enqueue = [&](PlaneTile* other, unsigned wanted) {
      const unsigned old = other->status;
      queue[count] = other;
      count += wanted & ~(old / PlaneTile::queued);
      other->status = static_cast<PlaneTile::Status>(old | wanted * PlaneTile::queued);
    };
    tile.status = static_cast<PlaneTile::Status>(tile.status & PlaneTile::queued);
    const bool changed = tile.changed.cols != 0;
    idle_[idle] = &tile;
    idle += static_cast<std::size_t>(!changed) & static_cast<std::size_t>(!tile.idle);
    tile.idle = tile.idle | !changed;
    enqueue(&tile, changed ? 1 : 0);
#pragma GCC unroll 6
    for (int side = 0; side < PlaneTile::sides; ++side) enqueue(tile.near[side], sides >> side & 1);
  }
  idle_count_ = idle;
  queue_count_ = count;
}

// A trial of the next generation on a copy of each tile that could cross the line.
void TileMap::check_range(const Setup& setup) {
  for (PlaneTile* tile : std::span(queue_).first(queue_count_)) {
    if (!on_rim({tile->x, tile->y})) continue;
    PlaneTile trial = *tile;
    PlaneTile* const only = &trial;
    setup.backend.kernels->plane(
        {&only, 1, reinterpret_cast<std::uint32_t*>(windows_.data()), phase_, false, rule_});
    for (std::int64_t y = 0; y < tile_side; ++y) {
      for (std::int64_t x = 0; x < tile_side; ++x) {
        if ((tile_row(trial, phase_ ^ 1, y) >> x & 1) != 0 &&
            std::max(std::abs(trial.x + x), std::abs(trial.y + y)) > Plane::max_coordinate) {
          throw std::out_of_range("the pattern grows past the plane's last coordinate, 2^62 - 1");
        }
      }
    }
  }
}

// All of a round that can fail. If it does, the next round starts from the same changes.
void TileMap::wake(const Setup& setup) {
  ++round_;
  try {
    fill_queue();
    if (windows_.rows() < queue_count_) {
      const std::size_t room = queue_count_ + queue_count_ / 4 + 16;
      windows_ = Buffer();
      make_room(room * window_bytes);
      windows_ = Buffer(room, window_bytes);
    }
    if (rim_tiles_ != 0) check_range(setup);
  } catch (...) {
    for (PlaneTile* tile : std::span(queue_).first(queue_count_)) tile->status = PlaneTile::asleep;
    for (PlaneTile* tile : std::span(awake_).first(awake_count_)) tile->status = PlaneTile::awake;
    throw;
  }
  awake_.swap(queue_);
  awake_count_ = queue_count_;
}

void TileMap::visit(const Setup& setup, bool twice) {
  setup.backend.kernels->plane({awake_.data(), awake_count_,
                                reinterpret_cast<std::uint32_t*>(windows_.data()), phase_, twice,
                                rule_});
  if (!twice) phase_ ^= 1;
  // An edited generation does not follow from the one before, so while a tile still holds it, a
  // match proves nothing. A change in the middle of a tile keeps just that tile awake.
  if (edited_ && !twice) {
    for (PlaneTile* tile : std::span(awake_).first(awake_count_)) tile->changed.cols |= 1U << 16;
  }
  edited_ = false;
}

void TileMap::evolve(const Setup& setup, std::size_t memory_limit, Progress& progress,
                     std::int64_t& generation) {
  memory_limit_ = memory_limit;
  change_rule(setup.rule);
  while (progress.running()) {
    std::int64_t done = 0;
    for (std::size_t visits = 0; done < progress.left() && visits < visits_between_reports;) {
      wake(setup);
      const std::int64_t left = progress.left() - done;
      std::int64_t taken = left;
      if (awake_count_ == 0) {
        phase_ ^= static_cast<unsigned>(left & 1);
      } else {
        taken = left >= 2 && rim_tiles_ == 0 ? 2 : 1;
        visit(setup, taken == 2);
      }
      done += taken;
      generation += taken;
      visits += awake_count_ + 1;
      if (awake_count_ == 0 || round_ % rounds_between_freeing == 0) free_empty_tiles();
    }
    progress.advance(done);
  }
}

}  // namespace simdlife::detail
