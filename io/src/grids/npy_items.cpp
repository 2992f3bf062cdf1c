// An npy's items as cells.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <limits>
#include <string>
#include <unordered_map>

#include "grids/npy.hpp"

namespace simdlife::io::detail {
namespace {

// Calls `use` with a 0 of the unsigned type that has so many bytes.
template <class Use>
void with_item_type(std::size_t bytes, Use use) {
  if (bytes == 1) return use(std::uint8_t{});
  if (bytes == 2) return use(std::uint16_t{});
  if (bytes == 4) return use(std::uint32_t{});
  use(std::uint64_t{});
}

template <class Item>
Item item_at(const void* items, std::size_t index) {
  Item item = 0;
  std::memcpy(&item, static_cast<const char*>(items) + index * sizeof item, sizeof item);
  return item;
}

// 1 unless it is 0. SSE2 cannot compare 64 bits, but has this arithmetic.
template <class Item>
Item one_if_any(Item bits) {
  if constexpr (sizeof bits == 8) return (bits | (0 - bits)) >> 63;
  return bits != 0 ? 1 : 0;
}

double half_float(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10) & 31);
  const auto fraction = static_cast<double>(bits & 1023);
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31 && fraction == 0) size = std::numeric_limits<double>::infinity();
  if (exponent == 31 && fraction != 0) size = std::numeric_limits<double>::quiet_NaN();
  return (bits >> 15) != 0 ? -size : size;
}

struct ItemValue {
  double number;
  std::string text;
};

ItemValue item_value(const NpyHeader& header, const std::uint8_t* item) {
  const std::size_t bytes = header.item_bytes;
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes; ++i) {
    bits = (bits << 8) | item[header.big_endian ? i : bytes - 1 - i];
  }
  if (header.kind == 'u') return {static_cast<double>(bits), std::to_string(bits)};
  if (header.kind == 'i') {
    const std::size_t spare = 64 - 8 * bytes;
    const std::int64_t number = static_cast<std::int64_t>(bits << spare) >> spare;
    return {static_cast<double>(number), std::to_string(number)};
  }
  const double number =
      bytes == 2   ? half_float(bits)
      : bytes == 4 ? static_cast<double>(std::bit_cast<float>(static_cast<std::uint32_t>(bits)))
                   : std::bit_cast<double>(bits);
  std::array<char, 32> text{};  // With the digits that tell any two values apart.
  static_cast<void>(std::snprintf(text.data(), text.size(), "%.*g", bytes == 8 ? 17 : 9, number));
  return {number, text.data()};
}

CellPlace place_of_item(const NpyHeader& header, std::uint64_t index) {
  const std::size_t axes = header.shape.size();
  std::array<std::uint64_t, 3> along{};
  for (std::size_t i = 0; i < axes; ++i) {
    const std::size_t axis = header.fortran_order ? i : axes - 1 - i;
    along[axis] = index % header.shape[axis];
    index /= header.shape[axis];
  }
  return axes == 2 ? CellPlace{along[0], along[1]} : CellPlace{along[1], along[2], along[0]};
}

}  // namespace

void NpyHeader::to_cells(const std::uint8_t* items, std::span<std::uint8_t> cells) const {
  if (item_bytes == 1 && items == cells.data()) {
    for (std::uint8_t& cell : cells) cell = cell != 0 ? 1 : 0;  // The compiler vectorises this.
    return;
  }
  with_item_type(item_bytes, [items, cells, this]<class Item>(Item) {
    const auto mask = item_at<Item>(&value_bits, 0);
    const std::uint8_t* const from = items;  // Copies that no store can alias.
    const std::span to = cells;
    for (std::size_t i = 0; i < to.size(); ++i)
      to[i] = static_cast<std::uint8_t>(one_if_any<Item>(item_at<Item>(from, i) & mask));
  });
}

std::vector<std::uint8_t> read_npy_states(Source& source, const NpyHeader& header,
                                          const ReadOptions& options) {
  const Rule rule = options.rule.value_or(Rule());
  const std::size_t rows = header.shape[header.shape.size() - 2];
  const std::size_t cols = header.shape.back();
  const std::size_t boards = header.shape.size() == 3 ? header.shape[0] : 1;
  if (static_cast<double>(boards) * static_cast<double>(rows) * static_cast<double>(cols) >
      static_cast<double>(options.memory_limit))
    source.fail("at a byte a cell, the array exceeds the memory limit of " +
                std::to_string(options.memory_limit) + " bytes");
  source.expect(boards * rows * cols, header.item_bytes);
  std::vector<std::uint8_t> cells(boards * rows * cols);
  std::unordered_map<std::uint64_t, std::uint8_t> states;  // by item
  std::vector<std::uint8_t> items;
  for (std::size_t i = 0; i < cells.size();) {
    items.resize(std::min<std::size_t>(cells.size() - i, 1 << 16) * header.item_bytes);
    source.read(items);
    for (std::size_t at = 0; at < items.size(); at += header.item_bytes, ++i) {
      std::uint64_t item = 0;
      std::memcpy(&item, &items[at], header.item_bytes);
      if (item == 0) continue;
      const auto [known, is_new] = states.try_emplace(item, 1);
      if (is_new && header.kind != 'b') {
        const ItemValue value = item_value(header, &items[at]);
        known->second = state_of(value.number, value.text, place_of_item(header, i), rule);
      }
      cells[!header.fortran_order ? i
                                  : (i % boards * rows + i / boards % rows) * cols +
                                        i / boards / rows] = known->second;
    }
  }
  return cells;
}

void NpyChecker::check(std::span<const std::uint8_t> items) {
  if (header_.kind == 'b') return;
  with_item_type(header_.item_bytes, [&]<class Item>(Item) {
    const std::size_t count = items.size() / sizeof(Item);
    const auto mask = item_at<Item>(&header_.value_bits, 0);
    auto live = static_cast<Item>(live_item_);
    const auto stray_bits = [&](std::size_t i) {
      const auto item = item_at<Item>(items.data(), i);
      return static_cast<Item>(item & mask & (Item{0} - one_if_any<Item>(item ^ live)));
    };
    // In pieces, as the first live cell is a stray too.
    for (std::size_t first = 0, end = 0; first < count; first = end) {
      end = std::min<std::size_t>(first + 4096, count);
      Item strays = 0;
      for (std::size_t i = first; i < end; ++i) strays |= stray_bits(i);  // In vectors.
      for (std::size_t i = first; strays != 0 && i < end; ++i) {
        if (stray_bits(i) == 0) continue;
        const ItemValue value = item_value(header_, &items[i * sizeof(Item)]);
        live_.take(value.number, value.text, place_of_item(header_, checked_ + i));
        live = item_at<Item>(items.data(), i);
      }
    }
    live_item_ = live;
    checked_ += count;
  });
}

}  // namespace simdlife::io::detail
