#include "plane/tiles/rim.hpp"

#include "rules/table_circuit.hpp"

namespace simdlife::detail {
namespace {

Point moved(Point from, Point step, std::int64_t times = 1) {
  return {from.x + step.x * times, from.y + step.y * times};
}

}  // namespace

/// Any cell of one generation, as the tiles would hold it.
class Rim::Reader {
 public:
  Reader(const Rim& rim, const TileStore& tiles, unsigned phase, bool background)
      : rim_(rim), tiles_(tiles), phase_(phase), background_(background) {}

  unsigned operator()(Point cell) {
    const Box& box = rim_.box_;
    const bool inside = cell.x >= box.first.x && cell.x <= box.last.x && cell.y >= box.first.y &&
                        cell.y <= box.last.y;
    const auto [at, alive] = inside ? Origin{cell} : rim_.origin_of(cell);
    if (!at) return (alive ? !background_ : background_ && rim_.literal_) ? 1 : 0;
    if (!holds(last_[0], *at)) {
      std::swap(last_[0], last_[1]);
      if (!holds(last_[0], *at)) last_[0] = {tile_at(*at), tiles_.find(tile_at(*at))};
    }
    const auto& [corner, tile] = last_[0];
    return tile == nullptr ? 0
                           : tile_row(*tile, phase_, at->y - corner.y) >> (at->x - corner.x) & 1;
  }

 private:
  struct Found {
    Point corner{INT64_MAX, INT64_MAX};
    const PlaneTile* tile = nullptr;
  };

  static bool holds(const Found& found, Point at) {
    return at.x >= found.corner.x && at.x - tile_side < found.corner.x && at.y >= found.corner.y &&
           at.y - tile_side < found.corner.y;
  }

  const Rim& rim_;
  const TileStore& tiles_;
  unsigned phase_;
  bool background_;
  std::array<Found, 2> last_{};
};

Rim::Rim(Rect area, const Edges& edges, bool literal)
    : area_{area.width != 0 ? area.x : 0, area.height != 0 ? area.y : 0, area.width, area.height},
      surface_(edges, static_cast<std::uint64_t>(area.height),
               static_cast<std::uint64_t>(area.width)),
      box_(whole_plane),
      literal_(literal) {
  if (area.width != 0) box_ = {{area.x, box_.first.y}, {area.x + area.width - 1, box_.last.y}};
  if (area.height != 0) box_ = {{box_.first.x, area.y}, {box_.last.x, area.y + area.height - 1}};
}

void Rim::take_rule(const Rule& rule) {
  rule_ = rule;
  table_ = rule.table();
}

bool Rim::touches(Point corner) const {
  const Box window{moved(corner, {1, 1}, -tile_halo),
                   moved(corner, {1, 1}, tile_side + tile_halo - 1)};
  return window.within(box_) != window;
}

Origin Rim::origin_of(Point cell) const {
  Origin origin = surface_.origin_of({cell.x - area_.x, cell.y - area_.y});
  if (origin.at) origin.at = Point{origin.at->x + area_.x, origin.at->y + area_.y};
  return origin;
}

Box Rim::part_of(const PlaneTile& tile) const {
  return box_.within({{tile.x, tile.y}, {tile.x + tile_side - 1, tile.y + tile_side - 1}});
}

// `each(edge, first, along, count, out)` for each side of the grid on which `part` has cells.
template <class Each>
void Rim::for_each_side(const Box& part, Each each) const {
  if (part.empty()) return;
  const auto [first, last] = part;
  const Edges& own = edges();
  if (area_.height != 0 && first.y == box_.first.y)
    each(own.top_bottom, first, Point{1, 0}, last.x - first.x + 1, Point{0, -1});
  if (area_.height != 0 && last.y == box_.last.y)
    each(own.top_bottom, Point{first.x, last.y}, Point{1, 0}, last.x - first.x + 1, Point{0, 1});
  if (area_.width != 0 && first.x == box_.first.x)
    each(own.left_right, first, Point{0, 1}, last.y - first.y + 1, Point{-1, 0});
  if (area_.width != 0 && last.x == box_.last.x)
    each(own.left_right, Point{last.x, first.y}, Point{0, 1}, last.y - first.y + 1, Point{1, 0});
}

void Rim::for_each_source(const std::function<void(Point)>& wake) const {
  for_each_side(box_, [&](Edge edge, Point first, Point along, std::int64_t count, Point) {
    if (edge != Edge::alive && !(edge == Edge::dead && literal_ && background_lives(rule_, 1)))
      return;
    for (std::int64_t i = 0; i < count; i += tile_side) wake(moved(first, along, i));
    wake(moved(first, along, count - 1));
  });
}

// Two cells are neighbours of each other or neither, whatever the join.
void Rim::for_each_across(const PlaneTile& tile, const std::function<void(Point)>& wake) const {
  for_each_side(
      part_of(tile), [&](Edge edge, Point first, Point along, std::int64_t count, Point out) {
        if (edge != Edge::wrap) return;
        const auto changed = [&](std::int64_t i) {
          return i >= 0 && i < count &&
                 (tile.changed.cols >> (moved(first, along, i).x - tile.x + tile_halo) & 1) != 0;
        };
        for (std::int64_t i = -1; i <= count; ++i) {
          if (!changed(i - 1) && !changed(i) && !changed(i + 1)) continue;
          if (const auto at = origin_of(moved(moved(first, out), along, i)).at) wake(*at);
        }
      });
}

void Rim::mend(const TileStore& tiles, const Visit& visit, unsigned phase,
               std::int64_t generation) const {
  PlaneTile& tile = *visit.tile;
  const Box part = part_of(tile);
  std::array<std::uint32_t, tile_side> rows{};
  const auto row_at = [&](std::int64_t y) -> auto& { return rows[static_cast<std::size_t>(y)]; };
  for (std::int64_t y = part.first.y - tile.y; !part.empty() && y <= part.last.y - tile.y; ++y) {
    row_at(y) = tile_row(tile, phase ^ 1, y) &
                columns(part.first.x - tile.x, part.last.x - part.first.x + 1);
  }

  const bool before = background_lives(rule_, generation);
  const bool after = background_lives(rule_, generation % 2 + 1);
  Reader read(*this, tiles, phase, before);
  for_each_side(part, [&](Edge, Point first, Point along, std::int64_t count, Point out) {
    std::uint32_t beyond = 0;  // From the cell before the first.
    for (std::int64_t i = 0; i < count + 2; ++i)
      beyond |= read(moved(moved(first, out), along, i - 1)) << i;
    for (std::int64_t i = 0; i < count; ++i) {
      if ((beyond >> i & 7) == 0) continue;
      const Point cell = moved(first, along, i);
      std::size_t block = 0;
      for (std::int64_t k = 0; k < 9; ++k) {
        const Point near{k % 3 - 1, k / 3 - 1};
        const bool is_out = near.x * out.x + near.y * out.y > 0;
        block = 2 * block + (is_out ? beyond >> (i + 1 + near.x * along.x + near.y * along.y) & 1
                                    : read(moved(cell, near)));
      }
      const std::uint32_t bit = 1U << (cell.x - tile.x);
      std::uint32_t& row = row_at(cell.y - tile.y);
      row = table_[before ? 511 - block : block] != after ? row | bit : row & ~bit;
    }
  });

  tile.changed = {};
  for (std::int64_t y = 0; y < tile_side; ++y) {
    const std::uint32_t word = row_at(y) << tile_halo;
    const std::uint32_t flips = word ^ little_endian(visit.old[word_of_row(y)]);
    tile.cells[phase ^ 1][word_of_row(y)] = little_endian(word);
    tile.changed.cols |= flips;
    if (y < tile_halo) tile.changed.top |= flips;
    if (y >= tile_side - tile_halo) tile.changed.bottom |= flips;
  }
}

}  // namespace simdlife::detail
