// apgcode, Catagolue's name for an object: "xq4_153" is a glider. After the '_' come strips five
// cells high, apart by 'z'. A digit in base 32 is a column, its lowest bit at the top; 'w' is two
// empty columns, 'x' three, and 'y' four more than the base-36 digit that follows.
#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>

#include <simdlife/ash.hpp>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "patterns/pattern_builder.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::string_view base36 = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr std::int64_t strip_height = 5;

// Whether lower-case `text` starts with `kind`, a number and '_'.
bool is_kind(std::string_view text, std::string_view kind) {
  return text.starts_with(kind) &&
         trim_left(text.substr(kind.size()), base36.substr(0, 10)).starts_with('_');
}

bool holds_cells(std::string_view text) {
  return is_kind(text, "xs") || is_kind(text, "xp") || is_kind(text, "xq");
}

Size read_strips(std::string_view code, Source& source, PatternBuilder& builder) {
  const auto take_digit = [&] {
    if (code.empty()) {
      source.fail("the apgcode is cut short");
    }
    const std::size_t value = base36.find(code[0]);
    if (value == std::string_view::npos) {
      source.fail(code[0] == '_' ? "apgcodes with more than two states are not supported"
                                 : "unexpected " + quote(code.substr(0, 1)) + " in the apgcode");
    }
    code.remove_prefix(1);
    return static_cast<std::int64_t>(value);
  };
  Size box;
  Point cursor{0, 0};
  do {
    const char c = code.empty() ? '0' : code[0];
    const std::int64_t column = take_digit();
    if (c == 'z') {
      cursor = {0, cursor.y + strip_height};
    } else if (c == 'y') {
      cursor.x += 4 + take_digit();
    } else if (c == 'w' || c == 'x') {
      cursor.x += c == 'w' ? 2 : 3;
    } else {
      for (std::int64_t bit = 0; bit < strip_height; ++bit) {
        if ((column >> bit) % 2 != 0) {
          builder.add({cursor.x, cursor.y + bit, 1});
          box = {std::max(box.width, cursor.x + 1), std::max(box.height, cursor.y + bit + 1)};
        }
      }
      ++cursor.x;
    }
  } while (!code.empty());
  return box;
}

Pattern read_apgcode(Source& source, const ReadOptions& options) {
  PatternBuilder builder(source, options);
  source.skip_any(white_space);
  const std::string line(trim(source.take_line()));
  if (!holds_cells(lower(line))) {
    source.fail("only apgcodes that start with xs, xp or xq hold cells, not " + quote(line));
  }
  std::string_view rule = line;  // Catagolue's addresses end in "xq4_153/b3s23"
  const std::string code = lower(take_until(rule, '/'));
  builder.set_rule(rule);
  builder.pattern().name = code;
  const Size box = read_strips(code.substr(code.find('_') + 1), source, builder);
  if (!source.skip_any(white_space).empty()) {
    source.fail("unexpected text after the apgcode; a file holds one");
  }
  return builder.finish(box);
}

// The kinds that hold no cells fit too, so that they get this reader's explanation.
Fit fits_apgcode(std::string_view start) {
  const std::string text = lower(trim_left(start).substr(0, 32));
  return well_if(holds_cells(text) || is_kind(text, "yl") || is_kind(text, "ov") ||
                 is_kind(text, "zz"));
}

// As in Catagolue's addresses: "/b36s23". Case matters in a MAP string, which may hold a '/'.
std::string rule_ending(const Rule& rule) {
  if (rule == Rule()) return "";
  std::string text = rule.to_string();
  if (!text.starts_with("MAP")) {
    text = lower(text);
    std::erase(text, '/');
  }
  return '/' + text;
}

std::string code_of(const Pattern& pattern) {
  // A code spells out its empty space, in each phase and orientation that is tried.
  constexpr std::int64_t longest_side = 65'535;
  const std::optional<Rect> box = live_box(pattern);
  if (!box) return "xs0_0";
  if (std::max(box->width, box->height) > longest_side) {
    throw OptionError(OptionError::format, "an apgcode holds at most 65,535 cells a side");
  }
  const std::optional<Object> object = identify(to_plane(pattern), {.rule = pattern.rule});
  if (!object) {
    throw OptionError(OptionError::format,
                      "the pattern does not come round again on the plane within 4,096 "
                      "generations; only a still life, an oscillator or a ship has an apgcode");
  }
  return object->code;
}

void write_apgcode(const Pattern& pattern, Sink& sink) {
  const std::string line = code_of(pattern) + rule_ending(pattern.rule) + '\n';
  if (line.size() > max_line_length) {
    throw OptionError(OptionError::format, "the apgcode would exceed 1 MiB, the most that is read");
  }
  sink.put(line);
}

}  // namespace

Codec apgcode_codec() { return {fits_apgcode, read_apgcode, write_apgcode}; }

}  // namespace simdlife::io::detail
