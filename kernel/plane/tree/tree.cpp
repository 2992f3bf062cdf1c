// Making a tree, and keeping its root.
#include "plane/tree/tree.hpp"

#include <algorithm>
#include <bit>

namespace simdlife::detail {
namespace {

// The part of a patch that lies in one leaf.
struct LeafShare {
  Point leaf;
  const Patch* patch;
};

std::vector<LeafShare> shares_of(std::span<const Patch> patches) {
  std::vector<LeafShare> shares;
  for (const Patch& patch : patches) {
    const Point first{patch.corner.x & -leaf_side, ((patch.corner.y - 1) & -leaf_side) + 1};
    const Point room{first.x + leaf_side - patch.corner.x, first.y + leaf_side - patch.corner.y};
    std::array<std::uint32_t, 2> any{};
    for (std::int64_t y = 0; y < leaf_side; ++y)
      any[y < room.y ? 0 : 1] |= patch.rows[static_cast<std::size_t>(y)];
    for (std::size_t i = 0; i < 4; ++i) {
      const std::uint32_t west = columns(0, room.x);
      if ((any[i / 2] & (i % 2 == 0 ? west : ~west)) == 0) continue;
      shares.push_back({Place{0, leaf_level + 1, first}.quarter(i, 0).corner, &patch});
    }
  }
  return shares;
}

// Adds to `places` one for each square that is not empty.
// NOLINTNEXTLINE(misc-no-recursion): each call is a level down
Square build(Forest& forest, const Place& place, std::span<LeafShare> shares, std::size_t limit,
             std::size_t& places) {
  if (shares.empty()) return 0;
  ++places;
  if (place.level == leaf_level) {
    Leaf leaf{};
    for (const LeafShare& share : shares) {
      const std::int64_t right = share.patch->corner.x - place.corner.x;
      const std::int64_t down = share.patch->corner.y - place.corner.y;
      for (std::int64_t y = std::max<std::int64_t>(down, 0);
           y < std::min(leaf_side, leaf_side + down); ++y) {
        const std::uint32_t row = share.patch->rows[static_cast<std::size_t>(y - down)];
        row_of(leaf, y) |= right >= 0 ? row << right : row >> -right;
      }
    }
    return forest.square_of(leaf, limit);
  }
  const Point middle = place.quarter(3, 0).corner;
  const auto is_west = [&](const LeafShare& share) { return share.leaf.x < middle.x; };
  const auto south = std::partition(shares.begin(), shares.end(), [&](const LeafShare& share) {
    return share.leaf.y < middle.y;
  });
  const std::array cuts{shares.begin(), std::partition(shares.begin(), south, is_west), south,
                        std::partition(south, shares.end(), is_west), shares.end()};
  Quarters quarters;
  for (std::size_t i = 0; i < 4; ++i)
    quarters[i] = build(forest, place.quarter(i, 0), {cuts[i], cuts[i + 1]}, limit, places);
  return forest.square_of(quarters, limit);
}

// NOLINTNEXTLINE(misc-no-recursion): each call is a level down
Square copy_square(const Forest& from, Square square, Forest& to,
                   std::unordered_map<Square, Square>& copies) {
  if (square == 0) return 0;
  if ((square & leaf_flag) != 0) return to.square_of(from.leaf(square));
  if (const auto found = copies.find(square); found != copies.end()) return found->second;
  Quarters quarters = from.quarters(square);
  for (Square& quarter : quarters) quarter = copy_square(from, quarter, to, copies);
  return copies[square] = to.square_of(quarters);
}

}  // namespace

Tree::Tree(const Tree& other) : level_(other.level_) {
  std::unordered_map<Square, Square> copies;
  root_ = copy_square(other.forest_, other.root_, forest_, copies);
}

void Tree::assign(std::span<const Patch> patches, std::size_t limit) {
  std::vector<LeafShare> shares = shares_of(patches);
  int level = least_level;
  for (const LeafShare& share : shares) {
    while (place_of(0, level).box().within({share.leaf, share.leaf}).empty()) ++level;
  }
  std::size_t places = 0;
  root_ = build(forest_, place_of(0, level), shares, limit, places);
  level_ = level;
  // Cells that lie far apart have many nodes each, and those cost a short jump as much as a long
  // one.
  const std::size_t depth = places / (shares.size() + 1);
  constexpr double work_a_node = 36;  // Four overlapping squares of a jump hold its cells.
  pace_ = {.work = work_a_node * static_cast<double>(places - std::min(places, shares.size()))};
  pace_.stride *= static_cast<std::int64_t>(std::bit_ceil(depth * depth));
}

Square Tree::widened(Square square) {
  Quarters outer{};
  for (std::size_t i = 0; i < 4; ++i) {
    Quarters inner{};
    inner[3 - i] = forest_.quarters(square)[i];
    outer[i] = forest_.intern(inner);
  }
  return forest_.intern(outer);
}

void Tree::narrow(Square& square, int& level) {
  for (; level > least_level; --level) {
    const Quarters& outer = forest_.quarters(square);
    for (std::size_t i = 0; i < 4; ++i) {
      Quarters rim = forest_.quarters(outer[i]);
      rim[3 - i] = 0;
      if (!is_empty(rim)) return;
    }
    square = forest_.middle(outer);
  }
}

void Tree::take_root(Square square, int level) {
  narrow(square, level);
  if (level > top_level) refuse_growth();
  if (level == top_level) {
    const Box box = live_box(forest_, place_of(square, level));
    if (box.within(whole_plane) != box) refuse_growth();
  }
  root_ = square;
  level_ = level;
}

void Tree::shed() {
  forest_.collect(root_, {}, 0);
  forest_.nodes.free_spare_arenas();
  forest_.leaves.free_spare_arenas();
  forest_.nodes.free_spare_index();
  forest_.leaves.free_spare_index();
  used_when_tidy_ = forest_.used();
  ration_ = {};
}

}  // namespace simdlife::detail
