// An array of rows, in JSON or in the brackets of a programming language.
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cells/limits.hpp"
#include "formats/formats.hpp"
#include "grids/brackets.hpp"
#include "grids/grid.hpp"
#include "grids/grid_builder.hpp"
#include "patterns/lines.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

// A loop that prints each row leaves out the outer brackets.
bool starts_with_bare_rows(std::string_view text) {
  if (list_opening(text).size() != 1) return false;
  text = after_comments(text.substr(1));
  const std::size_t end = text.find_first_of("[](){};");
  return end != text.npos && std::string_view("])}").find(text[end]) != text.npos &&
         (end == 0 || literal_number(cell_text(text))) &&
         list_opening(after_comments(trim_left(text.substr(end + 1), ", "))).size() == 1;
}

// A brace, and a key before a colon.
bool starts_with_object(std::string_view text) {
  if (!text.starts_with('{')) return false;
  text = after_comments(text.substr(1));
  const std::size_t end = text.find_first_of(":[({,");
  return text.starts_with('"') ||
         (end != text.npos && text[end] == ':' && !text.substr(end).starts_with("::"));
}

// A list of cells is a row. All rows lie equally deep, and the lists round them are wrappers with
// one item, but for the one that holds the rows:   np.array( [ vec![0, 1], vec![1, 0] ] )
class ArrayReader {
 public:
  ArrayReader(Source& source, const ReadOptions& options)
      : source_(source), options_(options), grid_(options) {}

  Pattern read() {
    skip_space();
    const std::string_view start = source_.peek(surveyed);
    const std::size_t declared = declaration_length(start).value_or(0);
    const std::size_t brace = start.substr(0, declared + 1).find('{');
    if (brace != start.npos && starts_with_object(start.substr(brace))) {
      source_.skip(brace);
      read_object();
    } else if (starts_with_bare_rows(start)) {
      while (!next_opening().empty()) {
        read_list(2, 0);
        skip_mark(',');
      }
    } else {
      source_.skip(declared);
      read_list(1, 0);
    }
    Pattern pattern = grid_.finish(rule_);
    constexpr std::string_view typescript = "as const";
    skip_space();
    if (source_.peek(typescript.size()).starts_with(typescript)) source_.skip(typescript.size());
    if (!skip_mark(';') && !skip_mark('.')) skip_mark(',');
    if (!skip_space().empty()) source_.fail("bad JSON board: there is text after it");
    if (grid_.size().width == 2 && (may_be_positions_ || grid_.live_value() > 1)) {
      warnings_.emplace_back("each pair is read as a row of two cells, not as a position");
    }
    pattern.rule = rule_;
    pattern.warnings = std::move(warnings_);
    return pattern;
  }

 private:
  std::string_view skip_space() {
    for (;;) {
      std::string_view text = source_.peek(3);
      if (!text.empty() && text[0] >= ',' && text[0] != '-' && text[0] != '/' && text[0] != '`')
        return text;
      source_.skip_any(white_space);
      text = source_.peek(3);
      if (text.starts_with("/*")) {
        skip_block_comment();
      } else if (is_line_comment(text)) {
        source_.take_line();
      } else {
        return text;
      }
    }
  }

  void skip_block_comment() {
    for (source_.skip(2); !source_.peek(2).starts_with("*/"); source_.skip(1)) {
      if (source_.peek().empty()) expected("'*/'");
    }
    source_.skip(2);
  }

  bool skip_mark(char mark) {
    const bool found = skip_space().starts_with(mark);
    if (found) source_.skip(1);
    return found;
  }

  std::string_view next_opening() {
    skip_space();
    return list_opening(source_.peek(longest_opening));
  }

  [[noreturn]] void expected(const std::string& what) {
    const std::string_view rest = source_.peek();
    source_.fail("bad JSON board: expected " + what + ", found " +
                 (rest.empty() ? "the end of the input" : quote(rest.substr(0, 1))));
  }

  // Commas or white space part the items, and a comma may follow the last. `depth` counts this list
  // and those round it, and `squares` those round it that have square brackets.
  // NOLINTNEXTLINE(misc-no-recursion): no deeper than deepest_list
  void read_list(std::size_t depth, int squares) {
    const std::string opening(next_opening());
    if (opening.empty()) expected(depth == 1 ? "an array of rows" : "a row such as [0,1,0]");
    const char closing = opening.back() == '[' ? ']' : opening.back() == '(' ? ')' : '}';
    squares += closing == ']' ? 1 : 0;
    if (squares > 2 || depth > deepest_list) refuse_cell("an array");
    source_.skip(opening.size());
    if (depth == row_depth_ || (row_depth_ == 0 && next_opening().empty())) {
      row_depth_ = depth;
      may_be_positions_ |= closing == ')';
      depth == 1 ? read_matrix(closing) : read_row(closing);
    } else {
      for (bool first = true; !skip_mark(closing); first = false) {
        refuse_ellipsis();
        if (!first && closing == ')' && skip_keywords()) continue;
        if (!first && !next_opening().empty()) note_siblings(depth);
        read_list(depth + 1, squares);
        if (source_.peek().starts_with('[')) expected("',' or ']'");
        if (!skip_mark(',')) skip_mark(';');
      }
    }
    if (row_depth_ < depth + 2 && is_unknown_call(opening)) {
      source_.fail(quote(opening) + " is a call, not a list of cells or rows");
    }
  }

  void note_siblings(std::size_t depth) {
    if (rows_depth_ != 0 && rows_depth_ != depth) refuse_cell("an array");
    rows_depth_ = depth;
  }

  // "dtype=uint8", up to the call's end.
  bool skip_keywords() {
    const std::string_view text = source_.peek(longest_opening).substr(0, longest_opening);
    const std::string_view words = text.substr(0, text.find_first_of("[({)"));
    if (words.empty() || words == text || text[words.size()] != ')') return false;
    if (!words.starts_with("dtype") && rows_depth_ == 0 && row_depth_ < 3) return false;
    if (!is_letter(words[0]) && words[0] != '\'' && words[0] != '"') return false;
    source_.skip(words.size());
    return true;
  }

  // Semicolons part the cells in OCaml and F#, but Rust's [0; 3] is three cells.
  void read_row(char closing) {
    std::size_t semicolons = 0;
    std::size_t cells = 0;
    for (; !skip_mark(closing); ++cells) {
      if (const std::string_view text = source_.peek(2);
          text.starts_with("0,") || text.starts_with("1,")) {  // As nearly all are.
        grid_.add_cell(text[0] - '0', text.substr(0, 1));
        source_.skip(2);
        continue;
      }
      read_cell();
      if (!skip_mark(',') && skip_mark(';')) ++semicolons;
    }
    if (semicolons != 0 && (cells < 3 || semicolons + 1 < cells)) refuse_cell("';'");
    grid_.end_row();
  }

  // As in MATLAB, where a line's end parts rows too: [0 1; 1 0]
  void read_matrix(char closing) {
    bool parted = false;
    bool commas = false;
    while (!skip_mark(closing)) {
      const std::uint64_t line = source_.line();
      do {
        read_cell();
        commas |= skip_mark(',');
      } while (!skip_space().starts_with(';') && !skip_space().starts_with(closing) &&
               source_.line() == line);
      grid_.end_row();
      parted |= skip_mark(';') || (!commas && !skip_space().starts_with(closing));
      if (!parted || grid_.size().width < 2) {
        source_.fail("bad JSON board: expected a row such as [0,1,0], found a cell");
      }
    }
  }

  void refuse_ellipsis() {
    if (source_.peek(3).starts_with("...")) {
      source_.fail("the array was printed with '...' in place of cells; save it with numpy.save");
    }
  }

  std::string_view peek_cell(std::size_t most) {
    const std::string_view text = source_.peek(most).substr(0, most);
    if (text.empty()) source_.fail("bad JSON: the input ends inside a row");
    return cell_text(text);
  }

  void read_cell() {
    std::string_view text = peek_cell(longest_cell);
    for (std::size_t most = longest_cell; text.size() == most && most < max_line_length;) {
      most *= 2;
      text = peek_cell(most);
    }
    const std::optional<double> value = literal_number(text);
    if (!value || text.size() >= max_line_length) {
      refuse_ellipsis();
      refuse_cell(describe(text.substr(0, longest_cell)));
    }
    grid_.add_cell(*value, text.substr(0, longest_cell));
    source_.skip(text.size());
  }

  [[noreturn]] void refuse_cell(const std::string& what) {
    source_.fail("a cell must be a number, false or true, not " + what);
  }

  static std::string describe(std::string_view text) {
    if (text[0] == '[') return "an array";
    if (text[0] == '{') return "an object";
    if (text[0] == '"' || text[0] == '\'') return "a string";
    return trim_left(text, "0123456789.-").empty() ? std::string(text) : quote(text);
  }

  // Looks for the rows at any depth, and passes over the rest.
  void read_object() {
    may_be_positions_ = true;
    grid_.await_rule();
    std::string key;
    std::string word;
    std::size_t depth = 0;
    do {
      if (skip_space().empty()) expected("'}'");
      const std::string_view text = source_.peek(longest_opening * deepest_list);
      const char c = text[0];
      if (c == '[' && starts_with_rows(text)) {
        if (row_depth_ != 0) source_.fail("the object holds more than one array of rows");
        read_list(1, 0);
      } else if (c == '"' || c == '\'' || is_letter(c)) {
        word = is_letter(c) ? take_name() : take_string();
        if (key == "rule") read_rule(word);
      } else {
        depth += c == '{' || c == '[' ? 1 : 0;
        depth -= c == '}' || c == ']' ? 1 : 0;
        if (key == "rule") warn_of_setting(key);
        source_.skip(1);
      }
      key = c == ':' ? lower(word) : "";
      if (key == "rulestring") key = "rule";
      constexpr std::array<std::string_view, 8> settings{
          "rules", "birth", "survival", "edge", "boundary", "wrap", "torus", "toroidal"};
      if (std::ranges::count(settings, key) != 0) warn_of_setting(key);
    } while (depth != 0);
    if (row_depth_ == 0)
      source_.fail("the object holds no array of rows of numbers, such as [[0,1],[1,0]]");
  }

  void read_rule(const std::string& text) {
    if (options_.rule || text == "null") return;
    const RuleAndBounds parsed = parse_rule(text);
    rule_ = parsed.rule;
    if (parsed.bounds || parsed.strip) warn_of_setting("rule's suffix");
  }

  void warn_of_setting(const std::string& name) {
    const std::string warning = "the object's " + name + " is not read";
    if (std::ranges::count(warnings_, warning) == 0) warnings_.push_back(warning);
  }

  std::string take_name() {
    const std::string_view text = source_.peek().substr(0, longest_opening);
    std::string name(text.begin(), std::ranges::find_if_not(text, is_letter));
    source_.skip(name.size());
    return name;
  }

  // Only the start of a long one is kept.
  std::string take_string() {
    const auto take = [&] {
      if (source_.peek().empty()) expected("the end of a string");
      const char c = source_.peek()[0];
      source_.skip(1);
      return c;
    };
    std::string text;
    for (char mark = take(), c = take(); c != mark; c = take()) {
      if (c == '\\') c = take();
      if (text.size() < longest_opening) text += c;
    }
    return text;
  }

  Source& source_;
  const ReadOptions& options_;
  GridBuilder grid_;
  Rule rule_;
  std::vector<std::string> warnings_;
  std::size_t row_depth_ = 0;   // of each row, once one has been met
  std::size_t rows_depth_ = 0;  // of the list that holds them, once it has a second
  bool may_be_positions_ = false;
};

Pattern read_json(Source& source, const ReadOptions& options) {
  return ArrayReader(source, options).read();
}

void write_json(const Pattern& pattern, const Blocks& blocks, Sink& sink) {
  StateCursor states(pattern);
  sink.put("[");
  blocks.for_each([&](const PackedBoard& block, std::size_t first_row) {
    for (std::size_t r = 0; r < block.rows(); ++r) {
      sink.put(first_row + r == 0 ? "[" : ",\n [");
      put_digits(block, r, states, sink);
      sink.put("]");
    }
  });
  sink.put("]\n");
}

// Any JSON fits, so that an object gets this reader's explanation. A forum's "[code]" does not.
Fit fits_json(std::string_view start) {
  start = after_comments(start);
  return well_if((start.starts_with('[') && (start.size() == 1 || !is_letter(start[1]))) ||
                 start.starts_with('{') || starts_with_bare_rows(start) ||
                 declaration_length(start));
}

}  // namespace

Codec json_codec() { return {fits_json, read_json, write_as_blocks<write_json>, write_json}; }

}  // namespace simdlife::io::detail
