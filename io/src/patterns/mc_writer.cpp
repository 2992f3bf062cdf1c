// Writing a macrocell: from a plane's tree, or from a board's rows as they come.
#include <algorithm>
#include <array>
#include <bit>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "patterns/lines.hpp"
#include "patterns/mc.hpp"
#include "text/rule_text.hpp"

namespace simdlife::io::detail {
namespace {

using Quarters = std::array<std::uint64_t, 4>;

constexpr std::size_t lowest_level = QuadtreeNode::leaf_level;

void write_head(const Pattern& pattern, Sink& sink) {
  constexpr std::size_t longest_text = 5000;  // Golly takes a line of up to 10,000 bytes.
  sink.put("[M2] (simdlife)\n#R " + join_rule(pattern) + "\n");
  if (pattern.generation != 0) sink.put("#G " + std::to_string(pattern.generation) + "\n");
  write_text_lines(pattern, {"#N", "#O", "#C", longest_text}, sink);
}

std::string leaf_line(std::uint64_t bits) {
  std::string line;
  for (; bits != 0; bits >>= 8U) {
    for (std::uint64_t row = bits & 0xffU; row != 0; row >>= 1U)
      line += (row & 1U) != 0 ? '*' : '.';
    line += '$';
  }
  return line + '\n';
}

template <class Numbers>
std::string branch_line(std::size_t level, const Numbers& children) {
  std::string line = std::to_string(level);
  for (const auto child : children) {
    line += ' ';
    line += std::to_string(child);
  }
  return line + '\n';
}

// Takes a board's runs in reading order, and holds one unfinished row of nodes at each level.
class BandWriter {
 public:
  // The board lies round the origin. Golly reads a root that is a leaf as empty.
  BandWriter(Size size, Sink& sink)
      : sink_(sink),
        top_(std::max<std::size_t>(
            static_cast<std::size_t>(
                std::bit_width(static_cast<std::uint64_t>(std::max(size.width, size.height) + 1))),
            lowest_level + 1)),
        left_(half() - static_cast<std::size_t>(size.width / 2)),
        above_(half() - 1 - static_cast<std::size_t>(size.height / 2)),
        branches_(top_ + 1) {
    const std::size_t right = left_ + static_cast<std::size_t>(size.width) - 1;
    leaves_.resize(place(right, lowest_level) + 1);
    for (std::size_t level = lowest_level + 1; level <= top_; ++level) {
      branches_[level].resize(place(right, level) + 1);
    }
  }

  // In the board's own columns and rows.
  void add(Run run) {
    const std::size_t y = above_ + static_cast<std::size_t>(run.y);
    if (y != y_) finish_below(static_cast<std::size_t>(std::bit_width(y ^ y_)));
    y_ = y;
    const std::size_t first = left_ + static_cast<std::size_t>(run.x);
    for (std::size_t x = first; x < first + static_cast<std::size_t>(run.length); ++x) {
      leaves_[place(x, lowest_level)] |= std::uint64_t{1} << (8 * (y % 8) + x % 8);
    }
  }

  void finish() { finish_below(top_ + 1); }

 private:
  // More lines than this are not remembered, so a large board may repeat a node.
  static constexpr std::size_t most_known = std::size_t{1} << 16;

  [[nodiscard]] std::size_t half() const { return std::size_t{1} << (top_ - 1); }

  // The index in its row of the node that covers column `x` of the root.
  [[nodiscard]] std::size_t place(std::size_t x, std::size_t level) const {
    return (x >> level) - (left_ >> level);
  }

  void finish_below(std::size_t end) {
    for (std::size_t i = 0; end > lowest_level && i < leaves_.size(); ++i) {
      if (leaves_[i] != 0) put(leaf_line(std::exchange(leaves_[i], 0)), lowest_level, i);
    }
    for (std::size_t level = lowest_level + 1; level < std::min(end, top_ + 1); ++level) {
      std::vector<Quarters>& row = branches_[level];
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (row[i] != Quarters{}) put(branch_line(level, std::exchange(row[i], {})), level, i);
      }
    }
  }

  void put(std::string line, std::size_t level, std::size_t index) {
    if (known_.size() == most_known) known_.clear();
    const auto [node, is_new] = known_.try_emplace(std::move(line), count_ + 1);
    if (is_new) {
      sink_.put(node->first);
      ++count_;
    }
    if (level == top_) return;
    const std::size_t column = index + (left_ >> level);
    branches_[level + 1][place(column << level, level + 1)][2 * ((y_ >> level) % 2) + column % 2] =
        node->second;
  }

  Sink& sink_;
  std::size_t top_;    // the root's level
  std::size_t left_;   // the root's columns before the board
  std::size_t above_;  // and its rows
  std::size_t y_ = 0;  // the root's row of the last run
  std::vector<std::uint64_t> leaves_;
  std::vector<std::vector<Quarters>> branches_;  // by level
  std::unordered_map<std::string, std::uint64_t> known_;
  std::uint64_t count_ = 0;
};

}  // namespace

void write_macrocell(const Pattern& head, const Plane& cells, Sink& sink) {
  const Quadtree tree = quadtree_of(cells);
  write_head(head, sink);
  for (std::size_t i = 1; i < tree.size(); ++i) {
    const auto level = static_cast<std::size_t>(tree[i].level);
    sink.put(level == lowest_level ? leaf_line(tree[i].bits)
                                   : branch_line(level, tree[i].children));
  }
}

void write_macrocell(const Pattern& pattern, std::size_t memory_limit, Sink& sink) {
  if (!pattern.bounds) return write_macrocell(pattern, to_plane(pattern, memory_limit), sink);
  if (const auto* board = std::get_if<PackedBoard>(&pattern.cells)) {
    return write_macrocell_blocks(pattern, one_block(*board), sink);
  }
  // A bounded grid in a file lies round the origin, so the cells move with it.
  const Rect& area = pattern.bounds->area;
  const Rect grid = centred({area.width, area.height});
  Runs moved;
  for_each_run(pattern, [&](Run run) {
    moved.append({run.x - area.x + grid.x, run.y - area.y + grid.y, run.length});
  });
  write_macrocell(pattern, to_plane({.cells = std::move(moved)}, memory_limit), sink);
}

void write_macrocell_blocks(const Pattern& head, const Blocks& blocks, Sink& sink) {
  constexpr std::uint64_t bytes_a_column = 5;  // in a BandWriter
  const auto cols = static_cast<std::uint64_t>(blocks.size.width);
  check_row_memory(cols, bytes_a_column * cols);
  write_head(head, sink);
  if (blocks.size.width == 0) return;
  BandWriter writer(blocks.size, sink);
  blocks.for_each([&](const PackedBoard& block, std::size_t first_row) {
    for_each_run(block, {0, static_cast<std::int64_t>(first_row)},
                 [&](Run run) { writer.add(run); });
  });
  writer.finish();
}

}  // namespace simdlife::io::detail
