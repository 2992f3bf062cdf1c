#include <simdlife/render.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <string>

#include "board/bit_rows.hpp"
#include "setup/backends.hpp"

namespace simdlife {
namespace {

using Colours = std::span<const std::uint32_t>;

// Checks a call's arguments, and gives each byte its colour.
std::array<std::uint32_t, 256> colours_for(std::size_t rows, std::size_t cols, Colours palette,
                                           std::size_t pixels, std::size_t pitch) {
  if (palette.empty()) throw std::invalid_argument("the palette has no colours");
  if (rows != 0 && cols != 0 &&
      (pitch < cols || pixels < cols || (pixels - cols) / pitch < rows - 1)) {
    throw std::invalid_argument(std::to_string(pixels) + " pixels with a pitch of " +
                                std::to_string(pitch) + " cannot hold " + std::to_string(rows) +
                                " rows of " + std::to_string(cols));
  }
  std::array<std::uint32_t, 256> all;
  all.fill(palette.back());
  std::copy_n(palette.begin(), std::min(palette.size(), all.size()), all.begin());
  return all;
}

}  // namespace

void render(ConstBoardView board, Colours palette, std::span<std::uint32_t> pixels,
            std::size_t pitch, Backend backend) {
  const auto colours = colours_for(board.rows(), board.cols(), palette, pixels.size(), pitch);
  if (board.empty()) return;
  detail::backend_entry(backend).kernels->bits().paint({board.data(), board.rows(), board.cols(),
                                                        board.stride(), pixels.data(), pitch,
                                                        colours.data(), palette.size()});
}

void render(const PackedBoard& board, Colours palette, std::span<std::uint32_t> pixels,
            std::size_t pitch, Backend backend) {
  const auto colours = colours_for(board.rows(), board.cols(), palette, pixels.size(), pitch);
  static_cast<void>(detail::backend_entry(backend));
  // A byte's eight pixels are copied whole, which needs no vector kernel.
  std::uint32_t nibbles[16][4];
  for (std::size_t i = 0; i < 64; ++i) nibbles[i / 4][i % 4] = colours[i / 4 >> i % 4 & 1];
  alignas(detail::cache_line) std::uint32_t eights[256][8];
  for (std::size_t i = 0; i < 256; ++i) {
    std::memcpy(eights[i], nibbles[i % 16], sizeof nibbles[0]);
    std::memcpy(eights[i] + 4, nibbles[i / 16], sizeof nibbles[0]);
  }
  const detail::BitRows bits = detail::bits_of(board);
  for (std::size_t r = 0; r < bits.rows && bits.cols != 0; ++r) {
    const std::uint8_t* from = bits.row(r);
    std::uint32_t* to = &pixels[r * pitch];
    SIMDLIFE_UNROLL(4)
    for (std::size_t i = 0; i < bits.cols / 8; ++i, to += 8)
      std::memcpy(to, eights[*from++], sizeof eights[0]);
    if (bits.cols % 8 != 0) std::copy_n(eights[*from], bits.cols % 8, to);
  }
}

}  // namespace simdlife
