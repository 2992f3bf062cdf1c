// JSON: an array of rows, each an array of 0 and 1 or of booleans.
#include <cstddef>
#include <iterator>
#include <string>

#include <nlohmann/json.hpp>

#include "cells.hpp"
#include "formats.hpp"
#include "grids/grid.hpp"
#include "grids/grid_builder.hpp"
#include "limits.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

using Json = nlohmann::json;

// Feeds the parser. A byte is skipped only when the next is wanted, so that an error is not
// reported on the following line when the parser has looked one byte past a number.
class SourceIterator {
 public:
  // NOLINTBEGIN(readability-identifier-naming): the names of std::iterator_traits
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;
  // NOLINTEND(readability-identifier-naming)

  // The parser keeps each token whole, so `since_cell` counts what it may be holding.
  SourceIterator(Source& source, std::size_t& since_cell)
      : source_(&source), since_cell_(&since_cell) {}

  char operator*() const { return source_->peek(used_ + 1)[used_]; }

  SourceIterator& operator++() {
    source_->skip(used_);
    used_ = 1;
    if (++*since_cell_ > max_line_length) {
      source_->fail("bad JSON board: no cell in " + std::to_string(max_line_length) + " bytes");
    }
    return *this;
  }

  // The only comparison that the parser makes is with the end.
  bool operator==(const SourceIterator& /*end*/) const {
    return source_->peek(used_ + 1).size() <= used_;
  }

 private:
  Source* source_;
  std::size_t* since_cell_;
  std::size_t used_ = 0;
};

// Receives the parser's events for one row.
class RowHandler final : public nlohmann::json_sax<Json> {
 public:
  RowHandler(Source& source, GridBuilder& grid) : source_(source), grid_(grid) {}

  [[nodiscard]] SourceIterator input() { return {source_, since_cell_}; }

  bool start_array(std::size_t /*size*/) override {
    if (in_row_) {
      refuse("an array");
    }
    in_row_ = true;
    return true;
  }
  bool end_array() override {
    grid_.end_row();
    return true;
  }
  bool boolean(bool value) override {
    grid_.add_cell(value);
    since_cell_ = 0;
    return true;
  }
  bool number_integer(number_integer_t value) override { return number(value); }
  bool number_unsigned(number_unsigned_t value) override { return number(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override {
    return number(value);
  }
  bool null() override { refuse("null"); }
  bool string(string_t& /*value*/) override { refuse("a string"); }
  bool binary(binary_t& /*value*/) override { refuse("binary data"); }
  bool start_object(std::size_t /*size*/) override { refuse("an object"); }
  bool key(string_t& /*value*/) override { refuse("an object"); }
  bool end_object() override { refuse("an object"); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    const std::string_view rest = source_.peek(2);
    source_.fail(rest.size() < 2 ? "bad JSON: the input ends inside a row"
                                 : "bad JSON at " + quote(rest.substr(0, 1)));
  }

 private:
  template <class Number>
  bool number(Number value) {
    if (value != 0 && value != 1) {
      refuse(std::to_string(value));
    }
    return boolean(value == 1);
  }

  [[noreturn]] void refuse(const std::string& found) const {
    source_.fail("a cell must be 0, 1, false or true, not " + found);
  }

  Source& source_;
  GridBuilder& grid_;
  std::size_t since_cell_ = 0;
  bool in_row_ = false;
};

bool next_is(Source& source, char c) { return source.skip_any(white_space).starts_with(c); }

void require(Source& source, char c, const std::string& expected) {
  if (!next_is(source, c)) {
    const std::string_view rest = source.peek();
    source.fail("bad JSON board: expected " + expected + ", found " +
                (rest.empty() ? "the end of the input" : quote(rest.substr(0, 1))));
  }
}

// The parser keeps all the text that it has read since the last number, which for booleans is the
// whole file. So it is given one row at a time.
Pattern read_json(Source& source, const ReadOptions& options) {
  GridBuilder grid(options);
  require(source, '[', "an array of rows");
  source.skip(1);
  for (bool first = true; !next_is(source, ']'); first = false) {
    if (!first) {
      require(source, ',', "',' or ']'");
      source.skip(1);
    }
    require(source, '[', "a row such as [0,1,0]");
    RowHandler handler(source, grid);
    Json::sax_parse(handler.input(), handler.input(), &handler, Json::input_format_t::json,
                    /*strict=*/false);
    source.skip(1);  // the row's ']'
  }
  Pattern pattern = grid.finish();
  source.skip(1);
  if (!source.skip_any(white_space).empty()) {
    source.fail("bad JSON board: there is text after it");
  }
  return pattern;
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

// Any JSON fits, so that an object gets this reader's explanation.
bool fits_json(std::string_view start) {
  start = trim_left(start);
  return start.starts_with('[') || start.starts_with('{');
}

}  // namespace

Codec json_codec() { return {fits_json, read_json, write_as_blocks<write_json>, write_json}; }

}  // namespace simdlife::io::detail
