// MCell: lines of keywords, of which each "#L" has some of the runs.
#include <algorithm>
#include <string>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "patterns/lines.hpp"
#include "patterns/state_runs.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

void check_game(std::string_view game) {
  const std::string name = lower(game);
  if (name == "life" || name == "generations" || name == "larger than life") return;
  throw std::invalid_argument("MCell's game " + quote(game) +
                              " is not supported; Life, Generations and Larger than Life are");
}

// MCell, and Golly after it, round the other way from RLE where a pattern cannot be centred.
Pattern placed_as_mcell_does(PatternBuilder& builder, bool own_board) {
  const Size extent = builder.extent();
  const std::optional<Bounds> bounds = builder.settle_bounds();
  if (!own_board || !bounds) return builder.finish(extent);
  const auto start = [](std::int64_t length, std::int64_t side) {
    return length > side ? -(side / 2) : (side + 1 - length) / 2 - side / 2;
  };
  const Rect box = builder.live_area();
  const auto fitted = [&](std::int64_t first, std::int64_t length, std::int64_t side) {
    return std::min(start(length, side), side - side / 2 - first - length);
  };
  return builder.finish_at({fitted(box.x, box.width, bounds->area.width),
                            fitted(box.y, box.height, bounds->area.height)});
}

Pattern read_mcl(Source& source, const ReadOptions& options) {
  PatternBuilder builder(source, options);
  StateRuns runs(builder, 'a', {}, Rule().with_states(256));
  std::optional<Size> board;
  bool wraps = false;
  bool has_rule = false;  // one that we run
  bool needs_rule = false;
  while (!source.skip_any(white_space).empty()) {
    const std::string line = source.take_line();
    const std::size_t gap = std::min(line.find_first_of(blanks), line.size());
    const std::string key = lower(line.substr(0, gap));
    const std::string_view value = trim(std::string_view(line).substr(gap));
    if (key == "#l") {
      runs.read(value);
    } else if (key == "#d") {
      builder.add_comment(value);
    } else if (key == "#game" && !options.rule) {
      check_game(value);
      needs_rule = lower(value) != "life";
    } else if ((key == "#rule" || key == "#golly") && !has_rule) {
      builder.set_rule(value);
      has_rule = is_rule(value);
    } else if (key == "#wrap") {
      wraps = value != "0";
    } else if (key == "#board") {
      board = parse_size_line(value);
      if (!board) source.fail("#BOARD needs a size such as 300x200, not " + quote(value));
      check_size(*board);
    } else if (key == "#div" && !value.empty()) {
      builder.pattern().warnings.emplace_back("MCell's diversities (#DIV) are not run");
    } else if (!key.starts_with('#')) {
      source.fail("a line of an MCell file starts with a keyword such as #L, not " + quote(key));
    }
  }
  if (needs_rule && !has_rule)
    source.fail("the game needs a #RULE line, or a rule given beside the file");
  if (board) builder.pattern().bounds = Bounds{centred(*board), wraps ? Edge::wrap : Edge::dead};
  // MCell's colours of a two-state game are only ages, and it takes any other stray state as 1.
  const int states = (has_rule ? builder.pattern().rule : options.rule.value_or(Rule())).states();
  std::vector<std::uint8_t>& cells = builder.pattern().states;
  std::ranges::replace_if(
      cells, [&](int state) { return state >= states; }, std::uint8_t{1});
  return placed_as_mcell_does(builder, board && !options.size);
}

}  // namespace

Codec mcl_codec() {
  return {[](std::string_view start) { return surely_if(has_signature(start, "#mcell")); },
          read_mcl, nullptr};
}

}  // namespace simdlife::io::detail
