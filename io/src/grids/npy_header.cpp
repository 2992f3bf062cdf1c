// The header is a Python dictionary: {'descr': '|u1', 'fortran_order': False, 'shape': (3, 4), }
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "cells/limits.hpp"
#include "grids/npy.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

// The text from a key's value to the header's end.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', std::min(header.find(key), header.size()));
  if (colon == header.npos) throw std::invalid_argument("the npy header has no " + quote(key));
  return trim_left(header.substr(colon + 1));
}

struct ItemType {
  char kind;
  std::size_t bytes;
  std::string_view codes;  // A byte order may stand before these,
  std::string_view names;  // but not before these.
};

// NumPy's spellings. As there, some have the size that they have on the machine that reads them.
constexpr std::array<ItemType, 16> item_types{{
    {'b', 1, "b1 ?", "bool bool_"},
    {'i', 1, "i1 b", "int8 byte"},
    {'u', 1, "u1 B", "uint8 ubyte"},
    {'i', 2, "i2 h", "int16 short"},
    {'u', 2, "u2 H", "uint16 ushort"},
    {'i', 4, "i4 i", "int32 intc"},
    {'u', 4, "u4 I", "uint32 uintc"},
    {'i', 8, "i8 q", "int64 longlong"},
    {'u', 8, "u8 Q", "uint64 ulonglong"},
    {'i', sizeof(long), "l", "long"},
    {'u', sizeof(long), "L", "ulong"},
    {'i', sizeof(void*), "n p", "int int_ intp"},
    {'u', sizeof(void*), "N P", "uint uintp"},
    {'f', 2, "f2 e", "float16 half"},
    {'f', 4, "f4 f", "float32 single"},
    {'f', 8, "f8 d", "float64 double float"},
}};

bool is_among(std::string_view word, std::string_view words) {
  while (!words.empty()) {
    if (take_until(words, ' ') == word) return true;
  }
  return false;
}

void read_type(std::string_view value, NpyHeader& header) {
  const bool quoted = value.starts_with('\'') || value.starts_with('"');
  const std::string_view type = quoted ? value.substr(1, value.find(value[0], 1) - 1) : value;
  const auto* const known = std::ranges::find_if(item_types, [&](const ItemType& item) {
    return is_among(trim_left(type, "<>|="), item.codes) || is_among(type, item.names);
  });
  if (!quoted || known == item_types.end()) {
    throw std::invalid_argument(
        "the npy's type must be bool, integer or float, of at most 64 bits, not " + quote(type));
  }
  header.item_bytes = known->bytes;
  header.kind = known->kind;
  header.big_endian =
      type.starts_with('>') || (std::endian::native == std::endian::big && !type.starts_with('<'));
  if (header.kind != 'f') return;
  std::array<std::uint8_t, 8> bits{};  // Minus zero is dead.
  bits.fill(0xff);
  bits[header.big_endian ? 0 : header.item_bytes - 1] = 0x7f;
  std::memcpy(&header.value_bits, bits.data(), bits.size());
}

void read_shape(std::string_view value, NpyHeader& header) {
  if (!value.starts_with('(') || value.find(')') == value.npos) {
    throw std::invalid_argument("the npy's shape is damaged");
  }
  for (value = trim(value.substr(1, value.find(')') - 1)); !value.empty(); value = trim(value)) {
    const std::string_view text = trim(take_until(value, ','), " L");  // Python 2 wrote 3L.
    const auto side = parse_integer(text);
    if (!side || *side < 0 || *side > max_side) {
      throw std::invalid_argument("an npy's side must be a number up to " +
                                  std::to_string(max_side) + ", not " + quote(text));
    }
    header.shape.push_back(static_cast<std::size_t>(*side));
  }
  if (header.shape.size() != 2 && header.shape.size() != 3) {
    throw std::invalid_argument("the array has " + std::to_string(header.shape.size()) +
                                " dimensions; a board has 2, and a batch 3");
  }
}

}  // namespace

NpyHeader read_npy_header(Source& source) {
  const std::string_view start = source.peek(12);
  if (start.size() < 12 || !start.starts_with(npy_magic))
    source.fail("not an npy file, or cut short");
  const int version = static_cast<unsigned char>(start[6]);
  if (version < 1 || version > 3)
    source.fail("npy version " + std::to_string(version) + " is unknown");
  const std::size_t prefix = version == 1 ? 10 : 12;
  std::size_t length = 0;
  for (std::size_t i = prefix; i-- > 8;)
    length = 256 * length + static_cast<unsigned char>(start[i]);
  source.skip(prefix);
  if (length > max_line_length || source.peek(length).size() < length) {
    source.fail("the npy header is damaged or cut short");
  }
  const std::string_view text = source.peek().substr(0, length);
  NpyHeader header;
  std::string_view order;
  try {
    read_type(value_of(text, "descr"), header);
    read_shape(value_of(text, "shape"), header);
    order = value_of(text, "fortran_order");
  } catch (const std::invalid_argument& error) {
    source.fail(error.what());
  }
  header.fortran_order = order.starts_with("True");
  if (!header.fortran_order && !order.starts_with("False"))
    source.fail("the npy's order is damaged");
  source.skip(length);
  return header;
}

std::string npy_header(const std::vector<std::size_t>& shape) {
  std::string text = "{'descr': '|u1', 'fortran_order': False, 'shape': (";
  for (std::size_t i = 0; i < shape.size(); ++i)
    text += (i == 0 ? "" : ", ") + std::to_string(shape[i]);
  text += "), }";
  text.resize(117, ' ');  // The data starts at byte 128.
  return std::string(npy_magic) + std::string("\x01\x00\x76\x00", 4) + text + "\n";
}

}  // namespace simdlife::io::detail
