#include "text.hpp"

#if defined(__APPLE__)
#include <xlocale.h>
#endif

#include <algorithm>
#include <charconv>
#include <clocale>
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

std::string simdlife::io::quote(std::string_view text) {
  constexpr std::size_t shown = 40;
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result = "'";
  for (const char c : text.substr(0, shown)) {
    const std::size_t byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~') {
      result += c;
    } else {
      result += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
  }
  return result + (text.size() > shown ? "...'" : "'");
}
