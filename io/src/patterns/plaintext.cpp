// Plaintext (.cells): "!" comments, then a line for each row, with '.' dead and 'O' alive.
#include <algorithm>
#include <stdexcept>
#include <string>

#include "cells.hpp"
#include "formats.hpp"
#include "limits.hpp"
#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

void read_comment(std::string_view line, PatternBuilder& builder) {
  Pattern& pattern = builder.pattern();
  const std::string_view text = trim(line).substr(1);
  std::string_view value = text;
  const std::string key = lower(take_until(value, ':'));
  if (key == "name" && pattern.name.empty()) {
    pattern.name = trim(value);
  } else if (key == "author" && pattern.author.empty()) {
    pattern.author = trim(value);
  } else {
    builder.add_comment(text);
  }
}

Pattern read_plaintext(Source& source, const ReadOptions& options) {
  PatternBuilder builder(options);
  Size box;
  std::int64_t y = 0;
  std::optional<std::size_t> first_indent;
  bool uneven = false;
  while (!source.peek().empty()) {
    const std::string_view line = source.peek(256).substr(0, 256);
    const std::size_t indent = line.size() - trim_left(line, blanks).size();
    const std::string_view text = source.skip_any(blanks);
    if (text.starts_with('!') || text.starts_with('#')) {
      if (text[0] == '!') {
        read_comment(source.take_line(), builder);
      } else {
        builder.read_hash_line(source.take_line());
      }
      y = box.height == 0 ? 0 : y;  // blank lines among the opening comments are no rows
    } else if (const std::int64_t width = read_drawn_row(source, {0, y++}, builder); width != 0) {
      box = {std::max(box.width, width), y};
      first_indent = first_indent.value_or(indent);
      uneven |= first_indent != indent;
    }
    source.skip(source.peek().empty() ? 0 : 1);
  }
  if (uneven) {
    builder.pattern().warnings.emplace_back(
        "the rows are indented unevenly, and spaces are not read as cells: a dead cell is '.'");
  }
  return builder.finish(box);
}

void repeat(Sink& sink, char c, std::int64_t count) {
  constexpr std::int64_t piece = 4096;
  for (; count > 0; count -= piece) {
    sink.put(std::string(static_cast<std::size_t>(std::min(count, piece)), c));
  }
}

void write_plaintext(const Pattern& pattern, Sink& sink) {
  const Rect box = pattern.bounds ? pattern.bounds->area : live_box(pattern).value_or(Rect{});
  // Every dead cell takes a byte, so a sparse pattern could fill any disk.
  if (box.width != 0 && static_cast<std::uint64_t>(box.height) / 8 >=
                            memory_limit_or_default(0) / static_cast<std::uint64_t>(box.width)) {
    throw std::invalid_argument("a pattern of " + std::to_string(box.width) + "x" +
                                std::to_string(box.height) +
                                " cells is too large for plaintext; write it as RLE");
  }
  write_text_lines(pattern, {"!Name:", "!Author:", "!"}, sink);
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

// Rows drawn with 'X' or with spaces fit too, so that they are refused here and not joined into one
// row of RLE.
bool fits_plaintext(std::string_view start) {
  bool seen = false;
  while (!start.empty()) {
    const std::string_view line = trim(take_until(start, '\n'));
    if (line.empty() || line[0] == '#' || (seen && line[0] == '!')) {
      continue;
    }
    if (line[0] == '!') {
      return true;
    }
    if (seen ? line.find_first_of("$!") != std::string_view::npos
             : line.find_first_not_of(".Oo*Xx \t") != std::string_view::npos) {
      return false;
    }
    seen = true;
  }
  return seen;
}

}  // namespace

Codec cells_codec() { return {fits_plaintext, read_plaintext, write_plaintext}; }

}  // namespace simdlife::io::detail
