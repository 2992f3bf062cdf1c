// Rows of 0 and 1, as spreadsheets, numpy.savetxt and people write them.
#include <algorithm>
#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>

#include "formats.hpp"
#include "grids/grid.hpp"
#include "grids/grid_builder.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::size_t longest_cell = 64;

std::optional<bool> cell_value(std::string_view text) {
  if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
    text = text.substr(1, text.size() - 2);
  }
  if (text == "0" || text == "1") return text == "1";
  std::string plain = lower(text);
  if (plain == "true" || plain == "false") return plain == "true";
  std::ranges::replace(plain, ',', '.');
  double value = -1;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  // "01" or "00" beside other cells is more likely two cells than one number.
  const bool whole = end == plain.data() + plain.size() && plain.find_first_of(".e") != plain.npos;
  if (error != std::errc{} || !whole || (value != 0 && value != 1)) return std::nullopt;
  return value == 1;
}

// A comment, or the line with which a spreadsheet names its separator.
bool is_preamble(std::string_view line) {
  for (const std::string_view error : {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!",
                                       "#VALUE!", "#SPILL!", "#CALC!", "#ERROR!"}) {
    if (line.starts_with(error)) return false;  // A spreadsheet's cell, and not a valid one.
  }
  return line.starts_with('#') || lower(line.substr(0, 4)) == "sep=";
}

// Where semicolons or tabs part the cells, a comma is a decimal mark.
bool has_decimal_commas(std::string_view line) {
  line = trim(line, " \t;");  // One at the end parts nothing.
  return line.find_first_of(";\t") != line.npos && line.find(",\t") == line.npos;
}

// Takes a row a character at a time, as one may be larger than memory allows for text.
template <class AddCell>
class RowParser {
 public:
  RowParser(bool decimal_commas, AddCell add) : decimal_commas_(decimal_commas), add_(add) {}

  void take(char c) {
    if (c == ' ' || c == '\t') return end_cell();
    if (c == ';' || (c == ',' && !decimal_commas_ && !quoted_)) {
      end_cell();
      gap_ |= !after_cell_;
      after_cell_ = false;
      return;
    }
    quoted_ ^= c == '"';
    text_ += c;
    if (text_.size() <= longest_cell) return;
    if (!take_undivided()) refuse();
  }

  // Whether the row had any cells; a spreadsheet writes an empty one as separators alone.
  bool end_row() {
    end_cell();
    const bool any = cells_ != 0;
    cells_ = 0;
    gap_ = after_cell_ = undivided_ = ended_undivided_ = quoted_ = false;
    return any;
  }

 private:
  void end_cell() {
    if (text_.empty()) return;
    if (gap_) throw std::invalid_argument("a cell is empty; write 0 for a dead one");
    if ((text_.size() == 1 && !undivided_) || !take_undivided()) {
      const auto value = undivided_ ? std::nullopt : cell_value(text_);
      if (!value) refuse();
      add_(*value);
      ++cells_;
      text_.clear();
    }
    after_cell_ = true;
    ended_undivided_ = undivided_;
  }

  // A row with no separators, such as 0110.
  bool take_undivided() {
    if ((cells_ != 0 && !undivided_) || ended_undivided_ ||
        text_.find_first_not_of("01") != text_.npos) {
      return false;
    }
    for (const char digit : text_) add_(digit == '1');
    cells_ += text_.size();
    text_.clear();
    return undivided_ = true;
  }

  [[noreturn]] void refuse() const {
    throw std::invalid_argument(undivided_ ? "a row mixes cells with and without separators"
                                           : "a cell must be 0 or 1, not " + quote(text_));
  }

  bool decimal_commas_;
  AddCell add_;
  std::string text_;
  std::size_t cells_ = 0;
  bool after_cell_ = false;
  bool gap_ = false;
  bool undivided_ = false;
  bool ended_undivided_ = false;
  bool quoted_ = false;
};

// The first row decides, unless it could be a Life 1.06 pair; then all that is in sight must fit.
bool fits_csv(std::string_view start) {
  bool any = false;
  while (!start.empty()) {
    const bool last = start.find('\n') == start.npos;
    std::string_view line = trim(take_until(start, '\n'));
    if (lower(line.substr(0, 5)) == "#life") return false;
    // The rows after a spreadsheet's error decide, so that the reader can name it.
    if (is_preamble(line) || line.starts_with('#')) continue;
    if (last && line.size() > 4096) line = line.substr(0, line.find_last_of(",; \t"));  // Cut off.
    std::size_t cells = 0;
    RowParser row(has_decimal_commas(line), [&](bool) { ++cells; });
    try {
      for (const char c : line) row.take(c);
      any |= row.end_row();
    } catch (const std::invalid_argument&) {
      return false;
    }
    if (cells != 0 && (cells != 2 || line.find_first_not_of("01 \t") != line.npos)) break;
  }
  return any;
}

Pattern read_csv(Source& source, const ReadOptions& options) {
  GridBuilder grid(options);
  const auto skip_preamble = [&] {
    while (!source.skip_any(white_space).empty() && is_preamble(source.peek(8))) source.take_line();
  };
  skip_preamble();
  std::string_view start = source.peek(4096);
  RowParser row(has_decimal_commas(take_until(start, '\n')),
                [&](bool alive) { grid.add_cell(alive); });
  bool any = false;
  for (; !source.peek().empty(); skip_preamble()) {
    for (std::string_view text = source.peek(); !text.empty() && text[0] != '\n';
         text = source.peek()) {
      text = text.substr(0, text.find('\n'));
      for (const char c : text) row.take(c);
      source.skip(text.size());
    }
    if (!row.end_row()) continue;
    grid.end_row();
    any = true;
  }
  if (!any) source.fail("there are no cells");
  return grid.finish();
}

void write_csv(const Pattern& /*pattern*/, const Blocks& blocks, Sink& sink) {
  // A file of no cells would not read back.
  if (blocks.size.width == 0 || blocks.size.height == 0) return sink.put("0\n");
  blocks.for_each([&](const PackedBoard& block, std::size_t /*first_row*/) {
    for (std::size_t r = 0; r < block.rows(); ++r) {
      put_digits(block, r, sink);
      sink.put("\n");
    }
  });
}

}  // namespace

Codec csv_codec() { return {fits_csv, read_csv, write_as_blocks<write_csv>, write_csv}; }

}  // namespace simdlife::io::detail
