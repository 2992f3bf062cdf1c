// A round: wake the tiles near a change, then take them one or two generations on.
#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>

#include "plane/patch.hpp"
#include "plane/tiles/crew.hpp"
#include "plane/tiles/tile_map.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t window_bytes = sizeof(PlaneTile::cells[0]);

// An empty tile beside an oscillator is soon needed again, so it is not freed at once.
constexpr std::uint64_t rounds_between_freeing = 32;

// A scan has to wait for the flags' stores to finish, which costs more than a few tiles' links.
constexpr std::size_t least_tiles_to_scan = 3;

constexpr std::size_t tiles_in_a_cached_index = 8192;

constexpr std::uint64_t visits_between_reports = 500'000;

// The compiler's own vectors, as this file is built for no ISA in particular.
using Four = LaneVector<std::int32_t, 4>;

Four four_of(std::int32_t value) { return Four{value, value, value, value}; }

// A lane for each side, and two spare.
struct BySide {
  Four first;
  Four last;

  std::int32_t operator[](int side) const {
    const auto lane = static_cast<std::size_t>(side);
    return lane < 4 ? first[lane] : last[lane - 4];
  }
};

Four four_from(const PlaneTile& tile, std::size_t offset) {
  Four four;
  std::memcpy(&four, reinterpret_cast<const char*>(&tile) + offset, sizeof four);
  return four;
}

BySide neighbours_of(const PlaneTile& tile) {
  return {four_from(tile, offsetof(PlaneTile, near)),
          four_from(tile, offsetof(PlaneTile, near) + sizeof(Four))};
}

// All ones for each neighbour whose window holds a changed cell.
BySide sides_reached(const PlaneTile& tile) {
  constexpr Four left_and_right{0x3fffc, 0x3fffc000, 0xc, 0x30000000};  // Halves, then halos.
  constexpr Four halves{0x3fffc, 0x3fffc000, 0, 0};
  const auto cols = static_cast<std::int32_t>(tile.changed.cols);
  const auto top = static_cast<std::int32_t>(tile.changed.top);
  const auto bottom = static_cast<std::int32_t>(tile.changed.bottom);
  return {(Four{top, top, cols, cols} & left_and_right) != Four{},
          (halves & four_of(bottom)) != Four{}};
}

bool any_lane(Four four) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(four);
  return (halves[0] | halves[1]) != 0;
}

// The flags that one tile sets: its own, and each neighbour's as an offset from that.
struct Flagging {
  std::uint8_t* own;
  std::array<std::int32_t, 8> offsets;
};

// Flags each tile that changed, and the neighbours that its changes reach. Lists in `special` those
// that may now be empty or need a new neighbour, and returns how many.
//
// Which tiles wake cannot be predicted, so there are no branches on it: a neighbour that is not
// reached has offset 0, and a tile with no change flags `spare`. No flag is read, so threads need
// no lock. The addresses are found a batch ahead of the stores, so that no load waits for them.
std::size_t flag_changes(std::span<PlaneTile* const> tiles, std::size_t others, std::uint8_t* flags,
                         PlaneTile** special) {
  std::uint8_t spare = 0;
  std::size_t count = 0;
  std::array<Flagging, 32> batch;
  const std::size_t prefetching = tiles_that_prefetch(tiles.size(), others);
  for (std::size_t first = 0; first < tiles.size(); first += batch.size()) {
    const std::size_t size = std::min(batch.size(), tiles.size() - first);
    for (std::size_t i = 0; i < size; ++i) {
      if (first + i < prefetching)
        prefetch_line(tiles[first + i + 2 * plane_prefetch_distance]->near);
      PlaneTile& tile = *tiles[first + i];
      const BySide near = neighbours_of(tile);
      const BySide reached = sides_reached(tile);
      const Four number = four_of(static_cast<std::int32_t>(tile.number));
      const BySide offsets{(near.first - number) & reached.first,
                           (near.last & reached.last) - (number & reached.last)};
      const bool changed = tile.changed.cols != 0;
      batch[i].own = changed ? flags + tile.number : &spare;
      std::memcpy(batch[i].offsets.data(), &offsets, sizeof offsets);
      const Four to_none = Four{} - number;
      const bool lacks = any_lane((offsets.first == to_none) | (offsets.last == to_none));
      if (SIMDLIFE_EXPECT((lacks | !(changed | tile.idle)) != 0, 0)) special[count++] = &tile;
      tile.awake = false;
    }
    for (std::size_t i = 0; i < size; ++i) {
      std::array<std::uint8_t*, PlaneTile::sides + 1> places{batch[i].own};
      SIMDLIFE_UNROLL(6)
      for (std::size_t side = 0; side < PlaneTile::sides; ++side)
        places[side + 1] = places[0] + batch[i].offsets[side];
      SIMDLIFE_UNROLL(7)
      for (std::uint8_t* place : places) raise_flag(*place);
    }
  }
  return count;
}

std::uint64_t eight_flags(const std::uint8_t* flags) {
  std::uint64_t word = 0;
  std::memcpy(&word, flags, sizeof word);
  return little_endian(word);
}

}  // namespace

void TileMap::flag_tiles(Crew& crew) {
  crew.prepare(awake_count_);
  const std::size_t special = crew.sift(queue_.data(), [&](std::size_t first, std::size_t count) {
    return flag_changes({awake_.data() + first, count}, awake_count_ - count, flags_.data(),
                        queue_.data() + first);
  });
  const auto for_each_lack = [&](auto act) {
    for (std::size_t i = 0; i < special; ++i) {
      PlaneTile& tile = *queue_[i];
      if (tile.changed.cols == 0) {
        note_idle(tile);
        continue;
      }
      const BySide reached = sides_reached(tile);
      for (int side = 0; side < PlaneTile::sides; ++side) {
        if ((reached[side] & (tile.near[side] == 0 ? 1 : 0)) != 0) act(beside(tile, side));
      }
    }
  };
  // An index that outgrows the cache would cost each new tile a wait for memory.
  if (tiles_.size() > tiles_in_a_cached_index) {
    for_each_lack([&](Point corner) { tiles_.prefetch(corner); });
  }
  for_each_lack([&](Point corner) {
    const std::uint32_t number = create(corner).number;
    flags_[number] = 1;
  });
  if (special != 0) flags_[0] = 0;
}

// This lists the tiles in the order of their places in memory.
std::size_t TileMap::queue_by_scanning() {
  PlaneTile** next = queue_.data();
  for (std::size_t first = 0; first <= tiles_.size(); first += 64) {
    std::uint8_t* const flags = flags_.data() + first;
    std::uint64_t any = 0;
    for (std::size_t i = 0; i < 64; i += 8) any |= eight_flags(flags + i);
    if (any == 0) continue;
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < 64; i += 8)
      bits |= (eight_flags(flags + i) * 0x0102040810204080) >> 56 << i;
    std::fill_n(flags, 64, 0);
    PlaneTile* const* const tiles = tiles_.by_number() + first;
    for (; bits != 0; bits &= bits - 1) *next++ = tiles[std::countr_zero(bits)];
  }
  return static_cast<std::size_t>(next - queue_.data());
}

// For a few tiles awake, or few among very many. Here a flag says that the tile is in the queue.
std::size_t TileMap::queue_by_links() {
  std::size_t count = 0;
  const auto take = [&](std::uint32_t number) {
    if (std::exchange(flags_[number], 1) == 0) queue_[count++] = tiles_.by_number()[number];
  };
  for (std::size_t i = 0; i < awake_count_; ++i) {
    PlaneTile& tile = *awake_[i];
    tile.awake = false;
    if (tile.changed.cols == 0) {
      note_idle(tile);
      continue;
    }
    take(tile.number);
    const BySide reached = sides_reached(tile);
    SIMDLIFE_UNROLL(6)
    for (int side = 0; side < PlaneTile::sides; ++side) {
      if (reached[side] == 0) continue;
      take(tile.near[side] != 0 ? tile.near[side] : create(beside(tile, side)).number);
    }
  }
  for (const PlaneTile* tile : std::span(queue_).first(count)) flags_[tile->number] = 0;
  return count;
}

// A trial of the next generation on a copy of each tile that could cross the line.
void TileMap::check_range(const Setup& setup, std::size_t queued) {
  for (PlaneTile* tile : std::span(queue_).first(queued)) {
    if (!is_far_out({tile->x, tile->y})) continue;
    PlaneTile trial = *tile;
    PlaneTile* const only = &trial;
    setup.backend.kernels->plane().sweep(
        {&only, 1, reinterpret_cast<std::uint32_t*>(windows_.data()), phase_, false, rule_.masks(),
         tiles_.by_number(), PlaneSweep::both, 0, rule_.circuits()});
    for (std::int64_t y = 0; y < tile_side; ++y) {
      for (std::int64_t x = 0; x < tile_side; ++x) {
        if ((tile_row(trial, phase_ ^ 1, y) >> x & 1) != 0 &&
            std::max(std::abs(trial.x + x), std::abs(trial.y + y)) > Plane::max_coordinate) {
          refuse_growth();
        }
      }
    }
  }
}

// All of a round that can fail. If it does, the next round starts from the same changes.
void TileMap::wake(const Setup& setup, Crew& crew) {
  ++round_;
  rim_visits_.clear();
  // This makes one tile wake another only for a change of its own, or once more than is needed.
  for (std::size_t i = 0, count = awake_count_; rim_ && rim_tiles_ != 0 && i < count; ++i) {
    std::optional<Point> last;
    rim_->for_each_across(*awake_[i], [&](Point cell) {
      if (std::exchange(last, tile_at(cell)) != tile_at(cell)) wake_cell(cell);
    });
  }
  std::size_t queued = 0;
  try {
    if (awake_count_ > least_tiles_to_scan + tiles_.size() / flags_scanned_a_tile) {
      flag_tiles(crew);
      queued = queue_by_scanning();
    } else {
      queued = queue_by_links();
    }
    if (windows_.rows() < queued) {
      const std::size_t room = queued + queued / 4 + 16;
      windows_ = Buffer();
      make_room(room * window_bytes);
      windows_ = Buffer(room, window_bytes);
    }
    if (rim_tiles_ != 0) check_range(setup, queued);
    for (std::size_t i = 0; rim_ && rim_tiles_ != 0 && i < queued; ++i) {
      if (!rim_->touches({queue_[i]->x, queue_[i]->y})) continue;
      rim_visits_.push_back({queue_[i], std::to_array(queue_[i]->cells[phase_ ^ 1])});
    }
    crew.prepare(queued);
  } catch (...) {
    std::ranges::fill(flags_, 0);
    for (PlaneTile* tile : std::span(awake_).first(awake_count_)) tile->awake = true;
    throw;
  }
  awake_.swap(queue_);
  awake_count_ = queued;
}

void TileMap::visit(const Setup& setup, Crew& crew, bool twice, std::int64_t generation) {
  const auto sweep = [&](PlaneSweep::Steps steps) {
    crew.share([&](std::size_t first, std::size_t count) {
      setup.backend.kernels->plane().sweep(
          {awake_.data() + first, count,
           reinterpret_cast<std::uint32_t*>(windows_.row(first).data()), phase_, twice,
           rule_.masks(), tiles_.by_number(), steps, awake_count_ - count, rule_.circuits()});
    });
  };
  if (crew.alone()) {
    sweep(PlaneSweep::both);
  } else {
    sweep(PlaneSweep::advance);
    if (twice) sweep(PlaneSweep::commit);
  }
  for (const Rim::Visit& each : rim_visits_) {
    if (rim_) rim_->mend(tiles_, each, phase_, generation);
  }
  if (!twice) phase_ ^= 1;
  // An edited generation does not follow from the one before, so while a tile still holds it, a
  // match proves nothing. A change in the middle of a tile keeps just that tile awake.
  if (edited_ && !twice) {
    for (PlaneTile* tile : std::span(awake_).first(awake_count_)) tile->changed.cols |= 1U << 16;
  }
  edited_ = false;
}

std::uint64_t TileMap::evolve(const Setup& setup, std::size_t memory_limit, Progress& progress,
                              std::int64_t& generation, std::uint64_t most_visits) {
  memory_limit_ = memory_limit;
  change_rule(setup.whole_rule(), generation);
  Crew crew(setup, progress.left());
  std::uint64_t visits = 0;
  const auto wanted = [&] { return visits < most_visits || generation % generations_in_step > 1; };
  while (progress.running() && wanted()) {
    std::int64_t done = 0;
    const std::uint64_t report = visits + visits_between_reports;
    while (done < progress.left() && visits < report && wanted()) {
      wake(setup, crew);
      const std::int64_t left = progress.left() - done;
      std::int64_t taken = left;
      if (awake_count_ == 0) {
        phase_ ^= static_cast<unsigned>(left & 1);
      } else {
        taken = left >= 2 && rim_tiles_ == 0 ? 2 : 1;
        visit(setup, crew, taken == 2, generation);
      }
      done += taken;
      generation += taken;
      visits += awake_count_ + 1 + Rim::visits_a_mending * rim_visits_.size();
      if (awake_count_ == 0 || round_ % rounds_between_freeing == 0) free_empty_tiles();
    }
    progress.advance(done);
  }
  return visits;
}

}  // namespace simdlife::detail
