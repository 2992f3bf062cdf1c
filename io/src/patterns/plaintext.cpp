// Plaintext (.cells): "!" comments, then a line for each row, with '.' dead and 'O' alive.
// Drawings in other symbols are read too.
#include <algorithm>
#include <stdexcept>
#include <string>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "patterns/drawing.hpp"
#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text/rule_text.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

void read_comment(std::string_view line, bool above_rows, PatternBuilder& builder) {
  Pattern& pattern = builder.pattern();
  const std::string_view text = trim(line).substr(1);
  std::string_view value = text;
  const std::string key = lower(take_until(value, ':'));
  std::string_view words = trim(value);
  const std::string_view first_word = trim(take_until(words, ' '), ".,;");
  if (key == "name" && pattern.name.empty()) {
    pattern.name = trim(value);
  } else if (key == "author" && pattern.author.empty()) {
    pattern.author = trim(value);
  } else if (key == "rule" && above_rows && first_word != trim(value) &&
             first_word.find('/') != first_word.npos && looks_like_a_rule(first_word)) {
    builder.set_rule(first_word);  // "B36/S23 (HighLife)"
    if (!words.empty()) builder.add_comment(words);
  } else if (key == "rule" && above_rows && looks_like_a_rule(value)) {
    builder.set_rule(value);
  } else if (key == "generation" && above_rows && background_alternates(pattern.rule) &&
             parse_integer(value)) {
    pattern.generation = parse_integer(value).value_or(0);
  } else {
    builder.add_comment(text);
  }
}

// Where '#' is alive, it starts a comment only above the rows, and only before words.
bool is_hash_comment(std::string_view line, const Symbols& symbols, bool above_rows) {
  if (symbols.live != "#") return !symbols.live.empty() || !is_hash_row(line, symbols);
  return above_rows && !is_hash_row(line, symbols) && !trim_left(line, "#").starts_with('.');
}

void check_drawn_size(Size stated, Size drawn, Pattern& pattern) {
  if (std::minmax(stated.width, stated.height) != std::minmax(drawn.width, drawn.height)) {
    pattern.warnings.push_back("the size above the drawing is ignored: the drawing is " +
                               std::to_string(drawn.width) + "x" + std::to_string(drawn.height));
  }
}

Pattern read_plaintext(Source& source, const ReadOptions& options) {
  PatternBuilder builder(source, options);
  Drawing drawing = survey_drawing(source.peek(surveyed));
  Symbols& symbols = drawing.symbols;
  const bool spaces_dead = symbols.dead == " ";
  Size box;
  std::int64_t y = 0;
  std::optional<std::int64_t> first_indent;
  bool uneven = false;
  bool ragged = false;
  bool parted = false;  // by a line below a row that is no row
  bool resumed = false;
  while (!source.peek().empty()) {
    const std::int64_t indent = skip_indent(source);
    std::string_view ahead = source.peek(256).substr(0, 256);
    std::string_view line = take_until(ahead, '\n');
    if (line.size() == 256)
      line = line.substr(0, line.find_last_not_of("\xC2\xE2\x96\x97\xAC") + 1);  // half a shape
    const bool above_rows = box.height == 0;
    const bool is_hashes = line.starts_with('#') && is_hash_row(line, symbols);
    if (line.starts_with('!')) {
      read_comment(source.take_line(), above_rows, builder);
    } else if (line.starts_with('#') && is_hash_comment(line, symbols, above_rows)) {
      const auto [tag, text] = split_hash_line(line);
      if (tag == 'p' && parse_point(text) && symbols.live != plain_symbols.live) {
        source.fail("a #P line needs rows of '.' and '*'");
      }
      builder.read_hash_line(source.take_line());
    } else if (is_fence(line) || (above_rows && drawing.size && parse_size_line(line))) {
      source.take_line();
    } else {
      const std::int64_t x = spaces_dead ? indent - static_cast<std::int64_t>(drawing.margin) : 0;
      if (const std::int64_t width = read_drawn_row(source, {x, y++}, symbols, builder)) {
        resumed |= parted;
        ragged |= !above_rows && width != box.width;
        box = {std::max(box.width, x + width), y};
        first_indent = first_indent.value_or(indent);
        uneven |= first_indent != indent;
      }
      source.skip(source.peek().empty() ? 0 : 1);
      continue;
    }
    parted |= !above_rows && !is_hashes;
    y = above_rows ? 0 : y;  // blank lines among the opening comments are no rows
    source.skip(source.peek().empty() ? 0 : 1);
  }
  Pattern& pattern = builder.pattern();
  if (resumed) {
    pattern.warnings.emplace_back(
        "more rows follow a comment; if they are another pattern, both were read as one");
  }
  if (uneven && !spaces_dead) {
    pattern.warnings.emplace_back(uneven_indentation);
  }
  if (ragged && !spaces_dead && symbols.live == "#") {
    pattern.warnings.emplace_back(
        "the rows differ in length, and a line of '#' is read as live cells, not as a comment");
  }
  if (ragged && symbols.live == "1") {
    pattern.warnings.emplace_back(
        "the rows differ in length, and every '1' is read as a live cell");
  }
  if (symbols.shapes) {
    pattern.warnings.emplace_back("each shape is read as one cell, and the filled ones as alive");
  }
  if (drawing.size && !spaces_dead) check_drawn_size(*drawing.size, box, pattern);
  return builder.finish(box);
}

void repeat(Sink& sink, char c, std::int64_t count) {
  constexpr std::int64_t piece = 4096;
  for (; count > 0; count -= piece) {
    sink.put(std::string(static_cast<std::size_t>(std::min(count, piece)), c));
  }
}

void write_plaintext(const Pattern& pattern, Sink& sink) {
  const Rect box = pattern.bounds ? pattern.bounds->area
                                  : across(pattern.strip, live_box(pattern).value_or(Rect{}));
  write_text_lines(pattern, {"!Name:", "!Author:", "!"}, sink);
  // Dead edges go unsaid, and leave the top left cell at (0, 0), unless B0 fills the board.
  const bool has_suffix =
      pattern.strip ||
      (pattern.bounds && (pattern.bounds->edge != Edge::dead || background_lives(pattern.rule, 1)));
  if (pattern.rule != Rule() || has_suffix) {
    sink.put("!Rule: " + (has_suffix ? join_rule(pattern) : pattern.rule.to_string()) + "\n");
  }
  if (pattern.generation % 2 != 0 && background_alternates(pattern.rule)) {
    sink.put("!Generation: " + std::to_string(pattern.generation) + "\n");
  }
  if (box.width == 0 || box.height == 0) {
    sink.put(".\n");  // an empty file is no pattern
    return;
  }
  Point cursor{box.x, box.y};
  const auto end_rows_before = [&](std::int64_t y) {
    for (; cursor.y < y; cursor = {box.x, cursor.y + 1}) {
      repeat(sink, '.', box.x + box.width - cursor.x);
      sink.put("\n");
    }
  };
  for_each_run(pattern, [&](Run run) {
    end_rows_before(run.y);
    repeat(sink, '.', run.x - cursor.x);
    repeat(sink, 'O', run.length);
    cursor.x = run.x + run.length;
  });
  end_rows_before(box.y + box.height);
}

// So does dblife's opening move, as in "5k3h@!", so that the reader can name it.
Fit fits_plaintext(std::string_view start) {
  const std::string_view first = trim(start.substr(0, start.find('\n')));
  return well_if((first.ends_with("h@!") && trim_left(first, "0123456789-kh") == "@!") ||
                 survey_drawing(start).fits);
}

}  // namespace

Codec cells_codec() { return {fits_plaintext, read_plaintext, write_plaintext}; }

}  // namespace simdlife::io::detail
