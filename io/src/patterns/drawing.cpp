#include "patterns/drawing.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

bool holds(std::string_view text, char c) { return text.find(c) != std::string_view::npos; }

struct Glyph {
  char symbol;
  std::size_t bytes;
};

// A filled square, block or disc stands for '@', and a hollow one or a raised dot for '.'.
Glyph first_glyph(std::string_view text) {
  if (static_cast<unsigned char>(text[0]) < 0x80) return {text[0], 1};
  for (const std::string_view filled : {"■", "█", "●", "◼", "⬛"}) {
    if (text.starts_with(filled)) return {'@', filled.size()};
  }
  for (const std::string_view hollow : {"□", "░", "○", "◻", "⬜", "·"}) {
    if (text.starts_with(hollow)) return {'.', hollow.size()};
  }
  return {text[0], 1};
}

std::string without_shapes(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    const Glyph glyph = first_glyph(text);
    plain += glyph.symbol;
    text.remove_prefix(glyph.bytes);
  }
  return plain;
}

bool is_drawn(std::string_view line, const Symbols& symbols) {
  return std::ranges::all_of(line, [&](char c) {
    return holds(".-_Oo*Xx#@ \t", c) || holds(symbols.dead, c) || holds(symbols.live, c);
  });
}

// A digit is a symbol only where all else is symbols of the other kind, and not all is numbers.
Symbols find_digit_symbol(std::string_view text) {
  bool ones = true;
  bool zeros = true;
  bool digit = false;
  bool symbol = false;
  bool above_rows = true;
  while (!text.empty() && (ones || zeros)) {
    const std::string_view line = trim(take_until(text, '\n'));
    if (line.empty() || holds("!#", line[0]) || is_fence(line)) continue;
    if (above_rows && parse_size_line(line) && !trim_left(line, "1 \t").empty()) continue;
    above_rows = false;
    ones &= trim_left(line, "1.-_ \t").empty() && !parse_point(line);
    zeros &= trim_left(line, "0Oo*Xx#@ \t").empty();
    digit |= line.find_first_of("01") != line.npos;
    const bool floats = line.starts_with("1.") && line.ends_with('.') &&
                        (line.size() == 2 || holds(blanks, line[2]));  // as in "1. 1."
    symbol |= !floats && !trim_left(line, "01 \t").empty();
  }
  if (!digit || !symbol) return {};
  return {.dead = zeros ? "0" : "", .live = ones ? "1" : ""};
}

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

bool is_hash_row(std::string_view line, const Symbols& symbols) {
  return trim_left(without_shapes(line), symbols.dead == "0" ? "#0 \t" : "#.-_ \t").empty();
}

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
  const std::string plain = without_shapes(start);
  start = plain;
  drawing.symbols = find_digit_symbol(start);
  while (!start.empty()) {
    const std::string_view row = take_until(start, '\n');
    const std::string_view line = trim(row);
    if (line.empty() || is_fence(line)) continue;
    if (line[0] == '!') {
      titled |= !seen && !foreign;
    } else if (line[0] == '#') {
      if (is_hash_row(line, drawing.symbols)) rows.push_back(row);
    } else if (is_drawn(line, drawing.symbols)) {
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

std::int64_t skip_indent(Source& source) {
  std::int64_t indent = 0;
  for (; !source.peek().empty() && holds(blanks, source.peek()[0]); ++indent) source.skip(1);
  return indent;
}

std::int64_t read_drawn_row(Source& source, Point start, Symbols& symbols,
                            PatternBuilder& builder) {
  std::int64_t width = 0;
  std::int64_t drawn = 0;  // the width without the spaces at its end
  for (std::string_view text = source.peek(4); !text.empty(); text = source.peek(4)) {
    const Glyph glyph = first_glyph(text);
    symbols.shapes |= glyph.bytes > 1;
    choose_symbol(symbols, glyph.symbol);
    const bool alive = holds(symbols.live, glyph.symbol);
    const std::string_view run =
        symbols.spaced || glyph.bytes > 1 ? std::string_view(&glyph.symbol, 1) : text;
    const std::size_t count =
        run.size() - trim_left(run, alive ? symbols.live : symbols.dead).size();
    if (count == 0) break;
    if (alive) builder.add({start.x + width, start.y, static_cast<std::int64_t>(count)});
    width += static_cast<std::int64_t>(count);
    if (text[0] != ' ') drawn = width;
    const std::size_t used = count * glyph.bytes;
    source.skip(used + (symbols.spaced && text.size() > used && holds(blanks, text[used]) ? 1 : 0));
  }
  if (std::string_view rest = source.skip_any(blanks); !rest.empty() && rest[0] != '\n') {
    refuse_dblife(rest);
    const auto named = [](std::string_view set, std::string_view usual) {
      return quote((set.empty() ? usual : set).substr(0, 1));
    };
    const std::string pair =
        symbols.shapes ? "one symbol for dead and one"
                       : named(symbols.dead, ".") + " for dead and " + named(symbols.live, "O");
    source.fail("unexpected " + quote(take_until(rest, '\n')) + " in a row that is drawn with " +
                pair + " for alive" +
                (symbols.spaced || symbols.dead == " " ? "" : ", with no spaces between them"));
  }
  return drawn;
}

}  // namespace simdlife::io::detail
