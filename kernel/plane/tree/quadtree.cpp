// Between a tree, whose leaves are 32 x 32, and a Quadtree, whose leaves are 8 x 8.
#include "plane/tree/tree.hpp"

// NOLINTBEGIN(misc-no-recursion): each call is a level down
namespace simdlife::detail {
namespace {

// `corner` counts from the leaf's own, and may be outside it.
void draw_node(const Quadtree& quadtree, std::size_t index, Point corner, Leaf& leaf) {
  const QuadtreeNode& node = quadtree[index];
  if (index == 0) return;
  if (node.level == QuadtreeNode::leaf_level) {
    for (std::int64_t y = std::max<std::int64_t>(-corner.y, 0); y < 8 && corner.y + y < leaf_side;
         ++y) {
      const auto row = static_cast<std::uint32_t>(node.bits >> (8 * y) & 0xff);
      row_of(leaf, corner.y + y) |= corner.x >= 0 ? row << corner.x : row >> -corner.x;
    }
    return;
  }
  for (std::size_t i = 0; i < 4; ++i) {
    const Place quarter = Place{0, node.level, corner}.quarter(i, 0);
    if (!quarter.box().within(Patch{}.box()).empty())
      draw_node(quadtree, node.children[i], quarter.corner, leaf);
  }
}

Leaf leaf_of(const Quadtree& quadtree, std::size_t index, Point corner = {}) {
  Leaf leaf{};
  draw_node(quadtree, index, corner, leaf);
  return leaf;
}

class QuadtreeWriter {
 public:
  explicit QuadtreeWriter(const Forest& forest) : forest_(forest) {}

  std::uint32_t add(Square square, int level) {
    if (square == 0) return 0;
    std::uint32_t& known = squares_[square];
    if (known != 0) return known;
    if (level == leaf_level) return known = add_part(forest_.leaf(square), {0, level, {}});
    QuadtreeNode node{level};
    for (std::size_t i = 0; i < 4; ++i)
      node.children[i] = add(forest_.quarters(square)[i], level - 1);
    return known = append(node);
  }

  Quadtree take() { return std::move(nodes_); }

 private:
  using Key = std::array<std::uint64_t, 2>;
  struct KeyHash {
    std::size_t operator()(const Key& key) const {
      return static_cast<std::size_t>(mix_bits(mix_bits(key[0]) + key[1]));
    }
  };

  std::uint32_t append(const QuadtreeNode& node) {
    nodes_.push_back(node);
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }

  std::uint32_t add_part(const Leaf& leaf, const Place& part) {
    QuadtreeNode node{part.level};
    Key key{0, UINT64_MAX};
    if (part.level == QuadtreeNode::leaf_level) {
      for (std::int64_t y = 0; y < 8; ++y)
        node.bits |= std::uint64_t{row_of(leaf, part.corner.y + y) >> part.corner.x & 0xff}
                     << (8 * y);
      key[0] = node.bits;
    } else {
      for (std::size_t i = 0; i < 4; ++i) node.children[i] = add_part(leaf, part.quarter(i, 0));
      key = {two_words(&node.children[0]), two_words(&node.children[2])};
    }
    if (node.bits == 0 && is_empty(node.children)) return 0;
    std::uint32_t& known = parts_[key];
    return known != 0 ? known : known = append(node);
  }

  const Forest& forest_;
  Quadtree nodes_ = Quadtree(1);
  std::unordered_map<Square, std::uint32_t> squares_;
  std::unordered_map<Key, std::uint32_t, KeyHash> parts_;
};

}  // namespace

Tree::Tree(const Quadtree& quadtree, std::size_t limit) {
  if (quadtree.size() < 2) return;
  std::vector<Square> squares(quadtree.size());
  for (std::size_t i = 1; i < quadtree.size(); ++i) {
    Quarters quarters = quadtree[i].children;
    for (Square& quarter : quarters) quarter = squares[quarter];
    if (quadtree[i].level == leaf_level)
      squares[i] = forest_.square_of(leaf_of(quadtree, i), limit);
    if (quadtree[i].level > leaf_level) squares[i] = forest_.square_of(quarters, limit);
  }
  const int level = quadtree.back().level;
  if (level < least_level) {  // Its middle is a corner of each of the root's leaves.
    const std::int64_t half = std::int64_t{1} << (level - 1);
    Quarters quarters;
    for (std::size_t i = 0; i < 4; ++i) {
      const Point corner{(i % 2 == 0 ? leaf_side : 0) - half, (i < 2 ? leaf_side : 0) - half};
      quarters[i] = forest_.square_of(leaf_of(quadtree, squares.size() - 1, corner), limit);
    }
    squares.back() = forest_.square_of(quarters, limit);
  }
  if (!forest_.reserve(static_cast<std::size_t>(top_level), limit)) refuse_memory(limit);
  take_root(squares.back(), std::max(level, least_level));
}

Quadtree to_quadtree(const Tree& tree) {
  QuadtreeWriter writer(tree.forest());
  writer.add(tree.root().square, tree.root().level);
  return writer.take();
}

}  // namespace simdlife::detail
// NOLINTEND(misc-no-recursion)
