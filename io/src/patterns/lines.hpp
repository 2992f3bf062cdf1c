// The kinds of line that several pattern formats share.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <simdlife/io.hpp>

#include "streams/sink.hpp"
#include "streams/source.hpp"

namespace simdlife::io::detail {

// The bytes at the start of a file that tell its format and its layout.
inline constexpr std::size_t surveyed = std::size_t{1} << 16;

struct HashLine {
  char tag;  // in lower case, or a space if there is none
  std::string_view text;
};

// Splits a line that starts with '#'. "#Created by" and "# R. Name" have no tag, but
// "#rB3/S23" has.
HashLine split_hash_line(std::string_view line);

// Throws std::invalid_argument for a line by which Xlife builds a pattern from parts.
void refuse_xlife(std::string_view line);

// The same if the text starts as a line of dblife does, or the rest of one: "5k3h@!", "2.O3.2O".
void refuse_dblife(std::string_view text);

// Whether the first line of `text` starts with `signature`, whatever its case and spaces.
// `signature` is in lower case and has no spaces.
bool has_signature(std::string_view text, std::string_view signature);

// "3 -4" or "3,-4".
std::optional<Point> parse_point(std::string_view text);

// The same, but throws std::invalid_argument unless it is a point within the limits.
Point parse_position(std::string_view text);

// The size that stands above a board: "3 4", "3,4", "3x4", or "3" for a square.
std::optional<Size> parse_size_line(std::string_view line);

// The line that opens or closes a block of code in Markdown.
constexpr bool is_fence(std::string_view line) { return line.starts_with("```"); }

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
