// Boards of one byte a cell, row by row. A cell's bit of value 1 is its state or, under a rule of
// more than two states, the whole byte.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include <simdlife/detail/buffer.hpp>
#include <simdlife/geometry.hpp>
#include <simdlife/rule.hpp>

namespace simdlife {
namespace detail {

/// Throws std::invalid_argument unless `size` bytes hold such a board.
void check_view(std::size_t size, std::size_t rows, std::size_t cols, std::size_t stride);

/// Throws std::invalid_argument unless the area lies on such a board.
void check_part(std::size_t rows, std::size_t cols, const Rect& area);

/// Can a view of `Byte` look at what this points to?
template <class Pointer, class Byte, class Cell = std::remove_pointer_t<Pointer>>
concept CellPointer =
    std::is_pointer_v<Pointer> && sizeof(Cell) == 1 && std::is_trivially_copyable_v<Cell> &&
    (std::is_const_v<Byte> || !std::is_const_v<Cell>);

/// What BoardView and ConstBoardView share.
template <class Byte>
class View {
 public:
  View() noexcept = default;
  View(std::span<Byte> cells, std::size_t rows, std::size_t cols) : View(cells, rows, cols, cols) {}
  View(std::span<Byte> cells, std::size_t rows, std::size_t cols, std::size_t stride)
      : cells_(cells.data()), rows_(rows), cols_(cols), stride_(stride) {
    check_view(cells.size(), rows, cols, stride);
  }

  template <class Cells>
  requires(CellPointer<decltype(std::data(std::declval<Cells&>())), Byte> &&
           !std::is_convertible_v<Cells&, std::span<Byte>>)
      View(Cells&& cells, std::size_t rows, std::size_t cols,
           std::optional<std::size_t> stride = {})
      : View({reinterpret_cast<Byte*>(std::data(cells)), std::size(cells)}, rows, cols,
             stride.value_or(cols)) {}

  // By reference, so that an array keeps its size and is checked.
  template <CellPointer<Byte> Pointer>
  View(const Pointer& first, std::size_t rows, std::size_t cols,
       std::optional<std::size_t> stride = {})
      : cells_(reinterpret_cast<Byte*>(first)),
        rows_(rows),
        cols_(cols),
        stride_(stride.value_or(cols)) {
    check_view(first != nullptr ? SIZE_MAX : 0, rows, cols, stride_);
  }

  [[nodiscard]] std::size_t rows() const noexcept { return rows_; }
  [[nodiscard]] std::size_t cols() const noexcept { return cols_; }
  [[nodiscard]] std::size_t stride() const noexcept { return stride_; }
  [[nodiscard]] bool empty() const noexcept { return rows_ == 0 || cols_ == 0; }
  [[nodiscard]] Byte* data() const noexcept { return cells_; }

  // Unchecked, like std::span's operator[].
  [[nodiscard]] std::span<Byte> row(std::size_t r) const noexcept {
    return {cols_ == 0 ? cells_ : cells_ + r * stride_, cols_};
  }
  Byte& operator()(std::size_t row, std::size_t col) const noexcept {
    return cells_[row * stride_ + col];
  }

 protected:
  template <class Same>
  [[nodiscard]] Same part_as(const Rect& area) const {
    check_part(rows_, cols_, area);
    if (area.width == 0 || area.height == 0) return {};
    return {&(*this)(static_cast<std::size_t>(area.y), static_cast<std::size_t>(area.x)),
            static_cast<std::size_t>(area.height), static_cast<std::size_t>(area.width), stride_};
  }

  template <class Other>
  explicit View(const View<Other>& other) noexcept
      : cells_(other.data()), rows_(other.rows()), cols_(other.cols()), stride_(other.stride()) {}

 private:
  Byte* cells_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::size_t stride_ = 0;
};

/// Throws std::invalid_argument unless `size` bytes hold such a batch.
void check_batch(std::size_t size, std::size_t count, std::size_t rows, std::size_t cols);

/// What BatchView and ConstBatchView share.
template <class Byte, class One>
class Boards {
 public:
  Boards(std::span<Byte> cells, std::size_t count, std::size_t rows, std::size_t cols)
      : cells_(cells.data()), count_(count), rows_(rows), cols_(cols) {
    check_batch(cells.size(), count, rows, cols);
  }

  [[nodiscard]] std::size_t count() const noexcept { return count_; }
  [[nodiscard]] std::size_t rows() const noexcept { return rows_; }
  [[nodiscard]] std::size_t cols() const noexcept { return cols_; }
  [[nodiscard]] Byte* data() const noexcept { return cells_; }

  /// One of the boards. Unchecked, like std::span's operator[].
  [[nodiscard]] One operator[](std::size_t index) const {
    return {{cells_ + index * rows_ * cols_, rows_ * cols_}, rows_, cols_};
  }

 private:
  Byte* cells_;
  std::size_t count_;
  std::size_t rows_;
  std::size_t cols_;
};

}  // namespace detail

/// A board in bytes that the caller owns: `BoardView(cells, rows, cols[, stride])`. The cells are a
/// range of any one-byte type, or a pointer to the first, which is taken on trust.
///
/// Any address will do, and any stride from `cols` up. The view needs `(rows - 1) * stride + cols`
/// bytes, and the library never reads or writes the gaps between rows. The constructor throws
/// std::invalid_argument for a short buffer, a stride under `cols` or a size that overflows.
class BoardView : public detail::View<std::uint8_t> {
 public:
  using View::View;

  /// A rectangle of the same bytes. Throws std::invalid_argument unless it lies on the board.
  [[nodiscard]] BoardView part(const Rect& area) const { return part_as<BoardView>(area); }
};

/// The same over const bytes.
class ConstBoardView : public detail::View<const std::uint8_t> {
 public:
  using View::View;
  ConstBoardView(BoardView view) noexcept : View(view) {}

  [[nodiscard]] ConstBoardView part(const Rect& area) const {
    return part_as<ConstBoardView>(area);
  }
};

/// A board that owns its bytes, with no gaps between its rows. It converts to both views.
class Board {
 public:
  Board() noexcept = default;

  /// All dead. Throws std::invalid_argument for a size that overflows, or std::bad_alloc.
  Board(std::size_t rows, std::size_t cols);

  /// A copy of the view's bytes.
  explicit Board(ConstBoardView cells);

  [[nodiscard]] std::size_t rows() const noexcept { return cells_.rows(); }
  [[nodiscard]] std::size_t cols() const noexcept { return cells_.cols(); }
  [[nodiscard]] std::size_t stride() const noexcept { return cols(); }
  [[nodiscard]] bool empty() const noexcept { return rows() == 0 || cols() == 0; }
  [[nodiscard]] std::uint8_t* data() noexcept { return cells_.data(); }
  [[nodiscard]] const std::uint8_t* data() const noexcept { return cells_.data(); }

  // Unchecked, like std::vector's operator[].
  [[nodiscard]] std::span<std::uint8_t> row(std::size_t r) noexcept { return cells_.row(r); }
  [[nodiscard]] std::span<const std::uint8_t> row(std::size_t r) const noexcept {
    return cells_.row(r);
  }
  std::uint8_t& operator()(std::size_t r, std::size_t c) noexcept { return row(r)[c]; }
  const std::uint8_t& operator()(std::size_t r, std::size_t c) const noexcept { return row(r)[c]; }

  operator BoardView() & { return {{data(), rows() * cols()}, rows(), cols()}; }
  operator ConstBoardView() const& { return {{data(), rows() * cols()}, rows(), cols()}; }

  /// The same size and the same bytes.
  friend bool operator==(const Board&, const Board&) = default;

 private:
  detail::Buffer cells_;
};

/// Boards of one size that lie one after another with no gaps, as in an (N, H, W) array:
/// `BatchView(cells, count, rows, cols)`. That throws std::invalid_argument for a short buffer or a
/// size that overflows.
class BatchView : public detail::Boards<std::uint8_t, BoardView> {
 public:
  using Boards::Boards;
};

/// The same over const bytes.
class ConstBatchView : public detail::Boards<const std::uint8_t, ConstBoardView> {
 public:
  using Boards::Boards;
  ConstBatchView(BatchView batch)
      : Boards({batch.data(), batch.count() * batch.rows() * batch.cols()}, batch.count(),
               batch.rows(), batch.cols()) {}
};

/// The number of cells that are not dead. Of the rule, only the number of states matters.
[[nodiscard]] std::uint64_t population(ConstBoardView board, const Rule& rule = {});

/// The smallest rectangle round those cells, if there are any.
[[nodiscard]] std::optional<Rect> bounding_box(ConstBoardView board, const Rule& rule = {});

/// Makes each cell 1 with probability `density`, and otherwise 0.
///
/// A cell depends only on the seed, the density and its position, so a soup is the same on every
/// platform, and a small one is the top left corner of a larger one. To make a soup in pieces, give
/// each piece its `first_row`. Throws std::invalid_argument for a density outside [0, 1].
void fill_random(BoardView board, double density, std::uint64_t seed, std::uint64_t first_row = 0);

}  // namespace simdlife
