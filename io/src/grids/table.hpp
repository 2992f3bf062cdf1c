// How a table of text is laid out: what parts its cells, and which rows and columns are not cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

enum class Header { none, numbers, names, flat_boards };

// What the start of a file shows.
struct Table {
  std::string_view separators;  // Two of these in a row have an empty cell between them.
  std::optional<Size> size;     // from a line above the cells
  Header header = Header::none;
  std::optional<std::int64_t> first_index;  // if the first column counts the rows
  bool divided = false;                     // A row has several cells, so 10 is one number.
  bool numeric = false;                     // It is divided, and all that is in sight is numbers.
  bool pairs = false;                       // Each line could be a position.
  bool blank_is_dead = false;
  bool indented_unevenly = false;
  std::size_t columns = 0;  // in the longest row, where an undivided one such as 0110 has 2
  bool fits = false;
};

Table survey_table(std::string_view start, int states = 2);

// Is the field this number, as "2" or "2.0"?
bool is_label(std::string_view field, std::int64_t number);

// A comment, a code fence, or the line with which a spreadsheet names its separator.
bool is_table_comment(std::string_view line, bool one_column);

}  // namespace simdlife::io::detail
