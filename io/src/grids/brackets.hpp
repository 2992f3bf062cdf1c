// How programming languages spell an array of rows: its comments, brackets and declaration.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace simdlife::io::detail {

inline constexpr std::size_t longest_opening = 256;  // in bytes, also of a declaration
inline constexpr std::size_t deepest_list = 8;       // Rows in calls in a list in calls need fewer.

// Does a comment start here that runs to the line's end?
bool is_line_comment(std::string_view text);

// Without the white space and comments at its start.
std::string_view after_comments(std::string_view text);

// What opens a list at the start of the text, such as "[", "vec![", "listOf(" or "new int[] {".
// It is empty if nothing does.
std::string_view list_opening(std::string_view text);

// Does the opening call a function that may do more than list its arguments, as "zeros(" does?
bool is_unknown_call(std::string_view opening);

// The word at the start of a text that is not empty.
std::string_view cell_text(std::string_view text);

// As cell_number, and with a type after it: 1u8, 1.0f.
std::optional<double> literal_number(std::string_view text);

// Does a list of lists of cells start here, or a list of cells with its rows parted as in MATLAB?
bool starts_with_rows(std::string_view text);

// The length of what stands before the rows, such as "int board[3][3] =". None if no rows follow.
std::optional<std::size_t> declaration_length(std::string_view text);

}  // namespace simdlife::io::detail
