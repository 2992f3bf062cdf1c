// None of this writes to the tree, so threads may share it.
#include <algorithm>
#include <bit>

#include "plane/tree/tree.hpp"
#include "vector/compiler.hpp"

// NOLINTBEGIN(misc-no-recursion): each call is a level down
namespace simdlife::detail {
namespace {

Patch patch_of(const Forest& forest, const Place& place) {
  Patch patch{place.corner, {}};
  const Leaf& leaf = forest.leaf(place.square);
  SIMDLIFE_UNROLL(32)
  for (std::int64_t y = 0; y < leaf_side; ++y)
    patch.rows[static_cast<std::size_t>(y)] = row_of(leaf, y);
  return patch;
}

template <class Value>
Value cells_in(const Leaf& leaf) {
  std::uint64_t count = 0;
  for (std::size_t i = 0; i < 32; i += 2) count += count_bits(two_words(leaf.rows + i));
  return static_cast<Value>(count);
}

void visit_patches(const Tree& tree, const Place& place, Box box, const PatchVisitor& visit) {
  if (place.square == 0 || place.box().within(box).empty()) return;
  if (place.level == leaf_level) return visit(patch_of(tree.forest(), place));
  for (std::size_t i = 0; i < 4; ++i) visit_patches(tree, tree.quarter(place, i), box, visit);
}

// `band` is the live squares of one level that lie side by side, from the left.
void add_band(const Tree& tree, const std::vector<Place>& band, RunJoiner& runs) {
  if (band.empty()) return;
  if (band[0].level == leaf_level) {
    for (std::int64_t y = 0; y < leaf_side; ++y) {
      for (const Place& place : band)
        runs.add({place.corner.x, place.corner.y + y}, row_of(tree.forest().leaf(place.square), y));
    }
    return;
  }
  for (std::size_t west = 0; west < 4; west += 2) {
    std::vector<Place> halves;
    for (const Place& place : band) {
      for (const std::size_t i : {west, west + 1}) {
        if (const Place half = tree.quarter(place, i); half.square != 0) halves.push_back(half);
      }
    }
    add_band(tree, halves, runs);
  }
}

// How far the cells are from one side. `axis` is 1 for x and 2 for y, as in a quarter's index.
std::int64_t margin(const Forest& forest, const Place& top, std::size_t axis, bool far_side) {
  std::vector<Square> nearest{top.square};
  std::vector<Square> next;
  std::int64_t cells = 0;
  for (int level = top.level; level > leaf_level; --level, nearest.swap(next)) {
    next.clear();
    for (const bool far_half : {far_side, !far_side}) {
      for (const Square square : nearest) {
        for (std::size_t i = 0; i < 4; ++i) {
          const Square quarter = forest.quarters(square)[i];
          if (quarter != 0 && ((i & axis) != 0) == far_half) next.push_back(quarter);
        }
      }
      if (!next.empty()) break;
      cells += std::int64_t{1} << (level - 1);
    }
    std::ranges::sort(next);
    next.erase(std::unique(next.begin(), next.end()), next.end());
  }
  std::uint32_t any = 0;
  for (const Square square : nearest) {
    for (std::int64_t y = 0; y < leaf_side; ++y) {
      const std::uint32_t row = row_of(forest.leaf(square), y);
      any |= axis == 1 ? row : (row != 0 ? 1U : 0U) << y;
    }
  }
  return cells + (far_side ? std::countl_zero(any) : std::countr_zero(any));
}

// A square that lies in one of the Squares is counted whole. One that a single line cuts is counted
// in two parts, which repeat along that line as the pattern does. Only where lines meet does the
// count go down to the leaves.
class Counter {
 public:
  Counter(const Tree& tree, const Squares& squares)
      : tree_(tree), squares_(squares), whole_(tree.forest(), cells_in<double>) {}

  void add(const Place& place) {
    const Box box = place.box();
    const Box part = box.within(squares_.box);
    if (place.square == 0 || part.empty()) return;
    const Point first = squares_.square_of(part.first);
    const Point last = squares_.square_of(part.last);
    const Point room = squares_.room_at(part.first);
    const bool all_columns = part.first.x == box.first.x && part.last.x == box.last.x;
    const bool all_rows = part.first.y == box.first.y && part.last.y == box.last.y;
    const auto add_slices = [&](std::size_t axis, std::int64_t Point::*along) {
      std::int64_t from = part.first.*along - place.corner.*along;
      const std::int64_t end = part.last.*along - place.corner.*along;
      const std::int64_t to = from + std::min(room.*along - 1, end - from);
      *squares_.count_of(first) += slice({place.square, place.level, axis, from, to});
      if (to != end)
        *squares_.count_of(last) += slice({place.square, place.level, axis, to + 1, end});
    };
    if (all_rows && first.y == last.y && last.x - first.x <= 1) return add_slices(1, &Point::x);
    if (all_columns && first.x == last.x && last.y - first.y <= 1) return add_slices(2, &Point::y);
    if (place.level == leaf_level) return squares_.add(patch_of(tree_.forest(), place));
    for (std::size_t i = 0; i < 4; ++i) add(tree_.quarter(place, i));
  }

 private:
  /// Columns or rows of a square, `from` and `to` included.
  struct Slice {
    Square square;
    int level;
    std::size_t axis;
    std::int64_t from;
    std::int64_t to;

    friend bool operator==(const Slice&, const Slice&) = default;
  };

  double slice(const Slice& of) {
    if (of.square == 0 || of.from > of.to) return 0;
    const std::int64_t half = std::int64_t{1} << (of.level - 1);
    if (of.from == 0 && of.to - half == half - 1) return whole_(of.square);
    if (of.level == leaf_level) {
      const std::uint32_t chosen = columns(of.from, of.to - of.from + 1);
      Leaf leaf = tree_.forest().leaf(of.square);
      for (std::int64_t y = 0; y < leaf_side; ++y)
        row_of(leaf, y) &= of.axis == 1 ? chosen : 0 - (chosen >> y & 1);
      return cells_in<double>(leaf);
    }
    if (recent_.empty())
      recent_.resize(std::min(
          std::bit_ceil(4 * std::size_t{tree_.forest().nodes.size()} + squares_.counts.size()),
          most_recent));
    const std::uint64_t cut = static_cast<std::uint64_t>(of.from ^ of.to) * golden_key + of.axis;
    const auto hash = static_cast<std::size_t>(mix_bits(cut + 4 * std::uint64_t{of.square}));
    auto& entry = recent_[hash & (recent_.size() - 1)];
    if (entry.first == of) return entry.second;
    double count = 0;
    for (std::size_t i = 0; i < 4; ++i) {
      const std::int64_t start = (i & of.axis) != 0 ? half : 0;
      count +=
          slice({tree_.forest().quarters(of.square)[i], of.level - 1, of.axis,
                 std::max<std::int64_t>(of.from - start, 0), std::min(of.to - start, half - 1)});
    }
    entry = {of, count};
    return count;
  }

  static constexpr std::size_t most_recent = 1 << 18;

  const Tree& tree_;
  const Squares& squares_;
  LeafSums<double> whole_;
  std::vector<std::pair<Slice, double>> recent_;
};

// `twins` has the nodes of `a` that are known to equal one of `b`.
bool same_square(const Forest& a, Square in_a, const Forest& b, Square in_b,
                 std::unordered_map<Square, Square>& twins) {
  if (in_a == 0 || in_b == 0) return in_a == in_b;
  if ((in_a & leaf_flag) != 0) return same_key(a.leaf(in_a), b.leaf(in_b));
  if (const auto [twin, is_new] = twins.emplace(in_a, in_b); !is_new) return twin->second == in_b;
  for (std::size_t i = 0; i < 4; ++i) {
    if (!same_square(a, a.quarters(in_a)[i], b, b.quarters(in_b)[i], twins)) return false;
  }
  return true;
}

}  // namespace

bool cell_at(const Tree& tree, Point cell) {
  Place place = tree.root();
  if (place.box().within({cell, cell}).empty()) return false;
  while (place.level > leaf_level) {
    const Point middle = place.quarter(3, 0).corner;
    place = tree.quarter(place, (cell.x < middle.x ? 0U : 1U) + (cell.y < middle.y ? 0U : 2U));
  }
  const Leaf& leaf = tree.forest().leaf(place.square);
  return (row_of(leaf, cell.y - place.corner.y) >> (cell.x - place.corner.x) & 1) != 0;
}

void for_each_patch(const Tree& tree, Box box, const PatchVisitor& visit) {
  visit_patches(tree, tree.root(), box, visit);
}

void add_runs(const Tree& tree, RunJoiner& runs) { add_band(tree, {tree.root()}, runs); }

void add_counts(const Tree& tree, const Squares& squares) {
  Counter(tree, squares).add(tree.root());
}

bool same_cells(const Tree& a, const Tree& b) {
  std::unordered_map<Square, Square> twins;
  return a.root().level == b.root().level &&
         same_square(a.forest(), a.root().square, b.forest(), b.root().square, twins);
}

Count population_of(const Tree& tree) {
  return LeafSums<Count>(tree.forest(), cells_in<Count>)(tree.root().square);
}

double leaf_places(const Tree& tree) {
  return LeafSums<double>(tree.forest(), [](const Leaf&) { return 1.0; })(tree.root().square);
}

Box live_box(const Forest& forest, const Place& place) {
  const Box all = place.box();
  return {
      {all.first.x + margin(forest, place, 1, false),
       all.first.y + margin(forest, place, 2, false)},
      {all.last.x - margin(forest, place, 1, true), all.last.y - margin(forest, place, 2, true)}};
}

std::optional<Rect> box_round(const Tree& tree) {
  if (tree.root().square == 0) return std::nullopt;
  const auto [first, last] = live_box(tree.forest(), tree.root());
  return Rect{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

}  // namespace simdlife::detail
// NOLINTEND(misc-no-recursion)
