#include "universe/state_plane.hpp"

#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "pictures/frame.hpp"

namespace simdlife::io::detail {
namespace {

// With these a window is 128 cells a side, which fills whole vectors.
constexpr std::int64_t usual_halo = 16;
constexpr std::int64_t usual_side = 96;

constexpr std::size_t window_bytes_at_once = 1 << 22;

std::size_t count_of(std::int64_t length) { return static_cast<std::size_t>(length); }

}  // namespace

StatePlane::StatePlane(const Rule& rule, const Bounds& grid)
    : grid_(grid),
      range_(rule.range()),
      // A halo would not stay dead.
      depth_(grid == Bounds{} || grid.edge == Edge::wrap
                 ? std::max<std::int64_t>(usual_halo / range_, 1)
                 : 1),
      side_(std::max(usual_side, 2 * range_)) {}

template <class Visit>
void StatePlane::for_each_corner(Rect area, Visit visit) const {
  const auto start = [&](std::int64_t at) { return at - (at % side_ + side_) % side_; };
  for (std::int64_t y = start(area.y); y < area.y + area.height; y += side_) {
    for (std::int64_t x = start(area.x); x < area.x + area.width; x += side_) visit(Corner{y, x});
  }
}

// `visit(part, corner)` for each part of the area that shows cells of the grid, and where they are.
template <class Visit>
void StatePlane::for_each_image(Rect area, Visit visit) const {
  const auto along = [&](std::int64_t first, std::int64_t length, std::int64_t start,
                         std::int64_t side, auto each) {
    if (side == 0) return each(first, length, first);
    for (std::int64_t at = first, count = 0; at < first + length; at += count) {
      const std::int64_t own = start + ((at - start) % side + side) % side;
      count = std::min(first + length - at, start + side - own);
      if (own == at || grid_.edge == Edge::wrap) each(at, count, own);
    }
  };
  along(area.y, area.height, grid_.area.y, grid_.area.height,
        [&](std::int64_t y, std::int64_t height, std::int64_t top) {
          along(area.x, area.width, grid_.area.x, grid_.area.width,
                [&](std::int64_t x, std::int64_t width, std::int64_t left) {
                  visit(Rect{x, y, width, height}, Point{left, top});
                });
        });
}

void StatePlane::check_memory(std::size_t squares, std::size_t limit) const {
  if (squares <= limit / count_of(side_ * side_)) return;
  throw std::length_error("on the plane, the pattern exceeds the memory limit of " +
                          std::to_string(limit) + " bytes");
}

void StatePlane::fill(Run run, std::uint8_t state, std::size_t memory_limit) {
  const Rect row{run.x, run.y, run.length, 1};
  for_each_corner(row, [&](Corner corner) {
    Rect part = overlap(row, {corner.second, corner.first, side_, side_});
    part = {part.x - corner.second, part.y - corner.first, part.width, 1};
    auto square = squares_.find(corner);
    if (square == squares_.end()) {
      check_memory(squares_.size() + 1, memory_limit);
      square =
          squares_.emplace(corner, Square{Board(count_of(side_), count_of(side_)), part}).first;
    }
    auto& [cells, box] = square->second;
    std::fill_n(&cells(count_of(part.y), count_of(part.x)), part.width, state);
    box = unite(box, part).value_or(part);
  });
}

void StatePlane::copy_to(BoardView cells, Point top_left) const {
  for (std::size_t r = 0; r < cells.rows(); ++r) std::ranges::fill(cells.row(r), 0);
  const Rect area{top_left.x, top_left.y, static_cast<std::int64_t>(cells.cols()),
                  static_cast<std::int64_t>(cells.rows())};
  for_each_corner(area, [&](Corner corner) {
    const auto square = squares_.find(corner);
    if (square == squares_.end()) return;
    const auto& [own, box] = square->second;
    const Rect part =
        overlap(area, {corner.second + box.x, corner.first + box.y, box.width, box.height});
    for (std::int64_t y = part.y; part.width > 0 && y < part.y + part.height; ++y) {
      std::copy_n(&own(count_of(y - corner.first), count_of(part.x - corner.second)), part.width,
                  &cells(count_of(y - area.y), count_of(part.x - area.x)));
    }
  });
}

std::int64_t StatePlane::advance(std::int64_t generations, const Options& options) {
  if (squares_.empty()) return generations;
  generations = std::min(generations, depth_);
  const std::int64_t halo = generations * range_;
  std::set<Corner> reached;
  for (const auto& [corner, square] : squares_) {
    const Rect& box = square.box;
    for_each_image(
        grown({corner.second + box.x, corner.first + box.y, box.width, box.height}, halo),
        [&](Rect part, Point own) {
          for_each_corner({own.x, own.y, part.width, part.height},
                          [&](Corner near) { reached.insert(near); });
        });
  }
  const std::vector<Corner> corners(reached.begin(), reached.end());
  const std::size_t across = count_of(side_ + 2 * halo);
  const std::size_t together =
      std::min(corners.size(), 1 + window_bytes_at_once / (across * across));
  std::vector<std::uint8_t> bytes(together * across * across);
  Options quiet = options;
  quiet.on_progress = nullptr;
  quiet.edge = Edge::dead;
  std::map<Corner, Square> next;
  for (std::size_t first = 0; first < corners.size(); first += together) {
    const BatchView windows(bytes, std::min(together, corners.size() - first), across, across);
    // `each(cells, origin, is_itself)` for the parts of a window.
    const auto for_each_part = [&](std::size_t i, auto each) {
      const Point start{corners[first + i].second - halo, corners[first + i].first - halo};
      for_each_image(
          {start.x, start.y, side_ + 2 * halo, side_ + 2 * halo}, [&](Rect part, Point own) {
            each(windows[i].part({part.x - start.x, part.y - start.y, part.width, part.height}),
                 own, own == Point{part.x, part.y});
          });
    };
    std::ranges::fill(bytes, 0);
    for (std::size_t i = 0; i < windows.count(); ++i)
      for_each_part(i, [&](BoardView cells, Point own, bool) { copy_to(cells, own); });
    evolve_batch(windows, generations, quiet);
    for (std::size_t i = 0; i < windows.count(); ++i) {
      Board kept(across, across);
      for_each_part(i, [&](BoardView cells, Point, bool is_itself) {
        for (std::size_t r = 0; is_itself && r < cells.rows(); ++r)
          std::ranges::copy(cells.row(r), kept.data() + (&cells(r, 0) - windows[i].data()));
      });
      const ConstBoardView middle = ConstBoardView(kept).part({halo, halo, side_, side_});
      const std::optional<Rect> box = bounding_box(middle, options.rule);
      if (!box) continue;
      check_memory(squares_.size() + next.size() + 1, options.memory_limit);
      next.emplace_hint(next.end(), corners[first + i], Square{Board(middle), *box});
    }
  }
  squares_ = std::move(next);
  return generations;
}

}  // namespace simdlife::io::detail
