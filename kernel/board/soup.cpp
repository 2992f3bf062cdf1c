// Random boards. A seed names the same soup in every release, and a test holds this code to that.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <string>

#include <simdlife/packed_board.hpp>

#include "base/arithmetic.hpp"
#include "board/bit_rows.hpp"
#include "setup/backends.hpp"
#include "vector/compiler.hpp"

namespace simdlife {
namespace {

constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15;

// Number `index` of the SplitMix64 sequence that starts at `state`.
std::uint64_t split_mix(std::uint64_t state, std::uint64_t index) {
  return detail::mix_bits(state + (index + 1) * golden_step);
}

class SoupRow {
 public:
  SoupRow(double density, std::uint64_t seed, std::uint64_t row)
      : key_(split_mix(split_mix(seed, 0), row)),
        full_(density == 1),
        threshold_(density > 0 && density < 1 ? static_cast<std::uint64_t>(density * 0x1p64) : 0) {}

  // Cells 64 * word and up, lowest bit first. Each draws a binary fraction and lives if that is
  // below the density. All 64 draw one digit at a time, and only until they differ from it.
  [[nodiscard]] std::uint64_t cells(std::uint64_t word) const {
    if (full_) return ~std::uint64_t{0};
    std::uint64_t alive = 0;
    std::uint64_t tied = ~std::uint64_t{0};
    std::uint64_t index = word * 64;
    for (std::uint64_t digits = threshold_; digits != 0 && tied != 0; digits <<= 1) {
      const std::uint64_t drawn = split_mix(key_, index++);
      const std::uint64_t digit = 0 - (digits >> 63);
      alive |= tied & digit & ~drawn;
      tied &= ~(digit ^ drawn);
    }
    return alive;
  }

  // At a density of one half, one digit settles every cell, and vectors draw it. Returns the words
  // written: up to `count`.
  std::size_t draw_vectors(const detail::Kernels& kernels, std::uint8_t* to,
                           std::size_t count) const {
    if (threshold_ != std::uint64_t{1} << 63) return 0;
    const std::size_t lanes = kernels.vector_bytes / 8;
    kernels.half_soup(key_ + golden_step, 64 * golden_step, to, count / lanes);
    return count / lanes * lanes;
  }

 private:
  std::uint64_t key_;
  bool full_;
  std::uint64_t threshold_;
};

constexpr auto cells_of_byte = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t i = 0; i < 8 * table.size(); ++i) table[i / 8][i % 8] = (i / 8 >> i % 8) & 1;
  return table;
}();

void check_density(double density) {
  if (std::isnan(density) || density < 0 || density > 1) {
    throw std::invalid_argument(std::string("the density must be from 0 to 1, but is ") +
                                (density < 0   ? "negative"
                                 : density > 1 ? "more than 1"
                                               : "not a number"));
  }
}

}  // namespace

void fill_random(BoardView board, double density, std::uint64_t seed, std::uint64_t first_row) {
  check_density(density);
  if (board.empty()) return;
  for (std::size_t r = 0; r < board.rows(); ++r) {
    const SoupRow soup(density, seed, first_row + r);
    const auto row = board.row(r);
    for (std::size_t col = 0; col < row.size(); col += 64) {
      std::uint64_t bits = soup.cells(col / 64);
      auto cells = row.subspan(col, std::min<std::size_t>(64, row.size() - col));
      for (; cells.size() >= 8; cells = cells.subspan(8), bits >>= 8) {
        std::memcpy(cells.data(), cells_of_byte[bits & 0xff].data(), 8);
      }
      for (std::uint8_t& cell : cells) {
        cell = bits & 1;
        bits >>= 1;
      }
    }
  }
}

void fill_random(PackedBoard& board, double density, std::uint64_t seed) {
  check_density(density);
  if (board.empty()) return;
  const detail::BitRows bits = detail::bits_of(board);
  const detail::Kernels& kernels = *detail::backend_entry(Backend::automatic).kernels;
  for (std::size_t r = 0; r < bits.rows; ++r) {
    const SoupRow soup(density, seed, r);
    for (std::size_t word = soup.draw_vectors(kernels, bits.row(r), bits.cols / 64);
         64 * word < bits.cols; ++word) {
      std::uint64_t cells = soup.cells(word);
      if (const std::size_t left = bits.cols - 64 * word; left < 64)
        cells &= (std::uint64_t{1} << left) - 1;
      cells = detail::little_endian(cells);
      std::memcpy(bits.row(r) + 8 * word, &cells, 8);
    }
  }
}

}  // namespace simdlife
