#include "text/text.hpp"

#if defined(__APPLE__)
#include <xlocale.h>
#endif

#include <algorithm>
#include <array>
#include <charconv>
#include <clocale>
#include <cstdio>
#include <cstdlib>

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

// The well-formed sequences are those of table 3-7 of the Unicode standard.
std::string_view take_character(std::string_view& text) {
  const unsigned lead = static_cast<unsigned char>(text[0]);
  std::size_t length = lead < 0xc2 || lead > 0xf4 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
  unsigned least = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  unsigned most = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  for (std::size_t i = 1; i < length; ++i, least = 0x80, most = 0xbf) {
    const unsigned byte = i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
    if (byte < least || byte > most) length = 1;
  }
  const std::string_view character = text.substr(0, length);
  text.remove_prefix(length);
  return character;
}

bool is_control(std::string_view character) {
  unsigned code = static_cast<unsigned char>(character[0]);
  if (character.size() > 1) code &= 0x7fU >> character.size();
  for (const char c : character.substr(1)) code = code << 6U | (static_cast<unsigned>(c) & 0x3fU);
  // C0, DEL and C1; the line and paragraph separators; bidirectional overrides and isolates.
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069);
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  text = trim(text);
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
  if (text.empty() || text[0] == '+' || !trim_left(text, "0123456789.eE+-").empty())
    return std::nullopt;
  static locale_t plain = newlocale(LC_ALL_MASK, "C", nullptr);
  const std::string whole(text);
  char* end = nullptr;
  const double value = strtod_l(whole.c_str(), &end, plain);
  return *end == '\0' ? std::optional(value) : std::nullopt;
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
