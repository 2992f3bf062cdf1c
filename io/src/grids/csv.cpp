// Rows of numbers, as spreadsheets, numpy.savetxt and people write them.
#include <algorithm>
#include <array>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "formats/formats.hpp"
#include "grids/grid.hpp"
#include "grids/grid_builder.hpp"
#include "grids/table.hpp"
#include "patterns/drawing.hpp"
#include "patterns/lines.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

// Short rows are padded, so a small file could ask for a vast board. These bound that to 8 MiB, and
// 32 bytes for each cell that is written.
constexpr std::uint64_t free_padding = std::uint64_t{1} << 26;  // in cells
constexpr std::uint64_t most_padding_a_cell = 256;

// Takes a row a character at a time, as one may be larger than memory allows for text.
class RowParser {
 public:
  RowParser(const Table& table, GridBuilder& grid)
      : table_(table), grid_(grid), index_(table.first_index) {
    for (const char c : table.separators) separates_[static_cast<unsigned char>(c)] = true;
  }

  void take(char c) {
    if (separates_[static_cast<unsigned char>(c)] && !quoted_) return end_field();
    if (c == ' ' || c == '\t') return end_cell();
    quoted_ ^= c == '"';
    text_ += c;
    if (text_.size() > longest_cell && !take_undivided()) refuse();
  }

  void end_row() {
    end_cell();
    if (row_.column == 0) {
      empty_lines_ += grid_.size().height != 0 ? 1 : 0;
    } else if (table_.blank_is_dead) {
      if (!row_.after_cell) end_field();
      fill_row(row_.cells);
    } else if (row_.cells != 0) {
      grid_.end_row();
    }
    row_ = {};
    quoted_ = false;
  }

  [[nodiscard]] bool kept_empty_lines() const { return kept_empty_lines_; }

 private:
  void end_field() {
    end_cell();
    if (std::exchange(row_.after_cell, false)) return;
    if (table_.blank_is_dead && (!index_ || row_.column != 0)) {
      add(0, "");
      grid_has_blanks_ = true;
    }
    ++row_.column;
  }

  void end_cell() {
    if (text_.empty()) return;
    if (text_.size() == 2 && text_ == "\"\"") return text_.clear();
    if (index_ && row_.column == 0) {
      if (!is_label(trim(text_, "\""), (*index_)++)) {
        throw std::invalid_argument("the first column counts the rows, but has " + quote(text_));
      }
    } else {
      if (!table_.blank_is_dead) check_column();
      if ((text_.size() == 1 && !row_.undivided) || !take_undivided()) {
        const auto value = row_.undivided ? std::nullopt : cell_number(text_);
        if (!value) refuse();
        add_written(*value, text_);
      }
    }
    text_.clear();
    ++row_.column;
    row_.after_cell = true;
    row_.ended_undivided = row_.undivided;
  }

  // Among zeros, the only empty columns are a margin, or tabs that line the cells up.
  void check_column() {
    if (grid_.size().height == 0) {
      if (row_.cells == 0 || row_.column == filled_.size() || table_.separators == "\t") {
        filled_.resize(row_.column);
        filled_.push_back(true);
        return;
      }
    } else if (row_.column >= filled_.size() ? row_.next >= filled_.size() : is_next_column()) {
      row_.next = row_.column + 1;
      return;
    }
    throw std::invalid_argument("a cell is empty; write 0 for every dead cell, or for none");
  }

  bool is_next_column() {
    while (!filled_[row_.next]) ++row_.next;
    return row_.next == row_.column;
  }

  // A row with no separators, such as 0110.
  bool take_undivided() {
    if ((row_.cells != 0 && !row_.undivided) || row_.ended_undivided ||
        (table_.blank_is_dead && !table_.separators.empty()) ||
        (table_.divided && !row_.undivided && text_[0] != '0' && text_.size() <= longest_cell) ||
        text_.find_first_not_of("01") != text_.npos) {
      return false;
    }
    for (const char& digit : text_) add_written(digit - '0', {&digit, 1});
    text_.clear();
    return row_.undivided = true;
  }

  void add_written(double value, std::string_view text) {
    if (table_.blank_is_dead && grid_has_blanks_ && value == 0) {
      throw std::invalid_argument("a 0 follows empty cells; write 0 for every dead cell, or none");
    }
    add(value, text);
  }

  void add(double value, std::string_view text) {
    for (; table_.blank_is_dead && empty_lines_ > 0; --empty_lines_) {
      fill_row(0);
      kept_empty_lines_ = true;
    }
    grid_.add_cell(value, text);
    ++written_;
    ++row_.cells;
  }

  void fill_row(std::size_t cells) {
    const std::size_t width =
        std::max(table_.columns - (index_ ? 1 : 0), static_cast<std::size_t>(grid_.size().width));
    grid_has_blanks_ |= cells < width;
    const std::size_t missing = width - std::min(cells, width);
    padding_ += missing;
    if (padding_ > free_padding + most_padding_a_cell * written_) {
      throw std::invalid_argument(
          "ragged rows: the longest has " + std::to_string(width) +
          " cells, and too many are far shorter; give each row all its separators");
    }
    grid_.add_dead_cells(missing);
    grid_.end_row();
  }

  [[noreturn]] void refuse() const {
    if (row_.undivided)
      throw std::invalid_argument("a row mixes cells with and without separators");
    const bool title = grid_.size().height == 0 && row_.column == 0 && is_letter(text_[0]);
    throw std::invalid_argument("a cell must be a number, not " + quote(text_) +
                                (title ? "; if the line is a title, start it with '#'" : ""));
  }

  struct Row {
    std::size_t cells = 0;
    std::size_t column = 0;  // Empty ones and the index count.
    std::size_t next = 0;    // in filled_
    bool after_cell = false;
    bool undivided = false;
    bool ended_undivided = false;
  };

  const Table& table_;
  GridBuilder& grid_;
  std::optional<std::int64_t> index_;
  std::array<bool, 256> separates_{};
  std::vector<bool> filled_;  // the columns of the first row
  std::string text_;
  Row row_;
  std::int64_t empty_lines_ = 0;  // They are rows only if another follows.
  std::uint64_t written_ = 0;
  std::uint64_t padding_ = 0;
  bool quoted_ = false;
  bool grid_has_blanks_ = false;
  bool kept_empty_lines_ = false;
};

// Pairs of 0 and one other number, such as 255, may be a table's rows as well as positions.
bool has_two_values(std::string_view start) {
  if (start.size() >= surveyed) start = start.substr(0, start.rfind('\n'));
  std::set<std::int64_t> values{0};
  std::size_t pairs = 0;
  while (!start.empty() && values.size() <= 2) {
    const std::string_view line = trim(take_until(start, '\n'));
    if (const auto pair = parse_point(line)) {
      values.insert({pair->x, pair->y});
      ++pairs;
    } else if (pairs == 0 && !line.empty() && line[0] != '#') {
      return false;
    }
  }
  return values.size() <= 2 && pairs > 1;
}

Fit fits_csv(std::string_view start) {
  if (has_signature(start, "#life")) return Fit::no;
  const Table table = survey_table(start);
  if (!table.fits) return has_two_values(start) ? Fit::barely : Fit::no;
  if (table.numeric) return Fit::well;
  const Symbols drawn = survey_drawing(start).symbols;  // "111" may stand over "..1".
  return well_if(drawn.live != "1" && drawn.dead != "0");
}

// What was a guess.
std::vector<std::string> table_warnings(const Table& table, const RowParser& row) {
  std::vector<std::string> warnings;
  if (table.header == Header::names || (table.header == Header::numbers && !table.first_index)) {
    warnings.emplace_back("the first row is read as a header, not as cells");
  }
  if (table.header == Header::none && table.first_index) {
    warnings.emplace_back("the first column is read as row numbers, not as cells");
  }
  if (row.kept_empty_lines() && table.columns > 1) {
    warnings.emplace_back("the table has no zeros, so an empty line is read as a dead row");
  }
  return warnings;
}

Pattern read_csv(Source& source, const ReadOptions& options) {
  const Table table = survey_table(source.peek(surveyed), options.rule.value_or(Rule()).states());
  if (table.header == Header::flat_boards) {
    source.fail(
        "this is Kaggle's layout, with a whole board in each row; reshape one row to a "
        "grid, or all of them to an npy batch");
  }
  if (table.indented_unevenly) {
    source.fail("the rows are indented unevenly, and spaces are not cells; write 0 for a dead one");
  }
  GridBuilder grid(options);
  RowParser row(table, grid);
  int labels = (table.size ? 1 : 0) + (table.header != Header::none ? 1 : 0);
  for (; !source.peek().empty(); source.skip(source.peek().empty() ? 0 : 1)) {
    source.skip_any(" \v\f");
    std::string_view ahead = source.peek(256).substr(0, 256);
    const std::string_view line = take_until(ahead, '\n');
    const bool skipped = is_table_comment(line, table.columns == 1) ||
                         (labels > 0 && (trim(line, " \t,;\"").empty() || labels-- > 0));
    for (std::string_view text = source.peek(); !text.empty() && text[0] != '\n';
         text = source.peek()) {
      text = text.substr(0, text.find('\n'));
      for (const char c : skipped ? std::string_view() : text) row.take(c);
      source.skip(text.size());
    }
    if (!skipped) row.end_row();
  }
  const Size size = grid.size();
  if (size.height == 0) source.fail("there are no cells");
  if (table.size &&
      std::minmax(size.width, size.height) != std::minmax(table.size->width, table.size->height)) {
    source.fail("the first line is neither a row of cells nor the size of the " +
                std::to_string(size.width) + "x" + std::to_string(size.height) + " board");
  }
  if (table.pairs && !options.format && grid.live_value() > 1) {
    source.fail("these pairs may be rows of cells or positions; give the format, csv or life106");
  }
  Pattern pattern = grid.finish();
  pattern.warnings = table_warnings(table, row);
  return pattern;
}

void write_csv(const Pattern& pattern, const Blocks& blocks, Sink& sink) {
  StateCursor states(pattern);
  // A file of no cells would not read back.
  if (blocks.size.width == 0 || blocks.size.height == 0) return sink.put("0\n");
  blocks.for_each([&](const PackedBoard& block, std::size_t /*first_row*/) {
    for (std::size_t r = 0; r < block.rows(); ++r) {
      put_digits(block, r, states, sink);
      sink.put("\n");
    }
  });
}

}  // namespace

Codec csv_codec() { return {fits_csv, read_csv, write_as_blocks<write_csv>, write_csv}; }

}  // namespace simdlife::io::detail
