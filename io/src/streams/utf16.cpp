#include "streams/utf16.hpp"

#include <iterator>

#include <utf8.h>

namespace simdlife::io::detail {

std::string Utf16Decoder::decode(std::string_view block, bool is_last) {
  constexpr char16_t replacement = 0xfffd;
  pending_ += block;
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(pending_[i]); };
  std::u16string units;
  for (std::size_t i = 0; i + 1 < pending_.size(); i += 2) {
    units += static_cast<char16_t>(big_endian_ ? byte(i) << 8 | byte(i + 1)
                                               : byte(i + 1) << 8 | byte(i));
  }
  const auto leads = [&](std::size_t i) { return i < units.size() && units[i] >> 10 == 0x36; };
  const auto trails = [&](std::size_t i) { return i < units.size() && units[i] >> 10 == 0x37; };
  if (!is_last && leads(units.size() - 1)) units.pop_back();
  pending_.erase(0, 2 * units.size());
  if (is_last && !pending_.empty()) units += replacement;
  for (std::size_t i = 0; i < units.size(); ++i) {
    if (leads(i) ? !trails(i + 1) : trails(i) && !leads(i - 1)) units[i] = replacement;
  }
  std::string text;
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return text;
}

}  // namespace simdlife::io::detail
