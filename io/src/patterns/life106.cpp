// Life 1.06: a line "x y" for each live cell.
#include <algorithm>
#include <optional>
#include <string>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "formats/formats.hpp"
#include "patterns/drawing.hpp"
#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::string_view life106_signature = "#life1.06";

// Puzzles often give a board's size, in either order, and then its live cells.
class SizeWatch {
 public:
  void add(Point cell) {
    if (!first_) {
      first_ = cell;
      return;
    }
    negative_ |= std::min(cell.x, cell.y) < 0;
    const Point far = farthest_.value_or(cell);
    farthest_ = Point{std::max(far.x, cell.x), std::max(far.y, cell.y)};
  }

  void warn(Pattern& pattern) const {
    if (!first_ || !farthest_ || negative_) return;
    const auto [narrow, wide] = std::minmax(first_->x, first_->y);
    if (narrow > 1 && std::min(farthest_->x, farthest_->y) <= narrow &&
        std::max(farthest_->x, farthest_->y) <= wide) {
      pattern.warnings.push_back("the first pair, " + std::to_string(first_->x) + " " +
                                 std::to_string(first_->y) +
                                 ", is read as a live cell; if it is the board's size, remove it");
    }
  }

 private:
  std::optional<Point> first_;
  std::optional<Point> farthest_;  // of the others
  bool negative_ = false;
};

Pattern read_life106(Source& source, const ReadOptions& options) {
  PatternBuilder builder(source, options);
  builder.keep_positions();
  const bool is_signed = has_signature(source.peek(surveyed), life106_signature);
  SizeWatch watch;
  while (!source.skip_any(white_space).empty()) {
    const std::string line = source.take_line();
    if (line[0] != '#') {
      const Point cell = parse_position(line);
      builder.add({cell.x, cell.y, 1});
      watch.add(cell);
    } else if (const auto [tag, text] = split_hash_line(line); tag == 'p') {
      if (parse_position(text) != Point{0, 0}) {
        source.fail("Life 1.06 gives each cell its position, and has no #P line");
      }
    } else if (!has_signature(line, life106_signature)) {
      builder.read_hash_line(line);
    }
  }
  if (!is_signed) watch.warn(builder.pattern());
  return builder.finish();
}

// Not every program expects "#" lines here, so the only one is for a rule that is not Conway's.
void write_life106(const Pattern& pattern, Sink& sink) {
  if (pattern.generation % 2 != 0 && background_alternates(pattern.rule)) {
    throw OptionError(
        OptionError::format,
        "under " + pattern.rule.to_string() +
            " an odd generation has a live background, which Life 1.06 cannot record; RLE can");
  }
  sink.put("#Life 1.06\n");
  if (pattern.rule != Rule{}) {
    sink.put("#R " + pattern.rule.to_string() + "\n");
  }
  for_each_run(pattern, [&](Run run) {
    const std::string rest = " " + std::to_string(run.y) + "\n";
    for (std::int64_t x = run.x; x < run.x + run.length; ++x) {
      sink.put(std::to_string(x));
      sink.put(rest);
    }
  });
}

Fit fits_life106(std::string_view start) {
  const bool is_signed = has_signature(start, life106_signature);
  for (std::string_view rest = start; !rest.empty();) {
    const std::string_view line = trim(take_until(rest, '\n'));
    if (line.empty() || line[0] == '#') continue;
    // A pair above a drawing is its size.
    if (!is_signed) return well_if(parse_point(line) && !survey_drawing(start).fits);
    return surely_if(line.find_first_of("=$!") == std::string_view::npos);
  }
  return surely_if(is_signed);
}

}  // namespace

Codec life106_codec() { return {fits_life106, read_life106, write_life106}; }

}  // namespace simdlife::io::detail
