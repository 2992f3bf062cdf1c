// The header is a Python dictionary: {'descr': '|u1', 'fortran_order': False, 'shape': (3, 4), }
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <stdexcept>

#include "grids/npy.hpp"
#include "limits.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

// The text from a key's value to the header's end.
std::string_view value_of(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', std::min(header.find(key), header.size()));
  if (colon == header.npos) throw std::invalid_argument("the npy header has no " + quote(key));
  return trim_left(header.substr(colon + 1));
}

struct ItemType {
  std::size_t bytes;
  std::string_view codes;  // A byte order may stand before these,
  std::string_view names;  // but not before these.
};

// NumPy's spellings. As there, some have the size that they have on the machine that reads them.
constexpr std::array<ItemType, 9> item_types{{
    {1, "b1 i1 u1 ? b B", "bool bool_ int8 uint8 byte ubyte"},
    {2, "i2 u2 h H", "int16 uint16 short ushort"},
    {4, "i4 u4 i I", "int32 uint32 intc uintc"},
    {8, "i8 u8 q Q", "int64 uint64 longlong ulonglong"},
    {sizeof(long), "l L", "long ulong"},
    {sizeof(void*), "n N p P", "int int_ uint intp uintp"},
    {2, "f2 e", "float16 half"},
    {4, "f4 f", "float32 single"},
    {8, "f8 d", "float64 double float"},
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
  if (!known->codes.starts_with('f')) return;
  const bool big_endian =
      type.starts_with('>') || (std::endian::native == std::endian::big && !type.starts_with('<'));
  std::array<std::uint8_t, 8> bits{};  // Minus zero is dead.
  bits.fill(0xff);
  bits[big_endian ? 0 : header.item_bytes - 1] = 0x7f;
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

template <class Item>
void items_to_cells(const std::uint8_t* items, std::span<std::uint8_t> cells,
                    std::uint64_t value_bits) {
  Item mask = 0;
  std::memcpy(&mask, &value_bits, sizeof mask);
  for (std::size_t i = 0; i < cells.size(); ++i) {
    Item item = 0;
    std::memcpy(&item, items + i * sizeof item, sizeof item);
    cells[i] = (item & mask) != 0 ? 1 : 0;
  }
}

}  // namespace

void NpyHeader::to_cells(const std::uint8_t* items, std::span<std::uint8_t> cells) const {
  if (item_bytes == 1 && items == cells.data()) {
    for (std::uint8_t& cell : cells) cell = cell != 0 ? 1 : 0;  // The compiler vectorises this.
    return;
  }
  if (item_bytes == 1) return items_to_cells<std::uint8_t>(items, cells, value_bits);
  if (item_bytes == 2) return items_to_cells<std::uint16_t>(items, cells, value_bits);
  if (item_bytes == 4) return items_to_cells<std::uint32_t>(items, cells, value_bits);
  items_to_cells<std::uint64_t>(items, cells, value_bits);
}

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
