#include "text/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdio>
#include <stdexcept>

#include <fast_float/fast_float.h>
#include <utf8.h>

namespace simdlife::io::detail {

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    c = lower(c);
  }
  return result;
}

std::string_view trim_left(std::string_view text, std::string_view these) {
  return text.substr(std::min(text.find_first_not_of(these), text.size()));
}

std::string_view trim(std::string_view text, std::string_view these) {
  text = trim_left(text, these);
  return text.substr(0, text.find_last_not_of(these) + 1);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + 1, text.size()));
  return taken;
}

std::string_view take_character(std::string_view& text) {
  const std::string_view start = text.substr(0, 4);
  auto end = start.begin();
  if (utf8::find_invalid(start.begin(), start.end()) != end) utf8::unchecked::next(end);
  const auto length = std::max<std::size_t>(static_cast<std::size_t>(end - start.begin()), 1);
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

bool is_control(std::string_view character) {
  const std::uint32_t code = character.size() == 1 ? static_cast<unsigned char>(character[0])
                                                   : utf8::unchecked::peek_next(character.begin());
  // C0, DEL and C1; the line and paragraph separators; bidirectional overrides and isolates.
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

}  // namespace simdlife::io::detail

namespace simdlife::io {

namespace {

// Any byte but those of ASCII's printing characters, as "\x1b".
std::string escape_bytes(std::string_view text) {
  std::string result;
  for (const char c : text) {
    std::array<char, 5> code{c};
    if (c < ' ' || c > '~') std::snprintf(code.data(), code.size(), "\\x%02x", c & 0xff);
    result += code.data();
  }
  return result;
}

}  // namespace

std::optional<std::int64_t> parse_integer(std::string_view text) {
  text = detail::trim(text);
  if (text.starts_with('+') && !text.starts_with("+-")) {
    text.remove_prefix(1);
  }
  std::int64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  if (result.ec != std::errc{} || result.ptr != end) {
    return std::nullopt;
  }
  return value;
}

// libc++ has std::from_chars for a double only from version 20.
std::optional<double> parse_decimal(std::string_view text) {
  if (text.empty() || !detail::trim_left(text, "0123456789.eE+-").empty()) return std::nullopt;
  double value = 0;
  const char* end = text.data() + text.size();
  return fast_float::from_chars(text.data(), end, value).ptr == end ? std::optional(value)
                                                                    : std::nullopt;
}

std::uint32_t parse_colour(std::string_view text) {
  const std::string name = detail::lower(text);
  if (name == "black") return 0x000000;
  if (name == "white") return 0xffffff;
  const std::string given = name.substr(name.starts_with('#') ? 1 : 0);
  std::string digits;
  for (const char digit : given) digits.append(given.size() == 3 ? 2 : 1, digit);
  if (digits.size() != 6 || !detail::trim_left(digits, "0123456789abcdef").empty()) {
    throw std::invalid_argument("expected a colour such as ffcc00, #fc0, black or white, not " +
                                quote(text));
  }
  return static_cast<std::uint32_t>(std::stoul(digits, nullptr, 16));
}

std::string quote(std::string_view text) {
  constexpr std::size_t shown = 40;
  return "'" + escape_bytes(text.substr(0, shown)) + (text.size() > shown ? "...'" : "'");
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view character = detail::take_character(text);
    const bool stays = character.size() > 1 && !detail::is_control(character);
    result += stays ? std::string(character) : escape_bytes(character);
  }
  return result;
}

}  // namespace simdlife::io
