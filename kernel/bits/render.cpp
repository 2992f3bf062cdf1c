// Pixels are copied from a table several at a time, which keeps up with the memory on any CPU.
#include <simdlife/render.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>
#include <string>

#include "board/bit_rows.hpp"
#include "vector/compiler.hpp"

namespace simdlife {
namespace {

using Colours = std::span<const std::uint32_t>;

void check_frame(std::size_t rows, std::size_t cols, Colours palette, std::size_t pixels,
                 std::size_t pitch) {
  if (palette.empty()) throw std::invalid_argument("the palette has no colours");
  if (rows == 0 || cols == 0) return;
  if (pitch < cols || pixels < cols || (pixels - cols) / pitch < rows - 1) {
    throw std::invalid_argument(std::to_string(pixels) + " pixels with a pitch of " +
                                std::to_string(pitch) + " cannot hold " + std::to_string(rows) +
                                " rows of " + std::to_string(cols));
  }
}

// The pixels of `count` cells of so many `bits` each, the first lowest.
template <std::size_t count, std::size_t bits>
struct PixelTable {
  explicit PixelTable(Colours palette) {
    for (std::size_t i = 0; i < count << (count * bits); ++i) {
      const std::size_t cell = (i / count) >> (i % count * bits) & ((1U << bits) - 1);
      pixels[i] = palette[std::min(cell, palette.size() - 1)];
    }
  }

  void put(std::uint32_t* to, std::size_t cells) const {
    std::memcpy(to, &pixels[count * cells], count * sizeof *to);
  }

  alignas(64) std::array<std::uint32_t, (count << (count * bits))> pixels;
};

// Eight cells go by the table if each fits its bits.
template <std::size_t count, std::size_t bits>
void render_by(ConstBoardView board, Colours palette, std::uint32_t* pixels, std::size_t pitch) {
  constexpr std::uint64_t beyond = 0x0101010101010101U * (0xffU << bits & 0xff);
  const PixelTable<count, bits> several(palette);
  const PixelTable<1, 8> one(palette);
  const std::size_t cols = board.cols();
  for (std::size_t r = 0; r < board.rows(); ++r) {
    const std::uint8_t* const cells = board.row(r).data();
    std::uint32_t* const to = pixels + r * pitch;
    std::size_t col = 0;
    SIMDLIFE_UNROLL(4)
    for (; col < cols / 8 * 8; col += 8) {
      std::uint64_t word = 0;
      std::memcpy(&word, cells + col, 8);
      word = detail::little_endian(word);
      if (SIMDLIFE_EXPECT((word & beyond) != 0, 0)) {
        SIMDLIFE_UNROLL(8)
        for (std::size_t i = col; i < col + 8; ++i) one.put(to + i, cells[i]);
        continue;
      }
      // This brings each `count` cells together, in the last of their bytes. Nothing carries.
      word *= count == 4 ? 0x01041040U : 0x0110U;
      SIMDLIFE_UNROLL(4)
      for (std::size_t i = 0; i < 8; i += count)
        several.put(to + col + i, word >> (8 * (i + count - 1)) & 255);
    }
    for (; col < cols; ++col) one.put(to + col, cells[col]);
  }
}

}  // namespace

void render(ConstBoardView board, Colours palette, std::span<std::uint32_t> pixels,
            std::size_t pitch) {
  check_frame(board.rows(), board.cols(), palette, pixels.size(), pitch);
  if (board.empty()) return;
  (palette.size() <= 4 ? render_by<4, 2> : render_by<2, 4>)(board, palette, pixels.data(), pitch);
}

void render(const PackedBoard& board, Colours palette, std::span<std::uint32_t> pixels,
            std::size_t pitch) {
  check_frame(board.rows(), board.cols(), palette, pixels.size(), pitch);
  if (board.empty()) return;
  const PixelTable<4, 1> four(palette);
  const detail::BitRows bits = detail::bits_of(board);
  for (std::size_t r = 0; r < bits.rows; ++r) {
    const std::uint8_t* const cells = bits.row(r);
    std::uint32_t* const to = pixels.data() + r * pitch;
    for (std::size_t i = 0; i < bits.cols / 8; ++i) {
      const std::size_t eight = cells[i];
      four.put(to + 8 * i, eight % 16);
      four.put(to + 8 * i + 4, eight / 16);
    }
    for (std::size_t col = bits.cols / 8 * 8; col < bits.cols; ++col)
      to[col] = four.pixels[4 * (std::size_t{cells[col / 8]} >> col % 8 & 1)];
  }
}

}  // namespace simdlife
