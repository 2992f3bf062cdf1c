// Life 1.05: blocks of rows of '.' and '*', each placed by a "#P x y" line.
#include <algorithm>
#include <string>

#include "formats/formats.hpp"
#include "patterns/drawing.hpp"
#include "patterns/lines.hpp"
#include "patterns/pattern_builder.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::string_view life105_signature = "#life1.05";

Pattern read_life105(Source& source, const ReadOptions& options) {
  PatternBuilder builder(source, options);
  Point cursor{0, 0};
  std::int64_t width = 0;
  bool placed = false;
  Symbols symbols = plain_symbols;
  std::int64_t block_indent = -1;  // until the block has a row
  bool uneven = false;
  while (!source.skip_any("\n").empty()) {
    const std::int64_t indent = skip_indent(source);
    if (source.peek().empty() || source.peek()[0] == '\n') continue;
    if (source.peek()[0] != '#') {
      uneven |= block_indent >= 0 && block_indent != indent;
      block_indent = indent;
      width = std::max(width, read_drawn_row(source, cursor, symbols, builder));
      ++cursor.y;
      continue;
    }
    const std::string line = source.take_line();
    const auto [tag, text] = split_hash_line(line);
    if (tag == 'p') {
      cursor = trim(text).empty() ? Point{0, 0} : parse_position(text);
      placed = true;
      block_indent = -1;
      builder.keep_positions();
    } else if (!has_signature(line, life105_signature)) {
      builder.read_hash_line(line);
    }
  }
  if (uneven) builder.pattern().warnings.emplace_back(uneven_indentation);
  return builder.finish(placed ? std::nullopt : std::optional(Size{width, cursor.y}));
}

// The first line may be missing, and may also stand over RLE.
Fit fits_life105(std::string_view start) {
  const bool is_signed = has_signature(start, life105_signature);
  bool placed = false;
  bool tagged = false;
  bool drawn = false;
  for (std::string_view rest = start; !rest.empty();) {
    const std::string_view line = trim(take_until(rest, '\n'));
    if (line.starts_with('#')) {
      placed |= split_hash_line(line).tag == 'p';
      tagged |= std::string_view("pdnr").find(split_hash_line(line).tag) != std::string_view::npos;
    } else if (line.find_first_not_of(".*Oo") == std::string_view::npos) {
      drawn |= !line.empty();
    } else if (!drawn || line.find_first_of("$!") != std::string_view::npos) {
      return Fit::no;
    }
  }
  if (is_signed || !tagged || !drawn) return surely_if(is_signed);
  const Symbols symbols = survey_drawing(start).symbols;
  return well_if((symbols.live.empty() || symbols.live == plain_symbols.live) &&
                 (placed || symbols.dead != " "));
}

}  // namespace

Codec life105_codec() { return {fits_life105, read_life105, nullptr}; }

}  // namespace simdlife::io::detail
