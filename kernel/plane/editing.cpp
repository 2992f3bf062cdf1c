// Every operation is on quadtrees of the top level, and is done once for each different square.
#include <simdlife/editing.hpp>

#include <stdexcept>
#include <unordered_map>

#include <simdlife/quadtree.hpp>

#include "base/arithmetic.hpp"
#include "plane/cells.hpp"

// NOLINTBEGIN(misc-no-recursion): each call is a level down
namespace simdlife {
namespace {

constexpr int smallest_level = QuadtreeNode::leaf_level;
constexpr int whole_level = QuadtreeNode::top_level;

using Node = std::uint32_t;
using Four = std::array<Node, 4>;

struct FourHash {
  std::size_t operator()(const Four& four) const {
    return static_cast<std::size_t>(
        detail::mix_bits(detail::mix_bits(std::uint64_t{four[0]} << 32 | four[1]) +
                         (std::uint64_t{four[2]} << 32 | four[3])));
  }
};

class Workshop {
 public:
  Node take(const Plane& plane) {
    const Quadtree tree = quadtree_of(plane);
    std::vector<Node> own(tree.size());
    for (std::size_t i = 1; i < tree.size(); ++i) {
      const int level = tree[i].level;
      own[i] = level == smallest_level
                   ? leaf(tree[i].bits)
                   : join(level, [&](std::size_t k) { return own[tree[i].children[k]]; });
    }
    Four corners = nodes_[own.back()].children;
    for (int level = tree.back().level; own.back() != 0 && level < whole_level; ++level) {
      for (std::size_t k = 0; k < 4; ++k)
        corners[k] = join(level, [&](std::size_t i) { return i == 3 - k ? corners[k] : 0; });
    }
    return join(whole_level, [&](std::size_t k) { return corners[k]; });
  }

  /// With all else from `like`. It is on tiles if that is, and so was any other operand.
  Plane give(Node root, const Plane& like, bool on_tiles) {
    // A small pattern needs only the middle, which saves building all the levels above.
    int level = whole_level;
    Four corners = nodes_[root].children;
    const auto is_inner = [&](std::size_t k) {
      Four outer = nodes_[corners[k]].children;
      outer[3 - k] = 0;
      return outer == Four{};
    };
    for (; level > smallest_level + 1 && is_inner(0) && is_inner(1) && is_inner(2) && is_inner(3);
         --level) {
      for (std::size_t k = 0; k < 4; ++k) corners[k] = nodes_[corners[k]].children[3 - k];
    }
    Quadtree tree(1);
    std::vector<Node> numbers(nodes_.size());
    const auto copy = [&](const auto& self, QuadtreeNode node) -> Node {
      for (Node& child : node.children) {
        if (child != 0 && numbers[child] == 0) numbers[child] = self(self, nodes_[child]);
        child = numbers[child];
      }
      tree.push_back(node);
      return static_cast<Node>(tree.size() - 1);
    };
    copy(copy, {level, corners});
    Plane plane = plane_of(tree, limit_);
    plane.set_generation(like.generation());
    if (on_tiles) evolve(plane, 0, {.memory_limit = limit_, .algorithm = Algorithm::tiles});
    plane.set_bounds(like.bounds());
    return plane;
  }

  /// What leaves the root is lost.
  Node move(Node root, std::int64_t dx, std::int64_t dy) {
    known_.clear();
    Four block{};
    block[(dy > 0 ? 2U : 0U) + (dx > 0 ? 1U : 0U)] = root;
    return window(block, whole_level, 0 - static_cast<std::uint64_t>(dx),
                  0 - static_cast<std::uint64_t>(dy));
  }

  /// `origin(x, y, last)` gives the place in a square that a place comes from.
  template <class Origin>
  Node turn(Node node, const Origin& origin) {
    return once({node}, [&] {
      const QuadtreeNode own = nodes_[node];
      const auto from = [&](std::size_t place, std::size_t side) {
        const auto [x, y] = origin(place % side, place / side, side - 1);
        return side * y + x;
      };
      if (own.level > smallest_level)
        return join(own.level,
                    [&](std::size_t k) { return turn(own.children[from(k, 2)], origin); });
      std::uint64_t cells = 0;
      for (std::size_t i = 0; i < 64; ++i) cells |= (own.bits >> from(i, 8) & 1) << i;
      return leaf(cells);
    });
  }

  Node overlay(Node a, Node b, Overlay how) {
    using enum Overlay;
    if (a == 0) return how == either || how == just_one ? b : 0;
    if (b == 0) return how == both ? 0 : a;
    return once({a, b, 0, 0}, [&] {
      const QuadtreeNode one = nodes_[a];
      const QuadtreeNode other = nodes_[b];
      if (one.level > smallest_level)
        return join(one.level, [&](std::size_t k) {
          return overlay(one.children[k], other.children[k], how);
        });
      const std::uint64_t shared = one.bits & other.bits;
      return leaf(how == both     ? shared
                  : how == either ? one.bits | other.bits
                                  : one.bits ^ (how == just_one ? other.bits : shared));
    });
  }

  Node full() {
    Node node = leaf(~std::uint64_t{0});
    for (int level = smallest_level + 1; level <= whole_level; ++level)
      node = join(level, [&](std::size_t) { return node; });
    return node;
  }

  /// Between one operation and the next.
  Workshop& anew() {
    known_.clear();
    return *this;
  }

 private:
  using Table = std::unordered_map<Four, Node, FourHash>;

  template <class Make>
  Node once(const Four& key, const Make& make) {
    if (key == Four{}) return 0;
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    const Node made = make();
    return known_[key] = made;
  }

  Node add(Table& table, const Four& key, const QuadtreeNode& node) {
    constexpr std::size_t bytes_an_entry = 96;
    if (key == Four{}) return 0;
    if (nodes_.size() + known_.size() >
        std::min<std::size_t>(limit_ / bytes_an_entry, UINT32_MAX - 1))
      detail::refuse_memory(limit_);
    const auto [place, is_new] = table.try_emplace(key, static_cast<Node>(nodes_.size()));
    if (is_new) nodes_.push_back(node);
    return place->second;
  }

  Node leaf(std::uint64_t bits) {
    return add(leaves_, {static_cast<Node>(bits), static_cast<Node>(bits >> 32)},
               {smallest_level, {}, bits});
  }

  template <class Quarter>
  Node join(int level, const Quarter& quarter) {
    const Four children{quarter(0), quarter(1), quarter(2), quarter(3)};
    return add(joins_, children, {level, children});
  }

  // The square of that level at (x, y), modulo its side, in a block of four such.
  Node window(const Four& block, int level, std::uint64_t x, std::uint64_t y) {
    return once(block, [&] {
      if (level == smallest_level) {
        std::uint64_t bits = 0;
        for (std::uint64_t row = y % 8 + 8; row-- > y % 8;) {
          const auto byte = [&](std::size_t side) {
            return nodes_[block[row / 8 == 0 ? side : 2 + side]].bits >> row % 8 * 8 & 255;
          };
          bits = bits << 8 | ((byte(0) | byte(1) << 8) >> x % 8 & 255);
        }
        return leaf(bits);
      }
      return join(level, [&](std::size_t k) {
        Four part{};
        for (std::size_t i = 0; i < 4; ++i) {
          const std::size_t col = static_cast<std::size_t>(x >> (level - 1) & 1) + k % 2 + i % 2;
          const std::size_t row = static_cast<std::size_t>(y >> (level - 1) & 1) + k / 2 + i / 2;
          part[i] = nodes_[block[row / 2 * 2 + col / 2]].children[row % 2 * 2 + col % 2];
        }
        return window(part, level - 1, x, y);
      });
    });
  }

  std::size_t limit_ = memory_limit_or_default(0);
  Quadtree nodes_ = Quadtree(1);
  Table leaves_;
  Table joins_;
  Table known_;  // The results of the operation in hand.
};

bool is_on_tiles(const Plane& plane) { return plane.algorithm() == Algorithm::tiles; }

// The root's middle is half a cell left of the origin and half a cell below it, so a turn about
// that needs a small move after it.
template <class Origin>
Plane turned(const Plane& plane, const Origin& origin, Point correction) {
  Workshop shop;
  const Node root = shop.turn(shop.take(plane), origin);
  return shop.give(shop.move(root, correction.x, correction.y), plane, is_on_tiles(plane));
}

}  // namespace

Plane moved(const Plane& plane, std::int64_t dx, std::int64_t dy) {
  const std::optional<Rect> box = bounding_box(plane);
  if (!box) return plane;
  const auto stays = [](std::int64_t first, std::int64_t length, std::int64_t by) {
    return by >= -Plane::max_coordinate - first &&
           by <= Plane::max_coordinate - (first + length - 1);
  };
  if (!stays(box->x, box->width, dx) || !stays(box->y, box->height, dy))
    throw std::out_of_range("the move takes a cell past the last coordinate, 2^62 - 1");
  Workshop shop;
  return shop.give(shop.move(shop.take(plane), dx, dy), plane, is_on_tiles(plane));
}

Plane rotated(const Plane& plane, int quarter_turns) {
  const auto turns = static_cast<std::size_t>(quarter_turns & 3);
  const auto origin = [turns](std::size_t x, std::size_t y, std::size_t end) {
    for (std::size_t i = 0; i < turns; ++i) x = std::exchange(y, end - x);
    return std::pair(x, y);
  };
  constexpr std::array<Point, 4> corrections{{{0, 0}, {0, -1}, {1, -1}, {1, 0}}};
  return turned(plane, origin, corrections[turns]);
}

Plane flipped(const Plane& plane, Axis axis) {
  const auto origin = [axis](std::size_t x, std::size_t y, std::size_t end) {
    return axis == Axis::x ? std::pair(end - x, y) : std::pair(x, end - y);
  };
  return turned(plane, origin, axis == Axis::x ? Point{1, 0} : Point{0, -1});
}

Plane cropped(const Plane& plane, Rect area) {
  if (area.width < 0 || area.height < 0)
    throw std::invalid_argument("an area's size must not be negative");
  Workshop shop;
  const detail::Box box = detail::box_of(area);
  if (box.empty()) return shop.give(0, plane, true);
  constexpr std::int64_t half = Plane::max_coordinate + 1;
  const Node after = shop.move(shop.full(), box.first.x + half, box.first.y + (half - 1));
  const Node before = shop.move(shop.full(), box.last.x - (half - 1), box.last.y - half);
  const Node mask = shop.anew().overlay(after, before, Overlay::both);
  return shop.give(shop.overlay(shop.take(plane), mask, Overlay::both), plane, is_on_tiles(plane));
}

Plane combined(const Plane& a, const Plane& b, Overlay how) {
  Workshop shop;
  const Node first = shop.take(a);
  return shop.give(shop.overlay(first, shop.take(b), how), a, is_on_tiles(a) && is_on_tiles(b));
}

}  // namespace simdlife
// NOLINTEND(misc-no-recursion)
