#pragma once

#include <string>
#include <string_view>

namespace simdlife::detail {

/// Any byte but those of ASCII's printing characters, as "\x1b".
inline std::string escape_bytes(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string result;
  for (const char c : text) {
    const std::size_t byte = static_cast<unsigned char>(c);
    if (byte >= ' ' && byte <= '~') {
      result += c;
    } else {
      result += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    }
  }
  return result;
}

/// The text in ASCII lower case and without white space, whatever the locale.
inline std::string squeezed(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == ' ' || (c >= '\t' && c <= '\r')) continue;
    result += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

}  // namespace simdlife::detail
