#include "grids/brackets.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "grids/grid.hpp"
#include "patterns/lines.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

bool is_one_of(char c, std::string_view these) { return these.find(c) != these.npos; }

// How many of the first characters are letters, digits or among `others`.
std::size_t name_length(std::string_view text, std::string_view others) {
  const auto in_name = [&](char c) {
    return is_letter(c) || (c >= '0' && c <= '9') || is_one_of(c, others);
  };
  return static_cast<std::size_t>(std::ranges::find_if_not(text, in_name) - text.begin());
}

// "[]int" or "[3][3]bool", as in Go.
bool starts_with_dimension(std::string_view text) {
  const std::string_view rest = trim_left(text.substr(1), "0123456789._");
  return text[0] == '[' && rest.size() > 1 && rest[0] == ']' &&
         (is_letter(rest[1]) || rest[1] == '[');
}

}  // namespace

bool is_line_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with('%') || text.starts_with("//") ||
         text.starts_with("--") || is_fence(text);
}

std::string_view after_comments(std::string_view text) {
  for (text = trim_left(text);; text = trim_left(text)) {
    if (text.starts_with("/*")) {
      text.remove_prefix(std::min(text.find("*/", 2), text.size() - 2) + 2);
    } else if (is_line_comment(text)) {
      take_until(text, '\n');
    } else {
      return text;
    }
  }
}

std::string_view list_opening(std::string_view text) {
  text = text.substr(0, longest_opening);
  if (text.empty()) return {};
  if (is_letter(text[0]) || starts_with_dimension(text)) {  // A type, before a brace.
    const std::string_view type = trim(text.substr(0, name_length(text, "_.:<>[], ")));
    const std::string_view rest =
        trim_left(text.substr(type.size()), type.ends_with(']') ? white_space : blanks);
    if (rest.starts_with('{')) return text.substr(0, text.size() - rest.size() + 1);
  }
  const bool named = is_letter(text[0]) || is_one_of(text[0], "&@'<") || text.starts_with(".{");
  const std::size_t name = named ? name_length(text, "_.:<>!&@' ") : 0;
  return name < text.size() && is_one_of(text[name], "[({") ? text.substr(0, name + 1) : "";
}

bool is_unknown_call(std::string_view opening) {
  if (!opening.ends_with('(')) return false;
  const std::string name = lower(trim(opening.substr(0, opening.size() - 1)));
  constexpr std::array<std::string_view, 8> lists{"array", "list",   "vec",    "seq",
                                                  "tuple", "tensor", "matrix", "rbind"};
  return !name.empty() && !is_one_of(name.back(), "@'") && name != "c" &&
         std::ranges::none_of(lists, [&](auto word) { return name.find(word) != name.npos; });
}

std::string_view cell_text(std::string_view text) {
  const auto ends = [](char c) {
    return c == ',' || static_cast<unsigned char>(c) <= ' ' || is_one_of(c, "[])};#/%");
  };
  return {text.begin(), std::find_if(text.begin() + 1, text.end(), ends)};
}

std::optional<double> literal_number(std::string_view text) {
  if (text.starts_with('"') || text.starts_with(',')) return std::nullopt;
  if (const auto number = cell_number(text)) return number;
  const std::size_t type = text.find_first_of("_uUiLfF");
  if (type == text.npos || !trim_left(text.substr(type), "_uUiLfF123468").empty()) {
    return std::nullopt;
  }
  const bool digits_follow = text[type] == '_' && name_length(text.substr(type + 1), "") != 0 &&
                             !is_letter(text[type + 1]);  // 1_1 is eleven.
  return digits_follow ? std::nullopt : cell_number(text.substr(0, type));
}

bool starts_with_rows(std::string_view text) {
  std::size_t depth = 0;
  for (text = after_comments(text); depth < deepest_list && !list_opening(text).empty(); ++depth) {
    text = after_comments(text.substr(list_opening(text).size()));
  }
  if (text.empty()) return depth > 1;
  if (depth == 0 || !literal_number(cell_text(text))) return false;
  const std::size_t end = text.find_first_of("[](){};\n");
  if (depth > 1 || end == text.npos) return depth > 1;
  // MATLAB's rows may end with their lines. A list with commas may merely be wrapped.
  const std::string_view more = trim(text.substr(0, end).substr(cell_text(text).size()));
  return text[end] == ';' || (text[end] == '\n' && !more.empty() && more.find(',') == more.npos &&
                              literal_number(cell_text(more)));
}

std::optional<std::size_t> declaration_length(std::string_view text) {
  if (starts_with_rows(text)) return 0;
  if (text.empty() || !(is_letter(text[0]) || is_one_of(text[0], "_$"))) return std::nullopt;
  // Other lines of code may come first, unless one may set the rule, which would be lost.
  std::string_view code = text.substr(0, longest_opening);
  code = code.substr(0, std::max(code.find('\n'), lower(code).find("rule")));
  for (std::size_t length = 1; length <= code.size(); ++length) {
    const std::string_view before = code.substr(0, length);
    if ((before.back() == '=' || (before.back() == ':' && before.find('\n') == before.npos) ||
         before.ends_with("<-")) &&
        starts_with_rows(text.substr(length))) {
      return length;
    }
  }
  return std::nullopt;
}

}  // namespace simdlife::io::detail
