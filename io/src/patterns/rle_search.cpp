#include "patterns/rle_search.hpp"

#include "cells/limits.hpp"
#include "patterns/lines.hpp"
#include "patterns/rle_header.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

// "x = 3, y =", which prose seldom has.
bool starts_with_size(std::string_view text) {
  if (!is_rle_header(text)) return false;
  text = trim_left(text.substr(text.find('=') + 1), "0123456789, \t\xC2\xA0");
  return !text.empty() && lower(text[0]) == 'y' &&
         trim_left(text.substr(1), rle_blanks).starts_with('=');
}

// Whether the line has only cells up to its '!', and ends a row or the pattern.
bool is_line_of_cells(std::string_view line) {
  return line.find_first_of("$!") != std::string_view::npos && line[0] != '!' &&
         trim_left(take_until(line, '!'), "0123456789bBoOaAxXyY.$ \t").empty();
}

}  // namespace

std::optional<std::size_t> find_rle_header(std::string_view text) {
  std::optional<std::size_t> found;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim_left(take_until(rest, '\n'), rle_blanks);
    const auto start = static_cast<std::size_t>(line.data() - text.data());
    if (line == "!") return found;
    if (line.starts_with('#') || (!found && line.starts_with('!'))) continue;
    if (starts_with_size(line) || (is_rle_header(line) && line.find("rule") != line.npos))
      return start;
    if (is_line_of_cells(line)) return found;
    // A sentence may name an x and a y too, so the last before the cells is the header.
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (found && line[i] == '$') return found;
      if (found && line[i] == '!' && i > 0 && lower(line[i - 1]) == 'o') return found;
      if ((i == 0 || !is_letter(line[i - 1])) && starts_with_size(line.substr(i))) {
        found = start + i;
      }
    }
  }
  return found;
}

bool holds_rle(std::string_view text) {
  if (find_rle_header(text)) return true;
  while (!text.empty()) {
    const std::string_view line = trim(take_until(text, '\n'));
    if (is_line_of_cells(line) && line.ends_with('!') && line.find('$') != line.npos) return true;
  }
  return false;
}

void keep_text(std::string_view line, PatternBuilder& builder) {
  const std::string_view text = trim(line);
  const std::string_view tag = text.substr(0, text.find_first_of("]>") + 1);
  const bool is_markup = is_fence(text) || lower(tag) == "[code]" || tag.starts_with("[/") ||
                         (tag.starts_with('<') && tag.find_first_of("@:") == tag.npos);
  if (text.empty() || (is_markup && (tag.empty() || tag == text))) return;
  if (text[0] == '#' && split_hash_line(text).tag == 'c') {
    builder.add_comment(split_hash_line(text).text);
  } else {
    builder.add_comment(line);
  }
}

void keep_closing_text(Source& source, PatternBuilder& builder) {
  source.skip(1);
  while (!source.skip_any("\n").empty()) {
    std::string_view text = source.peek(max_line_length).substr(0, max_line_length);
    const std::string_view line = take_until(text, '\n');
    refuse_xlife(line);
    keep_text(line, builder);
    source.skip(line.size());
  }
}

}  // namespace simdlife::io::detail
