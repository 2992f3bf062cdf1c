// Finding an RLE in other text, and keeping that text.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "patterns/pattern_builder.hpp"

namespace simdlife::io::detail {

// How much is searched, before a pattern and after it.
inline constexpr std::size_t rle_search_length = std::size_t{1} << 16;

// Where the header of the first pattern starts. None if that has no header, or there is none.
std::optional<std::size_t> find_rle_header(std::string_view text);

// Whether the text has a pattern, with or without a header.
bool holds_rle(std::string_view text);

// Makes a comment of a line beside the pattern, unless it is blank, a code fence or a lone tag.
void keep_text(std::string_view line, PatternBuilder& builder);

// The same for all that follows the '!', which `source` is at.
void keep_closing_text(Source& source, PatternBuilder& builder);

}  // namespace simdlife::io::detail
