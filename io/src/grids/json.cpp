// An array of rows, in JSON or as Python and NumPy write it.
#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>

#include "formats.hpp"
#include "grids/grid.hpp"
#include "grids/grid_builder.hpp"
#include "limits.hpp"
#include "patterns/lines.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

bool is_array_comment(std::string_view text) {
  return text.starts_with('#') || text.starts_with("//") || is_fence(text);
}

// The length of "board = ", "Input: " or "np.array(" before an array of rows, or else 0.
std::size_t introduction_length(std::string_view text) {
  if (text.empty() || !is_letter(text[0])) return 0;
  const std::string_view line = text.substr(0, std::min<std::size_t>(text.find('\n'), 256));
  for (std::size_t at = line.find_first_of("=:("); at != line.npos;
       at = line.find_first_of("=:(", at + 1)) {
    const std::string_view outer = trim_left(text.substr(at + 1));
    if (!outer.starts_with('[')) continue;
    const std::string_view inner = trim_left(outer.substr(1));
    const std::string_view cell = trim_left(inner, "[ \t\n");
    if (inner.starts_with('[') && (cell.empty() || !is_letter(cell[0]) ||
                                   cell_value(cell.substr(0, cell.find_first_of(", ]\n"))))) {
      return at + 1;
    }
  }
  return 0;
}

// A loop that prints each row leaves out the outer brackets.
bool starts_with_bare_rows(std::string_view text) {
  const std::string_view first = take_until(text, ']');
  return first.starts_with('[') && first.find_first_of("[#/", 1) == first.npos &&
         trim_left(text, ", \t\n").starts_with('[');
}

class ArrayReader {
 public:
  ArrayReader(Source& source, const ReadOptions& options) : source_(source), grid_(options) {}

  Pattern read() {
    skip_space();
    const std::string_view start = source_.peek(surveyed);
    const std::string_view introduction = start.substr(0, introduction_length(start));
    const bool called = introduction.ends_with('(');
    source_.skip(introduction.size());
    if (starts_with_bare_rows(start)) {
      while (skip_space().starts_with('[')) {
        read_row();
        if (skip_space().starts_with(',')) source_.skip(1);
      }
    } else {
      read_list("an array of rows", [&] { read_row(); });
    }
    Pattern pattern = grid_.finish();
    if (called) read_end_of_call();
    if (skip_space().starts_with(';')) source_.skip(1);
    if (!skip_space().empty()) source_.fail("bad JSON board: there is text after it");
    return pattern;
  }

 private:
  std::string_view skip_space() {
    for (;; source_.take_line()) {
      const std::string_view text = source_.peek(3);
      if (!text.empty() && text[0] >= ',' && text[0] != '/' && text[0] != '`') return text;
      source_.skip_any(white_space);
      if (!is_array_comment(source_.peek(3))) return source_.peek(3);
    }
  }

  [[noreturn]] void expected(const std::string& what) {
    const std::string_view rest = source_.peek();
    source_.fail("bad JSON board: expected " + what + ", found " +
                 (rest.empty() ? "the end of the input" : quote(rest.substr(0, 1))));
  }

  // Commas or white space part the items, and a comma may follow the last.
  template <class ReadItem>
  void read_list(const char* what, ReadItem read_item) {
    if (!skip_space().starts_with('[')) expected(what);
    source_.skip(1);
    for (std::string_view text = skip_space(); !text.starts_with(']'); text = skip_space()) {
      if (text.starts_with("...")) {
        source_.fail("the array was printed with '...' in place of cells; save it with numpy.save");
      }
      read_item();
      if (source_.peek().starts_with('[')) expected("',' or ']'");
      if (skip_space().starts_with(',')) source_.skip(1);
    }
    source_.skip(1);
  }

  std::string_view peek_cell(std::size_t most) {
    const std::string_view text = source_.peek(most).substr(0, most);
    if (text.empty()) source_.fail("bad JSON: the input ends inside a row");
    const auto ends = [](char c) {
      return c == ',' || c == ']' || c == '#' || c == '/' || static_cast<unsigned char>(c) <= ' ';
    };
    return {text.begin(), std::find_if(text.begin() + 1, text.end(), ends)};
  }

  void read_row() {
    read_list("a row such as [0,1,0]", [&] { read_cell(); });
    grid_.end_row();
  }

  void read_cell() {
    std::string_view text = peek_cell(longest_cell);
    for (std::size_t most = longest_cell; text.size() == most && most < max_line_length;) {
      most *= 2;
      text = peek_cell(most);
    }
    const std::optional<bool> value = cell_value(text);
    if (!value || text[0] == '"' || text.size() >= max_line_length) {
      source_.fail("a cell must be 0, 1, false or true, not " +
                   describe(text.substr(0, longest_cell)));
    }
    grid_.add_cell(*value);
    source_.skip(text.size());
  }

  static std::string describe(std::string_view text) {
    if (text[0] == '[') return "an array";
    if (text[0] == '{') return "an object";
    if (text[0] == '"' || text[0] == '\'') return "a string";
    return trim_left(text, "0123456789.-").empty() ? std::string(text) : quote(text);
  }

  // ")" or ", dtype=uint8)".
  void read_end_of_call() {
    if (skip_space().starts_with(',')) {
      const std::string_view text = source_.peek(256).substr(0, 256);
      source_.skip(std::min(text.find_first_of("[()"), text.size()));
    }
    if (!source_.peek().starts_with(')')) expected("')'");
    source_.skip(1);
  }

  Source& source_;
  GridBuilder grid_;
};

Pattern read_json(Source& source, const ReadOptions& options) {
  return ArrayReader(source, options).read();
}

void write_json(const Pattern& /*pattern*/, const Blocks& blocks, Sink& sink) {
  sink.put("[");
  blocks.for_each([&](const PackedBoard& block, std::size_t first_row) {
    for (std::size_t r = 0; r < block.rows(); ++r) {
      sink.put(first_row + r == 0 ? "[" : ",\n [");
      put_digits(block, r, sink);
      sink.put("]");
    }
  });
  sink.put("]\n");
}

// Any JSON fits, so that an object gets this reader's explanation. A forum's "[code]" does not.
bool fits_json(std::string_view start) {
  for (start = trim_left(start); is_array_comment(start); start = trim_left(start)) {
    take_until(start, '\n');
  }
  return (start.starts_with('[') && (start.size() == 1 || !is_letter(start[1]))) ||
         start.starts_with('{') || introduction_length(start) != 0;
}

}  // namespace

Codec json_codec() { return {fits_json, read_json, write_as_blocks<write_json>, write_json}; }

}  // namespace simdlife::io::detail
