#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <simdlife/backend.hpp>
#include <simdlife/board.hpp>

namespace simdlife {

class PackedBoard;

namespace detail {
struct BitRows;
BitRows bits_of(const PackedBoard& board) noexcept;
}  // namespace detail

/// A board at one bit a cell, for those who never need bytes.
///
/// A position outside the board throws std::out_of_range, and a view or span of the wrong size
/// std::invalid_argument. Threads may write different rows at once. A `backend` names the kernels
/// that convert between bytes and bits.
class PackedBoard {
 public:
  PackedBoard() noexcept = default;

  /// All dead. Throws std::invalid_argument for a size that overflows, or std::bad_alloc.
  PackedBoard(std::size_t rows, std::size_t cols);

  /// The states of the view's cells.
  explicit PackedBoard(ConstBoardView cells, Backend backend = Backend::automatic);

  [[nodiscard]] std::size_t rows() const noexcept { return bits_.rows(); }
  [[nodiscard]] std::size_t cols() const noexcept { return bits_.cols() * 8 - spare_bits(); }
  [[nodiscard]] bool empty() const noexcept { return rows() == 0 || cols() == 0; }

  [[nodiscard]] bool get(std::size_t row, std::size_t col) const;
  void set(std::size_t row, std::size_t col, bool alive = true);

  /// Writes the board into a view of its size, as 0 and 1.
  void copy_to(BoardView cells) const;

  /// Rows as bytes: copies as many as the view has, from `first_row` on.
  void copy_to(BoardView cells, std::size_t first_row, Backend backend = Backend::automatic) const;
  void copy_from(ConstBoardView cells, std::size_t first_row = 0,
                 Backend backend = Backend::automatic);

  /// A row as `(cols() + 7) / 8` bytes, in which column c is bit c % 8 of byte c / 8. The last
  /// byte's spare bits are written as 0, and ignored when read.
  void get_row(std::size_t row, std::span<std::uint8_t> bits) const;
  void set_row(std::size_t row, std::span<const std::uint8_t> bits);

  friend bool operator==(const PackedBoard& a, const PackedBoard& b) noexcept {
    return a.cols() == b.cols() && a.bits_ == b.bits_;
  }

 private:
  friend detail::BitRows detail::bits_of(const PackedBoard& board) noexcept;

  [[nodiscard]] std::size_t spare_bits() const noexcept { return bits_.cols() == 0 ? 0 : spare_; }

  detail::Buffer bits_;
  std::size_t spare_ = 0;  // At the end of each row, and always 0.
};

[[nodiscard]] std::uint64_t population(const PackedBoard& board);
[[nodiscard]] std::optional<Rect> bounding_box(const PackedBoard& board);

/// The cells that a board of bytes gets from this seed.
void fill_random(PackedBoard& board, double density, std::uint64_t seed);

}  // namespace simdlife
