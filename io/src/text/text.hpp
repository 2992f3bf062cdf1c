// Small text helpers that ignore the locale.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <simdlife/io/names.hpp>

namespace simdlife::io::detail {

inline constexpr std::string_view blanks = " \t\v\f";
inline constexpr std::string_view white_space = " \t\v\f\n";

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr char lower(char c) { return is_letter(c) ? static_cast<char>(c | 0x20) : c; }

// In UTF-8 on Windows, where `string()` may have no spelling for it.
inline std::string name_of(const std::filesystem::path& path) {
  const std::u8string name = path.u8string();
  return {name.begin(), name.end()};
}

std::string lower(std::string_view text);
std::string_view trim_left(std::string_view text, std::string_view these = white_space);
std::string_view trim(std::string_view text, std::string_view these = white_space);

// Removes and returns what comes before the first `separator`, which is dropped.
std::string_view take_until(std::string_view& text, char separator);

// Removes and returns the first character of `text`, which is not empty: a sequence of UTF-8, or
// else one byte.
std::string_view take_character(std::string_view& text);

// Would a terminal or an editor act on the character, or reorder the text round it? A lone byte is
// taken as Latin-1.
bool is_control(std::string_view character);

}  // namespace simdlife::io::detail
