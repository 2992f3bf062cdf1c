// Life 1.06: a line "x y" for each live cell.
#include <string>

#include "cells.hpp"
#include "formats.hpp"
#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::string_view life106_signature = "#life1.06";

Pattern read_life106(Source& source, const ReadOptions& options) {
  PatternBuilder builder(options);
  builder.keep_positions();
  while (!source.skip_any(white_space).empty()) {
    const std::string line = source.take_line();
    if (line[0] != '#') {
      const Point cell = parse_position(line);
      builder.add({cell.x, cell.y, 1});
    } else if (const auto [tag, text] = split_hash_line(line); tag == 'p') {
      if (parse_position(text) != Point{0, 0}) {
        source.fail("Life 1.06 gives each cell its position, and has no #P line");
      }
    } else if (!has_signature(line, life106_signature)) {
      builder.read_hash_line(line);
    }
  }
  return builder.finish();
}

// Not every program expects "#" lines here, so the only one is for a rule that is not Conway's.
void write_life106(const Pattern& pattern, Sink& sink) {
  if (!pattern.bounds && pattern.generation % 2 != 0 && (pattern.rule.birth() & 1) != 0 &&
      (pattern.rule.survival() >> 8) == 0) {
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

bool fits_life106(std::string_view start) {
  const bool is_signed = has_signature(start, life106_signature);
  while (!start.empty()) {
    const std::string_view line = trim(take_until(start, '\n'));
    if (!line.empty() && line[0] != '#') {
      return parse_point(line) ||
             (is_signed && line.find_first_of("=$!") == std::string_view::npos);
    }
  }
  return is_signed;
}

}  // namespace

Codec life106_codec() { return {fits_life106, read_life106, write_life106}; }

}  // namespace simdlife::io::detail
