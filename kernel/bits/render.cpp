#include <simdlife/render.hpp>

#include <algorithm>
#include <array>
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
  const detail::BitKernels& kernels = detail::backend_entry(backend).kernels->bits();
  const detail::BitRows bits = detail::bits_of(board);
  alignas(detail::cache_line) std::array<std::uint8_t, 8192> cells;
  for (std::size_t col = 0; col < bits.cols; col += cells.size()) {
    const std::size_t cols = std::min(bits.cols - col, cells.size());
    for (std::size_t first = 0; first < bits.rows; first += cells.size() / cols) {
      const std::size_t rows = std::min(bits.rows - first, cells.size() / cols);
      for (std::size_t r = 0; r < rows; ++r)
        kernels.unpack(bits.row(first + r) + col / 8, &cells[r * cols], cols);
      kernels.paint(
          {cells.data(), rows, cols, cols, &pixels[first * pitch + col], pitch, colours.data(), 2});
    }
  }
}

}  // namespace simdlife
