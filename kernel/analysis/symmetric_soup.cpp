// Catagolue's symmetries. The cells are ours: each is that of the first of its images that lies in
// the random block, which is the bottom right part of the soup.
#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include <simdlife/ash.hpp>

#include "base/text.hpp"

namespace simdlife {
namespace {

// Bit n of `ways` is the image that is mirrored left to right if n has 1, top to bottom if it has
// 2, and transposed if it has 4.
struct SoupKind {
  std::string_view name;
  std::size_t cols;
  std::size_t rows;
  unsigned ways;
  std::size_t block = 16;  // 0 for the whole soup
};

constexpr std::array<SoupKind, 20> soup_kinds{{
    {"C1", 16, 16, 0x01},       {"C2_1", 31, 31, 0x09},     {"C2_2", 32, 31, 0x09},
    {"C2_4", 32, 32, 0x09},     {"C4_1", 31, 31, 0x69},     {"C4_4", 32, 32, 0x69},
    {"D2_+1", 16, 31, 0x05},    {"D2_+2", 16, 32, 0x05},    {"D2_x", 16, 16, 0x11},
    {"D4_+1", 31, 31, 0x0f},    {"D4_+2", 31, 32, 0x0f},    {"D4_+4", 32, 32, 0x0f},
    {"D4_x1", 31, 31, 0x99, 0}, {"D4_x4", 32, 32, 0x99, 0}, {"D8_1", 31, 31, 0xff},
    {"D8_4", 32, 32, 0xff},     {"8x32", 32, 8, 0x01, 0},   {"4x64", 64, 4, 0x01, 0},
    {"2x128", 128, 2, 0x01, 0}, {"1x256", 256, 1, 0x01, 0},
}};

const SoupKind& soup_kind(std::string_view name) {
  std::string all;
  for (const SoupKind& kind : soup_kinds) {
    if (kind.name == name || detail::squeezed(kind.name) == detail::squeezed(name)) return kind;
    all.append(all.empty() ? "" : ", ").append(kind.name);
  }
  throw std::invalid_argument("unknown symmetry '" + detail::escape_bytes(name.substr(0, 100)) +
                              "'; the symmetries are " + all);
}

}  // namespace

Board symmetric_soup(std::string_view symmetry, std::uint64_t seed) {
  const auto& [name, cols, rows, ways, side] = soup_kind(symmetry);
  Board block(side != 0 ? side : rows, side != 0 ? side : cols);
  fill_random(block, 0.5, seed);
  if (ways == 1) return block;
  Board soup(rows, cols);
  for (std::size_t i = block.rows() * block.cols(); i-- > 0;) {
    for (unsigned way = 0; way < 8; ++way) {
      if ((ways >> way & 1) == 0) continue;
      std::size_t row = rows - block.rows() + i / block.cols();
      std::size_t col = cols - block.cols() + i % block.cols();
      if ((way & 4) != 0) std::swap(row, col);
      soup((way & 2) != 0 ? rows - 1 - row : row, (way & 1) != 0 ? cols - 1 - col : col) =
          block.data()[i];
    }
  }
  return soup;
}

}  // namespace simdlife
