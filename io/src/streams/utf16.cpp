#include "streams/utf16.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

namespace simdlife::io::detail {

Utf16Decoder::Utf16Decoder(bool big_endian)
    : converter_(iconv_open("UTF-8", big_endian ? "UTF-16BE" : "UTF-16LE")) {
  if (reinterpret_cast<std::intptr_t>(converter_) == -1) {
    throw std::system_error(errno, std::generic_category(), "cannot convert from UTF-16");
  }
}

std::string Utf16Decoder::decode(std::string_view block, bool is_last) {
  constexpr std::string_view replacement = "\xEF\xBF\xBD";
  pending_ += block;
  std::string text(3 * (pending_.size() / 2 + 1), '\0');
  char* in = pending_.data();
  char* out = text.data();
  std::size_t left = pending_.size();
  std::size_t room = text.size();
  while (iconv(converter_, &in, &left, &out, &room) == static_cast<std::size_t>(-1) &&
         (errno == EILSEQ || is_last)) {
    const std::size_t unit = std::min<std::size_t>(left, 2);
    in += unit;
    left -= unit;
    out = std::ranges::copy(replacement, out).out;
    room -= replacement.size();
  }
  pending_.erase(0, pending_.size() - left);
  text.resize(text.size() - room);
  return text;
}

}  // namespace simdlife::io::detail
