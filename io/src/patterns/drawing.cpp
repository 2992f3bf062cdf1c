#include "patterns/drawing.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

bool holds(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

bool is_drawn(std::string_view line) { return trim_left(line, ".-_Oo*Xx#@ \t").empty(); }

// Each set that is still open takes the symbol, if it is of its kind.
void choose_symbol(Symbols& symbols, char c) {
  for (const std::string_view dead : {".", "-", "_"}) {
    if (symbols.dead.empty() && holds(dead, c)) symbols.dead = dead;
  }
  for (const std::string_view live : {"Oo*", "Xx", "#", "@"}) {
    if (symbols.live.empty() && holds(live, c)) symbols.live = live;
  }
}

bool is_spaced(std::string_view row) {
  row = trim(row);
  for (std::size_t i = 0; i < row.size(); ++i) {
    if (holds(blanks, row[i]) != (i % 2 == 1)) return false;
  }
  return true;
}

// Spaces are dead cells where nothing else is, and part the cells where something is.
void settle_spaces(Drawing& drawing, const std::vector<std::string_view>& rows) {
  if (rows.empty()) return;
  if (!drawing.symbols.dead.empty()) {
    drawing.symbols.spaced =
        std::ranges::all_of(rows, is_spaced) &&
        std::ranges::any_of(rows, [](auto row) { return trim(row).size() > 1; });
    return;
  }
  const auto indent = [](std::string_view row) { return row.size() - trim_left(row).size(); };
  const std::size_t margin = indent(std::ranges::min(rows, {}, indent));
  const auto has = [&](char c) {
    return std::ranges::any_of(rows, [&](std::string_view row) {
      return holds(row.substr(margin, indent(row) - margin + trim(row).size()), c);
    });
  };
  if (has(' ') && !has('\t')) {
    drawing.symbols.dead = " ";
    drawing.margin = margin;
  }
}

}  // namespace

bool is_hash_row(std::string_view line) { return trim_left(line, "#.-_ \t").empty(); }

Drawing survey_drawing(std::string_view start) {
  Drawing drawing;
  std::vector<std::string_view> rows;
  bool titled = false;  // by a comment that only plaintext has
  bool seen = false;
  bool strays = false;
  bool foreign = false;
  if (start.size() >= surveyed) {
    start = start.substr(0, surveyed);
    // A few bytes of a line that is cut off, such as the 'x' of an RLE header, tell nothing.
    if (const std::size_t end = start.rfind('\n'); end != start.npos && surveyed - end < 64) {
      start = start.substr(0, end);
    }
  }
  while (!start.empty()) {
    const std::string_view row = take_until(start, '\n');
    const std::string_view line = trim(row);
    if (line.empty() || is_fence(line)) continue;
    if (line[0] == '!') {
      titled |= !seen && !foreign;
    } else if (line[0] == '#') {
      if (is_hash_row(line)) rows.push_back(row);
    } else if (is_drawn(line)) {
      rows.push_back(row);
      for (const char c : line) choose_symbol(drawing.symbols, c);
      seen = true;
    } else if (const auto size = parse_size_line(line);
               size && rows.empty() && (!drawing.size || parse_integer(line))) {
      drawing.size = Size{drawing.size.value_or(*size).width, size->height};  // A side to a line.
    } else {
      strays = true;
      foreign |= !seen || line.find_first_of("$!") != std::string_view::npos;
    }
  }
  const auto hashed = [](std::string_view row) { return trim_left(row).starts_with('#'); };
  if (drawing.symbols.live.empty() && std::ranges::any_of(rows, hashed)) drawing.symbols.live = "#";
  if (drawing.symbols.live == "#") {
    for (const std::string_view row : rows) {
      for (const char c : row) choose_symbol(drawing.symbols, c);
    }
  } else {
    std::erase_if(rows, hashed);
  }
  settle_spaces(drawing, rows);
  // A stray character further down is for the reader to name.
  drawing.fits = titled || (!rows.empty() && !foreign && !(drawing.size && strays && !seen));
  return drawing;
}

std::int64_t read_drawn_row(Source& source, Point start, Symbols& symbols,
                            PatternBuilder& builder) {
  std::int64_t width = 0;
  std::int64_t drawn = 0;  // the width without the spaces at its end
  for (std::string_view text = source.peek(3); !text.empty(); text = source.peek(3)) {
    choose_symbol(symbols, text[0]);
    const bool alive = holds(symbols.live, text[0]);
    const std::string_view run = symbols.spaced ? text.substr(0, 1) : text;
    const std::size_t count =
        run.size() - trim_left(run, alive ? symbols.live : symbols.dead).size();
    if (count == 0) break;
    if (alive) builder.add({start.x + width, start.y, static_cast<std::int64_t>(count)});
    width += static_cast<std::int64_t>(count);
    if (text[0] != ' ') drawn = width;
    source.skip(count + (symbols.spaced && text.size() > 1 && holds(blanks, text[1]) ? 1 : 0));
  }
  if (std::string_view rest = source.skip_any(blanks); !rest.empty() && rest[0] != '\n') {
    const auto named = [](std::string_view set, std::string_view usual) {
      return quote((set.empty() ? usual : set).substr(0, 1));
    };
    source.fail("unexpected " + quote(take_until(rest, '\n')) + " in a row that is drawn with " +
                named(symbols.dead, ".") + " for dead and " + named(symbols.live, "O") +
                " for alive" +
                (symbols.spaced || symbols.dead == " " ? "" : ", with no spaces between them"));
  }
  return drawn;
}

}  // namespace simdlife::io::detail
