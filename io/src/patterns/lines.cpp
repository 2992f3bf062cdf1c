#include "patterns/lines.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "cells/limits.hpp"
#include "text/rule_text.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

// Control characters become spaces. Golly reads the end of an overlong line as cells, so such text
// goes on in comment lines.
void write_text(Sink& sink, std::string_view tag, const TextTags& tags, std::string_view text) {
  do {
    std::string part;
    for (std::string_view rest = text; !rest.empty(); text = rest) {
      const std::string_view character = take_character(rest);
      if (part.size() + character.size() > tags.longest) break;
      part += is_control(character) && character != "\t" ? " " : character;
    }
    sink.put(std::exchange(tag, tags.comment));
    sink.put(part.empty() ? "\n" : " " + part + "\n");
  } while (!text.empty());
}

// Whether a letter that is not set apart as in "#R text" is a tag all the same.
bool is_loose_tag(char tag, std::string_view text, bool spaced) {
  if (tag == 'r') return parse_point(text) || looks_like_a_rule(text);
  if (tag == 'p') return text.empty() || parse_point(text);
  if (tag == 'g') return parse_integer(text).has_value();
  if (!spaced) return !is_letter(text[0]);
  return std::string_view("nocd").find(tag) != std::string_view::npos &&
         (text.empty() || blanks.find(text[0]) != std::string_view::npos);
}

}  // namespace

HashLine split_hash_line(std::string_view line) {
  const bool spaced = line.find_first_of(blanks) == 1;
  line = trim(line.substr(1));
  if (!line.empty() && is_letter(line[0])) {
    const HashLine tagged{lower(line[0]), line.substr(1)};
    const bool apart = line.size() == 1 || line.find_first_of(blanks) == 1;
    if ((apart && !spaced) || is_loose_tag(tagged.tag, tagged.text, spaced)) return tagged;
  }
  return {' ', line};
}

// "#B name", "#E" and "#I name x y ...". A sentence, as in "#I found this", is a comment.
void refuse_xlife(std::string_view line) {
  if (line.size() < 2 || line[0] != '#' || std::string_view("BEI").find(line[1]) == line.npos)
    return;
  if (line.size() > 2 && blanks.find(line[2]) == line.npos && !line.starts_with("#I:")) return;
  auto take_word = [rest = line.substr(2)]() mutable {
    rest = trim_left(rest);
    const std::string_view word = rest.substr(0, rest.find_first_of(blanks));
    rest.remove_prefix(word.size());
    return word;
  };
  const std::string_view name = take_word();
  const std::string_view next = take_word();
  if (next.empty() || next[0] == '#' ||
      (line[1] == 'I' && (name.starts_with(':') || parse_integer(next)))) {
    throw std::invalid_argument("Xlife's " + std::string(line.substr(0, 2)) +
                                " is not supported: #B, #E and #I build a pattern from parts; "
                                "Xlife can save the whole of it");
  }
}

void refuse_dblife(std::string_view text) {
  const std::string_view line = trim(take_until(text, '\n'));
  const std::string_view counted = trim_left(line, "0123456789");
  const bool moves = line.ends_with("@!") && trim_left(line, "0123456789-hjkl ") == "@!";
  const bool is_row = counted.size() < line.size() && line[0] != '0' && !counted.empty() &&
                      trim_left(counted, "0123456789.Oo*").empty();
  if (moves || is_row) {
    throw std::invalid_argument("dblife files are not supported; Golly can save one as RLE");
  }
}

bool has_signature(std::string_view text, std::string_view signature) {
  text = trim_left(text);
  for (const char c : signature) {
    text = trim_left(text, blanks);
    if (text.empty() || lower(text[0]) != c) {
      return false;
    }
    text.remove_prefix(1);
  }
  return true;
}

std::optional<Point> parse_point(std::string_view text) {
  text = trim(text);
  const std::size_t gap = std::min(text.find_first_of(", \t"), text.size());
  const auto x = parse_integer(text.substr(0, gap));
  const auto y = parse_integer(trim_left(text.substr(gap), ", \t"));
  return x && y ? std::optional(Point{*x, *y}) : std::nullopt;
}

Point parse_position(std::string_view text) {
  const std::optional<Point> point = parse_point(text);
  if (!point || std::min(point->x, point->y) < -max_coordinate ||
      std::max(point->x, point->y) > max_coordinate) {
    throw std::invalid_argument("a position must be two whole numbers within 10^18, not " +
                                quote(trim(text)));
  }
  return *point;
}

std::optional<Size> parse_size_line(std::string_view line) {
  std::string text = lower(trim(line));
  std::ranges::replace(text, 'x', ' ');
  const std::int64_t side = parse_integer(line).value_or(0);
  const Point size = parse_point(text).value_or(Point{side, side});
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_side) {
    return std::nullopt;
  }
  return Size{size.x, size.y};
}

void write_text_lines(const Pattern& pattern, const TextTags& tags, Sink& sink) {
  if (!pattern.name.empty()) {
    write_text(sink, tags.name, tags, pattern.name);
  }
  if (!pattern.author.empty()) {
    write_text(sink, tags.author, tags, pattern.author);
  }
  for (std::string_view comment : pattern.comments) {
    do {
      write_text(sink, tags.comment, tags, take_until(comment, '\n'));
    } while (!comment.empty());
  }
}

}  // namespace simdlife::io::detail
