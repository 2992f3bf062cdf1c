#include "patterns/rle_header.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cells/cells.hpp"
#include "patterns/lines.hpp"
#include "text/rule_text.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

struct Field {
  std::string key;  // in lower case
  std::string_view value;
};

// The '=' that follows the next key. Those that pad a MAP rule belong to its value.
std::size_t find_equals(std::string_view text, bool is_rule) {
  const std::string_view value = trim_left(text);
  const std::size_t end = value.find_first_of(", \t\v\f=");
  if (is_rule && lower(value.substr(0, 3)) == "map" && end != std::string_view::npos) {
    return text.find('=', text.find_first_not_of('=', text.size() - value.size() + end));
  }
  return text.find('=');
}

// Splits "x = 3, rule = B3/S23:T9,9, other = 1". Values may hold commas and spaces, so each runs up
// to the word before the next '='.
std::vector<Field> split_fields(std::string_view text) {
  constexpr std::string_view separators = ", \t\v\f";
  std::vector<Field> fields;
  for (std::size_t equals = text.find('='); equals != std::string_view::npos;
       equals = find_equals(text, fields.back().key == "rule")) {
    const std::string_view before = trim(text.substr(0, equals));
    text.remove_prefix(equals + 1);
    const std::size_t key = before.find_last_of(separators) + 1;
    if (!fields.empty()) {
      fields.back().value = trim(before.substr(0, key), separators);
    }
    fields.push_back({lower(before.substr(key)), {}});
  }
  if (!fields.empty()) fields.back().value = trim(text, separators);
  return fields;
}

std::int64_t parse_number(const Field& field) {
  const auto value = parse_integer(field.value);
  if (!value) {
    throw std::invalid_argument(field.key + " must be a whole number of at most 64 bits, not " +
                                quote(field.value));
  }
  return *value;
}

// Where a rule ends that does not before `end`: a name such as "3-4 Life" has several words.
std::size_t end_of_name(std::string_view value, std::size_t end) {
  constexpr int most_words = 4;
  std::size_t stop = end;
  for (int word = 1; word < most_words; ++word) {
    const std::size_t start = value.find_first_not_of(' ', stop);
    stop = value.find(' ', start);
    if (stop == std::string_view::npos) break;
    const bool may_be_cells =
        trim_left(value.substr(start, stop - start), "0123456789bBoOaAxXyY.").empty();
    if (!may_be_cells && is_rule(value.substr(0, stop))) end = stop;
  }
  return end;
}

std::string with_plain_spaces(std::string_view line) {
  std::string text(line);
  std::ranges::replace_if(
      text, [](char c) { return rle_blanks.find(c) != rle_blanks.npos; }, ' ');
  return text;
}

}  // namespace

std::optional<std::size_t> rle_header_length(std::string_view line) {
  const std::size_t mark = line.find_first_of("$!");
  if (mark == std::string_view::npos) return std::nullopt;
  const std::string text = with_plain_spaces(line.substr(0, mark + 1));
  const std::vector<Field> fields = split_fields(text);
  if (fields.empty() || (fields.back().key != "y" && fields.back().key != "rule")) {
    return std::nullopt;
  }
  // The value ends at a space, but for those in "23/ 3" and ":T8, 8".
  const std::string_view value = fields.back().value;
  const std::string_view joints = value.find(':') == std::string_view::npos ? "/" : "/:,";
  for (std::size_t end = value.find(' '); end != std::string_view::npos;) {
    const std::size_t next = value.find_first_not_of(' ', end);
    if (joints.find(value[end - 1]) == joints.npos && joints.find(value[next]) == joints.npos) {
      return static_cast<std::size_t>(value.data() - text.data()) + end_of_name(value, end);
    }
    end = value.find(' ', next);
  }
  return std::nullopt;
}

bool is_rle_header(std::string_view text) {
  return !text.empty() && lower(text[0]) == 'x' &&
         trim_left(text.substr(1), rle_blanks).starts_with('=');
}

void RleHeader::read_hash_line(std::string_view line) {
  if (const std::string_view rest = trim(line.substr(1)); lower(rest.substr(0, 5)) == "cxrle") {
    read_extended(rest.substr(5));
    return;
  }
  const auto [tag, text] = split_hash_line(line);
  if (tag == 'p' || (tag == 'r' && parse_point(text))) {
    set_position(text);
    return;
  }
  if (tag == 'r') {
    require_open();
  }
  builder_.read_hash_line(line);
}

void RleHeader::read_size_line(std::string_view line) {
  require_open();
  has_size_line_ = true;
  const std::string text = with_plain_spaces(line);
  std::optional<std::string> unknown;
  for (const Field& field : split_fields(text)) {
    if (field.key == "x") {
      box_.width = parse_number(field);
    } else if (field.key == "y") {
      box_.height = parse_number(field);
    } else if (field.key == "rule") {
      builder_.set_rule(field.value);
    } else if (!unknown) {
      unknown = field.key;
    }
  }
  if (unknown && !std::exchange(warned_of_a_key_, true)) {
    builder_.pattern().warnings.push_back("the header's key " + quote(*unknown) +
                                          " is ignored; the keys are x, y and rule");
  }
}

std::optional<Point> RleHeader::close(bool size_is_given) {
  closed_ = true;
  const bool bounded = builder_.settle_bounds().has_value();
  const std::optional<Bounds>& grid =
      bounded ? builder_.pattern().bounds : builder_.pattern().strip;
  if (position_ || !grid) {
    return position_.value_or(Point{0, 0});
  }
  const auto fits = [](std::int64_t length, std::int64_t side) {
    return length > 0 && (length <= side || side == 0);
  };
  const bool box_fits = fits(box_.width, grid->area.width) && fits(box_.height, grid->area.height);
  if (!box_fits && size_is_given) return std::nullopt;
  const Rect box = box_fits ? centred(box_) : grid->area;
  return Point{box.x, box.y};
}

void RleHeader::read_extended(std::string_view text) {
  for (const Field& field : split_fields(text)) {
    if (field.key == "pos") {
      set_position(field.value);
    } else if (field.key == "gen") {
      builder_.pattern().generation = parse_number(field);
    }
  }
}

void RleHeader::set_position(std::string_view text) {
  require_open();
  position_ = parse_position(text);
}

void RleHeader::require_open() const {
  if (closed_) {
    throw std::invalid_argument("a header, rule or position must come before the cells");
  }
}

}  // namespace simdlife::io::detail
