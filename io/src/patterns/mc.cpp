// Reading a macrocell, as a tree or expanded.
#include "patterns/mc.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "cells/limits.hpp"
#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr const char* beyond_the_plane =
    "the tree is too deep: it has a cell beyond coordinate 2^62 - 1";
constexpr std::string_view macrocell_signature = "[m2]";
constexpr std::int64_t leaf_level = QuadtreeNode::leaf_level;
constexpr std::int64_t top_level = 61;  // the first to cover every coordinate of a Pattern
constexpr std::size_t bytes_a_run = 2;
// A block of 64x64 with a live cell takes two generations of bits when it runs.
constexpr std::int64_t block_level = 6;
constexpr std::size_t bytes_a_block = 1024;

using Children = std::array<std::size_t, 4>;

struct Node {
  std::int64_t level = 0;
  Children children{};
  std::uint64_t bits = 0;  // up to leaf_level: cell (x, y) is bit 8 y + x
  std::size_t cost = 0;    // the bytes it takes when expanded; 0 if it is empty
  std::uint64_t line = 0;
};

struct Placed {
  std::int64_t x;
  std::size_t node;
};

std::size_t saturating_sum(std::size_t a, std::size_t b) {
  return a + std::min(b, std::numeric_limits<std::size_t>::max() - a);
}

Node make_leaf(std::int64_t level, std::uint64_t bits) {
  const std::uint64_t run_starts = bits & ~((bits << 1U) & 0xfefe'fefe'fefe'fefeU);
  return {level, {}, bits, bytes_a_run * static_cast<std::size_t>(std::popcount(run_starts))};
}

class MacrocellReader {
 public:
  MacrocellReader(Source& source, const ReadOptions& options)
      : source_(source), options_(options), builder_(source, options) {}

  Pattern read(std::optional<Plane>* tree) {
    source_.skip_any(white_space);
    if (!has_signature(source_.take_line(), macrocell_signature)) {
      source_.fail("a macrocell file starts with [M2]");
    }
    while (!source_.skip_any(white_space).empty()) {
      read_line(trim(source_.take_line()));
    }
    const bool on_the_plane =
        !options_.size && !options_.strip &&
        (options_.infinite || (!builder_.pattern().bounds && !builder_.pattern().strip));
    if (tree != nullptr && on_the_plane && nodes_.back().cost != 0 &&
        nodes_.back().level > leaf_level) {
      *tree = as_plane();
      if (*tree) return builder_.take();
    }
    builder_.require_memory(saturating_sum(nodes_.back().cost, nodes_.capacity() * sizeof(Node)));
    if (nodes_.back().cost != 0) {
      builder_.keep_positions();
      shrink_root(top_level, beyond_max_coordinate);
      const std::int64_t level = nodes_.back().level;
      const std::int64_t half = std::int64_t{1} << (level - 1);
      expand({{-half, nodes_.size() - 1}}, level, 1 - half);
    }
    return builder_.finish();
  }

 private:
  void read_line(std::string_view line) {
    if (line[0] != '#') {
      if (nodes_.size() == nodes_.capacity()) {
        builder_.require_memory(3 * nodes_.size() * sizeof(Node));
      }
      nodes_.push_back(line[0] >= '0' && line[0] <= '9' ? read_branch(line) : read_leaf(line));
      nodes_.back().line = source_.line();
    } else if (const auto [tag, text] = split_hash_line(line);
               tag != 'n' && tag != 'o' && tag != 'c' && tag != 'd' &&
               (tag == ' ' || (line[1] != 'R' && line[1] != 'G'))) {
      builder_.add_comment(line.substr(1));  // as "#r" and "#g" are to Golly
    } else if (tag == 'g') {
      const auto generation = parse_integer(text);
      if (!generation) {
        source_.fail("the generation must be a whole number of at most 64 bits, not " +
                     quote(trim(text)));
      }
      builder_.pattern().generation = *generation;
    } else {
      builder_.read_hash_line(line);
    }
  }

  [[nodiscard]] Node read_leaf(std::string_view line) const {
    std::uint64_t bits = 0;
    unsigned x = 0;
    unsigned y = 0;
    for (const char c : line) {
      if (c == '$') {
        x = 0;
        ++y;
      } else if (c != '.' && c != '*') {
        source_.fail("unexpected " + quote({&c, 1}) + " among the cells");
      } else if (x >= 8 || y >= 8) {
        source_.fail("a leaf is larger than 8x8 cells");
      } else {
        bits |= static_cast<std::uint64_t>(c == '*') << (8 * y + x++);
      }
    }
    return make_leaf(leaf_level, bits);
  }

  Node read_branch(std::string_view line) {
    const auto take_number = [&, whole = line] {
      line = trim_left(line);
      const std::string_view word = line.substr(0, line.find_first_of(blanks));
      line.remove_prefix(word.size());
      const auto value = parse_integer(word);
      if (!value || *value < 0) {
        source_.fail("a node is a level and four children, not " + quote(whole));
      }
      return *value;
    };
    const std::int64_t level = take_number();
    Children children{};
    for (std::size_t& child : children) {
      child = static_cast<std::size_t>(take_number());
    }
    if (level == 0 || !line.empty()) {
      source_.fail("a node is a level from 1 and four children");
    }
    return make_branch(level, children);
  }

  Node make_branch(std::int64_t level, const Children& children) {
    Node node{level, children};
    for (std::size_t i = 0; i < children.size(); ++i) {
      const Node child = level == 1 ? cell(children[i]) : child_of(level, children[i]);
      node.cost = saturating_sum(node.cost, child.cost);
      if (level <= leaf_level) {
        node.bits |= child.bits << ((8 * (i / 2) + i % 2) << (level - 1));
      }
    }
    if (level == block_level && node.cost != 0) {
      node.cost += bytes_a_block;
    }
    return level <= leaf_level ? make_leaf(level, node.bits) : node;
  }

  Node cell(std::size_t state) {
    constexpr std::size_t boundary = 6;
    constexpr std::size_t last_of_super = 25;
    const Alphabet alphabet = builder_.alphabet();
    if (state > (alphabet == Alphabet::life_super     ? last_of_super
                 : alphabet == Alphabet::life_history ? boundary
                                                      : 1)) {
      source_.fail("a cell has state " + std::to_string(state) + "; only two states are supported");
    }
    if (state == boundary) {
      builder_.warn_of_boundary_cells();
    }
    return make_leaf(0, state % 2);
  }

  [[nodiscard]] Node child_of(std::int64_t level, std::size_t index) const {
    if (index >= nodes_.size()) {
      source_.fail("node " + std::to_string(index) + " is used before it is defined");
    }
    if (index != 0 && nodes_[index].level != level - 1) {
      source_.fail("node " + std::to_string(index) + " is not one level below its parent");
    }
    return nodes_[index];
  }

  // A root too wide for coordinates gives way to its middle, if the rest is empty.
  void shrink_root(std::int64_t level, const char* otherwise) {
    while (nodes_.back().level > level) {
      const Node root = nodes_.back();
      Children middle{};
      for (std::size_t i = 0; i < middle.size(); ++i) {
        const Node& quarter = nodes_[root.children[i]];
        middle[i] = quarter.children[3 - i];
        for (std::size_t k = 0; k < middle.size(); ++k) {
          if (k != 3 - i && nodes_[quarter.children[k]].cost != 0) source_.fail(otherwise);
        }
      }
      nodes_.back() = make_branch(root.level - 1, middle);
    }
  }

  // None if the tree exceeds the memory limit, which a few cells, expanded, may still fit.
  std::optional<Plane> as_plane() {
    shrink_root(QuadtreeNode::top_level, beyond_the_plane);
    if (nodes_.size() > std::numeric_limits<std::uint32_t>::max()) return std::nullopt;
    Quadtree tree(nodes_.size(), {.level = leaf_level});
    for (std::size_t i = 1; i < nodes_.size(); ++i) {
      const Node& node = nodes_[i];
      // No node that the root reaches has one of these as a child.
      if (node.level < leaf_level || node.level > QuadtreeNode::top_level) continue;
      tree[i] = {.level = static_cast<int>(node.level), .bits = node.bits};
      std::ranges::transform(node.children, tree[i].children.begin(),
                             [](std::size_t child) { return static_cast<std::uint32_t>(child); });
    }
    try {
      return plane_of(tree, options_.memory_limit);
    } catch (const std::out_of_range&) {
      source_.fail(beyond_the_plane);
    } catch (const std::length_error&) {
      return std::nullopt;
    }
  }

  // `band` is all the live nodes of a level whose top is at `y`, from the left. Taking their upper
  // halves and then their lower halves gives the cells in reading order.
  // NOLINTNEXTLINE(misc-no-recursion): at most top_level deep
  void expand(const std::vector<Placed>& band, std::int64_t level, std::int64_t y) {
    if (level <= leaf_level) {
      add_leaves(band, y);
      return;
    }
    const std::int64_t half = std::int64_t{1} << (level - 1);
    for (const bool south : {false, true}) {
      std::vector<Placed> halves;
      for (const Placed& parent : band) {
        for (const bool east : {false, true}) {
          const std::size_t child =
              nodes_[parent.node].children[(south ? 2U : 0U) + (east ? 1U : 0U)];
          if (nodes_[child].cost != 0) {
            halves.push_back({parent.x + (east ? half : 0), child});
          }
        }
      }
      if (!halves.empty()) {
        expand(halves, level - 1, y + (south ? half : 0));
      }
    }
  }

  void add_leaves(const std::vector<Placed>& band, std::int64_t y) {
    for (int row = 0; row < 8; ++row) {
      for (const Placed& leaf : band) {
        for (std::uint64_t bits = (nodes_[leaf.node].bits >> (8 * row)) & 0xffU; bits != 0;) {
          const int first = std::countr_zero(bits);
          const int length = std::countr_one(bits >> first);
          builder_.add({leaf.x + first, y + row, length}, nodes_[leaf.node].line);
          bits &= ~std::uint64_t{0} << (first + length);
        }
      }
    }
  }

  Source& source_;
  const ReadOptions& options_;
  PatternBuilder builder_;
  std::vector<Node> nodes_{Node{}};  // node 0 is empty, at any level
};

Pattern read_mc(Source& source, const ReadOptions& options) {
  return read_macrocell(source, options, nullptr);
}

void write_mc(const Pattern& pattern, Sink& sink) { write_macrocell(pattern, 0, sink); }

Fit fits_mc(std::string_view start) { return surely_if(has_signature(start, macrocell_signature)); }

}  // namespace

Pattern read_macrocell(Source& source, const ReadOptions& options, std::optional<Plane>* tree) {
  return MacrocellReader(source, options).read(tree);
}

Codec mc_codec() { return {fits_mc, read_mc, write_mc, write_macrocell_blocks}; }

}  // namespace simdlife::io::detail
