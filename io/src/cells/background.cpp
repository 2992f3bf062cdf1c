#include "cells/background.hpp"

#include <bitset>
#include <variant>
#include <vector>

#include "cells/cells.hpp"

namespace simdlife::io::detail {
namespace {

bool is_board_under_b0(const Pattern& pattern) {
  return pattern.bounds && pattern.bounds->area.width != 0 && pattern.bounds->area.height != 0 &&
         background_lives(pattern.rule, 1) && !std::holds_alternative<Batch>(pattern.cells);
}

}  // namespace

bool background_lives(const Rule& rule, std::int64_t generation) {
  return rule.is_classic() && (rule.birth() & 1U) != 0 &&
         (generation % 2 != 0 || (rule.survival() >> 8U) != 0);
}

bool background_alternates(const Rule& rule) {
  return background_lives(rule, 0) != background_lives(rule, 1);
}

Options relative_options(Options options, std::int64_t generation) {
  const Rule& rule = options.rule;
  const bool before = background_lives(rule, generation);
  const bool after = background_lives(rule, generation % 2 + 1);
  const std::bitset<512> table = rule.table();
  std::bitset<512> result;
  for (std::size_t block = 0; block < table.size(); ++block) {
    result[block] = table[before ? table.size() - 1 - block : block] != after;
  }
  for (Edge* edge : {&options.edge.top_bottom, &options.edge.left_right}) {
    if (before && *edge == Edge::alive) *edge = Edge::dead;
  }
  options.rule = Rule::from_table(result);
  return options;
}

bool is_relative_board(const Pattern& pattern) {
  return pattern.relative && is_board_under_b0(pattern);
}

bool needs_inverting(const Pattern& pattern, bool relative) {
  if (pattern.relative == relative || !is_board_under_b0(pattern)) return false;
  if (pattern.bounds.value_or(Bounds{}).edge.has(Edge::dead)) {
    throw OptionError(
        OptionError::format,
        "under " + pattern.rule.to_string() +
            ", which has B0, a pattern file has a background that comes alive beyond its dead "
            "edges, as in Golly, and a grid or an array has none, so neither can become the "
            "other; this board can be written as " +
            (relative ? "json, csv, pbm or npy" : "rle, cells or mc") + ", or as a picture");
  }
  return background_lives(pattern.rule, pattern.generation);
}

std::optional<Pattern> recast(const Pattern& pattern, bool relative, std::size_t memory_limit) {
  if (!needs_inverting(pattern, relative)) return std::nullopt;
  Pattern result = with_cells(pattern, held_board(pattern, memory_limit));
  invert(std::get<PackedBoard>(result.cells));
  result.relative = relative;
  return result;
}

void invert(PackedBoard& board) {
  std::vector<std::uint8_t> bits = row_buffer(board);
  for (std::size_t row = 0; !bits.empty() && row < board.rows(); ++row) {
    board.get_row(row, bits);
    for (std::uint8_t& byte : bits) byte = static_cast<std::uint8_t>(~byte);
    board.set_row(row, bits);
  }
}

}  // namespace simdlife::io::detail
