// Patterns that are drawn, a character to a cell: which symbols they use, and their rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <simdlife/io.hpp>

#include "streams/source.hpp"

namespace simdlife::io::detail {

class PatternBuilder;

// A set that is empty is chosen by the first symbol of its kind that is read.
struct Symbols {
  std::string_view dead{};
  std::string_view live{};
  bool spaced = false;  // A blank parts each cell from the next.
  bool shapes = false;  // A square, block or disc has been read.
};

inline constexpr Symbols plain_symbols{".", "Oo*"};

// What the start of a file shows.
struct Drawing {
  Symbols symbols;
  std::size_t margin = 0;  // The indentation of all rows, where a space is dead.
  std::optional<Size> size;
  bool fits = false;
};

Drawing survey_drawing(std::string_view start);

// Could this line, which starts with '#', be a row in which that is alive?
bool is_hash_row(std::string_view line, const Symbols& symbols);

inline constexpr const char* uneven_indentation =
    "the rows are indented unevenly, and spaces are not read as cells: a dead cell is '.'";

// Passes over blanks, and returns their number.
std::int64_t skip_indent(Source& source);

// Reads a row such as "..O*" of any length up to its '\n', and returns its width.
std::int64_t read_drawn_row(Source& source, Point start, Symbols& symbols, PatternBuilder& builder);

}  // namespace simdlife::io::detail
