#pragma once

#include <string>
#include <string_view>

namespace simdlife::detail {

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
