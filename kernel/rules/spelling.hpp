// What reading a rule and writing one share.
#pragma once

#include <array>
#include <bit>
#include <bitset>
#include <string_view>

namespace simdlife::detail::spelling {

using Table = std::bitset<512>;

inline constexpr std::string_view digits = "0123456789";
inline constexpr std::string_view base64 =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

// In octal, each digit of a block is one of its rows.
inline constexpr unsigned centre = 0020;

struct Neighbourhood {
  unsigned cells;
  std::string_view suffix;
  std::string_view name;
  std::array<unsigned, 9> map_order;  // The cells of a MAP string's index, from its highest bit.

  [[nodiscard]] int size() const { return std::popcount(cells); }
  [[nodiscard]] int count(unsigned block) const { return std::popcount(block & cells); }
  [[nodiscard]] std::size_t map_length() const { return ((std::size_t{2} << size()) + 5) / 6; }

  [[nodiscard]] std::size_t map_bit(unsigned block) const {
    std::size_t bit = 0;
    for (const unsigned cell : map_order) {
      if (cell != 0) bit = 2 * bit + ((block & cell) != 0 ? 1 : 0);
    }
    return bit;
  }
};

inline constexpr Neighbourhood von_neumann{0252, "V", "von Neumann", {128, 32, 16, 8, 2}};
// Golly's two-state algorithms take the rows of a hexagonal MAP from south to north.
// Its Generations takes them from north to south.
inline constexpr Neighbourhood hexagonal{0653, "H", "hexagonal", {2, 1, 32, 16, 8, 256, 128}};
inline constexpr Neighbourhood fading_hexagonal{
    0653, "H", "hexagonal", {256, 128, 32, 16, 8, 2, 1}};
inline constexpr Neighbourhood moore{0757, "", "Moore", {256, 128, 64, 32, 16, 8, 4, 2, 1}};

}  // namespace simdlife::detail::spelling
