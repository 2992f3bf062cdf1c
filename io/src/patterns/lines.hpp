// The kinds of line that several pattern formats share.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <simdlife/io.hpp>

#include "sink.hpp"
#include "source.hpp"

namespace simdlife::io::detail {

class PatternBuilder;

struct HashLine {
  char tag;  // in lower case, or a space if there is none
  std::string_view text;
};

// Splits a line that starts with '#'. "#Created by" and "# R. Name" have no tag, but
// "#rB3/S23" has.
HashLine split_hash_line(std::string_view line);

// Whether the first line of `text` starts with `signature`, whatever its case and spaces.
// `signature` is in lower case and has no spaces.
bool has_signature(std::string_view text, std::string_view signature);

// "3 -4" or "3,-4".
std::optional<Point> parse_point(std::string_view text);

// The same, but throws std::invalid_argument unless it is a point within the limits.
Point parse_position(std::string_view text);

// Reads a row such as "..O*" of any length up to its '\n', and returns its width.
std::int64_t read_drawn_row(Source& source, Point start, PatternBuilder& builder);

// What starts each kind of line of text.
struct TextTags {
  std::string_view name;
  std::string_view author;
  std::string_view comment;
  std::size_t longest = 10'000;  // the bytes of text in one line
};

// Writes the name, author and comments so that none can leave its line.
void write_text_lines(const Pattern& pattern, const TextTags& tags, Sink& sink);

}  // namespace simdlife::io::detail
