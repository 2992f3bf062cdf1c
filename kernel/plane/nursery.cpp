#include "plane/nursery.hpp"

#include <algorithm>

namespace simdlife::detail {
namespace {

constexpr std::size_t most_beds = 16;
constexpr std::size_t bytes_a_bed = 1 << 20;
constexpr std::int64_t between_beds = tile_side << 17;

constexpr std::uint32_t glider_cells = 5;
constexpr std::int64_t glider_period = 4;

// Conway's speed limit: with no B0, B1, B2, S4 or S5, the greatest x + y of any cells grows by at
// most 1 in two generations, as a glider's does. So one that leads all other cells by more than
// their reach, 4, and the slack of the two paces, is never caught.
constexpr std::int64_t safe_lead = 8;

// The way that these rows fly, if they are a glider.
std::optional<Point> heading_of(const std::array<std::uint32_t, 3>& rows) {
  constexpr std::array to_the_south_east{0742U, 0265U, 0654U, 0361U};  // A row in each digit.
  if ((rows[0] | rows[1] | rows[2]) > 7) return std::nullopt;
  const unsigned cells = rows[0] | rows[1] << 3 | rows[2] << 6;
  for (const Point heading : {Point{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
    unsigned seen = cells;
    if (heading.x < 0) seen = (seen & 0111) << 2 | (seen & 0222) | (seen & 0444) >> 2;
    if (heading.y < 0) seen = (seen & 0007) << 6 | (seen & 0070) | (seen & 0700) >> 6;
    if (std::ranges::count(to_the_south_east, seen) != 0) return heading;
  }
  return std::nullopt;
}

}  // namespace

Nursery::Nursery(const Options& options)
    : setup_(options),
      limit_(options.memory_limit),
      beds_(std::clamp<std::size_t>(limit_ / bytes_a_bed, 1, most_beds)) {
  for (std::size_t i = 1; i < beds_.size(); ++i) beds_[i].y = beds_[i - 1].y + between_beds;
}

// Life with any of B6, B8 and S8 has that limit and the glider, and its soups soon settle.
bool Nursery::takes_the_rule() const {
  const RuleMasks rule = setup_.rule;
  return rule.lookup == nullptr && (rule.birth & 0b10111111) == conways_life.birth &&
         (rule.survival & 0b11111111) == conways_life.survival;
}

void Nursery::plant(std::uint64_t seed, ConstBoardView cells, Point corner) {
  Bed& bed = *std::ranges::find_if(beds_, [](const Bed& each) { return !each.soup; });
  paste_board(tiles_, cells, {corner.x, corner.y + bed.y});
  bed.soup = Soup{seed};
  bed.escaped.clear();
  ++planted_;
}

void Nursery::grow(const std::function<bool(Soup&)>& leaves) {
  Progress progress(between_looks);
  tiles_.evolve(setup_, limit_, progress, generation_);
  for (Bed& bed : beds_) bed.places.clear();
  tiles_.for_each([&](const PlaneTile& tile) {
    Bed& bed = beds_[static_cast<std::size_t>((tile.y + between_beds / 2) / between_beds)];
    bed.places.push_back({&tile, population_of(tile, tiles_.phase())});
  });
  for (Bed& bed : beds_) {
    if (!bed.soup) continue;
    Soup& soup = *bed.soup;
    soup.age += between_looks;
    std::uint64_t cells = glider_cells * bed.escaped.size();
    for (Place& place : bed.places) {
      cells += place.cells;
      if (place.cells == glider_cells && place.tile->awake) take_if_escaped(bed, place);
    }
    soup.steady_looks = std::exchange(soup.cells, cells) == cells ? soup.steady_looks + 1 : 0;
    looked_at_ = &bed;
    if (!leaves(soup)) continue;
    for (const Place& place : bed.places) tiles_.clear(*place.tile);
    bed.soup.reset();
    --planted_;
  }
}

void Nursery::take_if_escaped(Bed& bed, Place& place) {
  const PlaneTile& tile = *place.tile;
  std::int64_t top = 0;
  while (top + 3 < tile_side && tiles_.row(tile, top) == 0) ++top;
  std::array rows{tiles_.row(tile, top), tiles_.row(tile, top + 1), tiles_.row(tile, top + 2)};
  const int left = std::countr_zero(rows[0] | rows[1] | rows[2]);
  for (std::uint32_t& row : rows) row >>= left;
  const std::optional<Point> heading = heading_of(rows);
  if (!heading) return;

  // Twice how far along the heading the middle of a square is.
  const auto level = [&](std::int64_t x, std::int64_t y, std::int64_t side) {
    return heading->x * (2 * x + side) + heading->y * (2 * y + side);
  };
  const std::int64_t behind = level(tile.x + left, tile.y + top, 3) - 2 * (2 + safe_lead);
  for (const auto& [other, cells] : bed.places) {
    if (cells != 0 && other != &tile &&
        level(other->x, other->y, tile_side) + 2 * (tile_side - 1) > behind)
      return;
  }
  const std::int64_t flown = bed.soup->age / glider_period;
  bed.escaped.push_back(
      {{tile.x + left - flown * heading->x, tile.y + top - flown * heading->y}, *heading, rows});
  for (std::int64_t y = top; y < top + 3; ++y)
    tiles_.write({tile.x, tile.y}, y, columns(0, tile_side), 0);
  place.cells = 0;
}

std::span<const Run> Nursery::runs() {
  const Bed& bed = *looked_at_;
  const std::function keep = [&](Run run) { runs_.push_back({run.x, run.y - bed.y, run.length}); };
  RunJoiner joiner(keep);
  runs_.clear();
  std::vector<const PlaneTile*> live;
  live.reserve(bed.places.size());
  for (const auto& [tile, cells] : bed.places) {
    if (cells != 0) live.push_back(tile);
  }
  add_runs(tiles_, live, joiner);
  const std::int64_t flown = bed.soup->age / glider_period;
  for (const auto& [corner, heading, rows] : bed.escaped) {
    Point at{corner.x + flown * heading.x, corner.y + flown * heading.y};
    for (const std::uint32_t row : rows) joiner.add({at.x, at.y++}, row);
  }
  joiner.finish();
  if (!bed.escaped.empty())
    std::ranges::sort(runs_, {}, [](const Run& run) { return std::pair(run.y, run.x); });
  return runs_;
}

}  // namespace simdlife::detail
