#include "grids/table.hpp"

#include <algorithm>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "grids/grid.hpp"
#include "patterns/lines.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

using Fields = std::vector<std::string_view>;

// Spaces part fields too, but leave no empty one. Quotes are dropped.
Fields split_fields(std::string_view line, std::string_view separators) {
  Fields fields;
  std::size_t first = 0;
  bool quoted = false;
  bool filled = false;
  for (std::size_t i = 0; i <= line.size(); ++i) {
    const bool ends = i == line.size() || (!quoted && separators.find(line[i]) != line.npos);
    if (!ends && (quoted || blanks.find(line[i]) == line.npos)) {
      quoted ^= line[i] == '"';
      continue;
    }
    if (i > first || (ends && !filled)) fields.push_back(trim(line.substr(first, i - first), "\""));
    filled = !ends && (filled || i > first);
    first = i + 1;
  }
  return fields;
}

bool is_undivided(std::string_view field) {
  return field.size() > 1 && trim_left(field, "01").empty();
}

bool is_number(std::string_view field) { return field.empty() || cell_number(field); }

bool is_cell(std::string_view field) { return is_number(field) || is_undivided(field); }

// 0 and 1 need no other sign that they are cells.
bool is_binary(std::string_view field) {
  const double value = cell_number(field).value_or(-1);
  return field.empty() || value == 0 || value == 1 || is_undivided(field);
}

bool is_divided(const Fields& row) {
  return std::ranges::count_if(row, [](auto field) { return !field.empty(); }) > 1;
}

bool are_numbers(const Fields& row) { return std::ranges::all_of(row, is_number); }

// One or two other whole numbers are more likely a size or a position.
bool is_row(const Fields& row, std::string_view line) {
  if (row.size() > 1 && are_numbers(row) && !parse_point(line)) return true;
  return std::ranges::all_of(row, is_binary) &&
         (!is_divided(row) || std::ranges::none_of(row, is_undivided));
}

// Where semicolons or tabs part the cells, a comma is a decimal mark.
std::string_view find_separators(const Fields& lines) {
  const auto any = [&](auto test) { return std::ranges::any_of(lines, test); };
  const auto has = [&](char c) {
    return any([c](auto line) { return line.find(c) != line.npos; });
  };
  const bool decimal_commas = any([](std::string_view line) {
    line = trim(line, " \t;");  // One at the end parts nothing.
    return line.find_first_of(";\t") != line.npos && line.find(",\t") == line.npos;
  });
  if (has(',') && !decimal_commas) return ",;";
  if (has(';')) return ";";
  const bool tabs_indent = any([](std::string_view line) {
    line = trim(line);
    return line.find('\t') == line.npos && (line.find(' ') != line.npos || is_undivided(line));
  });
  return has('\t') && (decimal_commas || !tabs_indent) ? "\t" : "";
}

// Do the fields count up from 0 or from 1?
bool counts_up(std::span<const std::string_view> fields) {
  std::int64_t next = !fields.empty() && is_label(fields[0], 1) ? 1 : 0;
  return !fields.empty() &&
         std::ranges::all_of(fields, [&](auto field) { return is_label(field, next++); });
}

bool are_names(std::span<const std::string_view> fields) {
  const auto is_name = [](auto field) { return !is_cell(field) && is_letter(field[0]); };
  return std::ranges::all_of(fields, is_name) &&
         std::set(fields.begin(), fields.end()).size() == fields.size();
}

// Labels must be what no cells could be: three or more, or both kinds round an empty corner.
void find_labels(Table& table, std::span<const Fields> rows, int states) {
  const auto could_be_cells = [&](std::span<const std::string_view> numbers) {
    return states > 2 && std::cmp_less(numbers.size() - (is_label(numbers[0], 1) ? 0 : 1), states);
  };
  std::span<const std::string_view> top = rows[0];
  while (!top.empty() && top.back().empty()) top = top.first(top.size() - 1);
  if (top.size() > 2 && top[0] == "id" &&
      (top[2].starts_with("start") || top[2].starts_with("stop"))) {
    table.header = Header::flat_boards;
    return;
  }
  Fields side;
  for (const Fields& row : rows) side.push_back(row[0]);
  const auto below = std::span(side).subspan(1);
  const bool corner = top.size() > 1 && top[0].empty();
  if (corner) top = top.subspan(1);
  const bool framed = corner && !is_label(top[0], 1) && (below.empty() || counts_up(below));
  if (top.size() > 2 || framed) {
    table.header = counts_up(top) && (framed || !could_be_cells(top)) ? Header::numbers
                   : are_names(top)                                   ? Header::names
                                                                      : Header::none;
  }
  const bool headed = table.header != Header::none;
  const std::span index = headed ? below : std::span(side);
  if ((headed && framed) ||
      (index.size() > 2 && counts_up(index) && !could_be_cells(index) && table.columns > 2)) {
    table.first_index = !index.empty() && is_label(index[0], 1) ? 1 : 0;
  }
}

// The lines that are no comments and not empty. One that is cut off loses its last field.
Fields table_lines(std::string_view start) {
  if (start.size() >= surveyed) {
    start = start.substr(0, surveyed);
    const std::size_t end = start.find_last_of(",; \t\n");
    if (end != start.npos && start.size() - end < longest_cell) start = start.substr(0, end);
  }
  Fields lines;
  while (!start.empty()) {
    const std::string_view line = take_until(start, '\n');
    // The rows round a spreadsheet's error decide, so that the reader can name it.
    if (!trim(line, " ").empty() && !trim(line).starts_with('#') &&
        !is_table_comment(line, false)) {
      lines.push_back(line);
    }
  }
  return lines;
}

// "0 1" may be a cell of Life 1.06.
bool is_plain_pair(std::string_view line) {
  return trim_left(line, "01 \t").empty() && parse_point(line);
}

}  // namespace

bool is_label(std::string_view field, std::int64_t number) {
  // "001" is a row of cells.
  return parse_decimal(field) == static_cast<double>(number) &&
         !(is_undivided(field) && field[0] == '0');
}

bool is_table_comment(std::string_view line, bool one_column) {
  line = trim(line, " \t");
  if (!line.starts_with('#')) return lower(line.substr(0, 4)) == "sep=" || is_fence(line);
  // In any language, a spreadsheet's error is one word in capitals that stands where a cell would.
  const std::string_view word = line.substr(0, line.find_first_of(",;\t "));
  const bool shouted = std::ranges::none_of(word, [](char c) { return c >= 'a' && c <= 'z'; });
  if (word.size() < 2 || !shouted || is_binary(word.substr(1))) return true;
  if (word == "#N/A" || word.ends_with('!') || word.ends_with('?')) return false;
  if (word == line) return !one_column;
  return line[word.size()] == ' ' ||
         !std::ranges::all_of(split_fields(line, ",;\t"),
                              [](auto field) { return is_cell(field) || field[0] == '#'; });
}

Table survey_table(std::string_view start, int states) {
  Table table;
  Fields lines = table_lines(start);
  if (lines.size() > 1 && !parse_point(lines[1]) && !is_binary(trim(lines[0])) &&
      !(parse_integer(lines[0]) && parse_integer(lines[1]) && !is_undivided(trim(lines[1])))) {
    table.size = parse_size_line(lines[0]);
    if (table.size && table.size->width * table.size->height == 1) table.size.reset();
    if (table.size) lines.erase(lines.begin());
  }
  table.separators = find_separators(lines);
  const auto is_blank = [](std::string_view field) { return field.empty(); };
  std::vector<Fields> rows;
  std::set<std::size_t> indents;
  for (const std::string_view line : lines) {
    Fields fields = split_fields(line, table.separators);
    table.columns =
        std::max(table.columns, fields.size() == 1 && is_undivided(fields[0]) ? 2 : fields.size());
    if (std::ranges::all_of(fields, is_blank)) continue;
    rows.push_back(std::move(fields));
    indents.insert(line.size() - trim_left(line).size());
  }
  if (!rows.empty()) find_labels(table, rows, states);
  if (table.header != Header::none) rows.erase(rows.begin());
  for (Fields& row : rows) {
    if (table.first_index) row.erase(row.begin());
  }
  table.divided = states > 10 || std::ranges::any_of(rows, is_divided);
  table.numeric = table.divided && std::ranges::all_of(rows, are_numbers);
  table.pairs = std::ranges::all_of(lines, [](auto line) { return parse_point(line).has_value(); });
  const auto has_zero = [&](std::string_view field) {
    const bool digits = is_undivided(field) && (!table.divided || field[0] == '0');
    return digits ? field.find('0') != field.npos : cell_number(field) == 0.0;
  };
  const bool zeros = std::ranges::any_of(
      rows, [&](const Fields& row) { return std::ranges::any_of(row, has_zero); });
  const bool in_sight = !rows.empty() || table.header == Header::none;
  table.blank_is_dead = !zeros && in_sight && (!table.separators.empty() || table.columns == 1);
  table.indented_unevenly = !zeros && table.separators.empty() && indents.size() > 1;

  // The first row decides, unless it could be a Life 1.06 pair; then all that is in sight must fit.
  if (rows.empty()) {
    table.fits = table.header == Header::numbers || table.separators.find(';') != start.npos;
  } else {
    const auto other = std::ranges::find_if_not(lines, is_plain_pair);
    table.fits =
        is_row(rows[0], table.header == Header::none ? lines[0] : "") &&
        (other == lines.begin() || other == lines.end() ||
         is_row(split_fields(*other, table.separators), *other) || table.header != Header::none);
  }
  table.fits |= table.header == Header::flat_boards;
  return table;
}

}  // namespace simdlife::io::detail
