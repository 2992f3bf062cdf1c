#include <simdlife/board.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <string>

#include "board/size.hpp"

namespace simdlife {
namespace detail {
namespace {

std::string describe(std::size_t rows, std::size_t cols, std::size_t stride) {
  return "a board of " + std::to_string(rows) + " rows and " + std::to_string(cols) + " columns" +
         (stride == cols ? "" : " with stride " + std::to_string(stride));
}

}  // namespace

std::size_t board_bytes(std::size_t rows, std::size_t cols, std::size_t stride) {
  if (rows == 0 || cols == 0) return 0;
  constexpr std::size_t most = std::numeric_limits<std::ptrdiff_t>::max();
  constexpr std::size_t small = most >> (4 * sizeof most);  // Spares most calls the division.
  if ((rows | cols | stride) > small &&
      (cols > most || (stride != 0 && rows - 1 > (most - cols) / stride))) {
    throw std::invalid_argument("the size of " + describe(rows, cols, stride) + " overflows");
  }
  return (rows - 1) * stride + cols;
}

void check_view(std::size_t size, std::size_t rows, std::size_t cols, std::size_t stride) {
  if (stride < cols) {
    throw std::invalid_argument("the stride, " + std::to_string(stride) + ", is less than the " +
                                std::to_string(cols) + " columns");
  }
  const std::size_t needed = board_bytes(rows, cols, stride);
  if (size < needed) {
    throw std::invalid_argument(describe(rows, cols, stride) + " needs " + std::to_string(needed) +
                                " bytes, but the buffer has " + std::to_string(size));
  }
}

void check_part(std::size_t rows, std::size_t cols, const Rect& area) {
  const auto within = [](std::int64_t first, std::int64_t length, std::size_t side) {
    return first >= 0 && length >= 0 &&
           static_cast<std::uint64_t>(first) + static_cast<std::uint64_t>(length) <= side;
  };
  if (within(area.x, area.width, cols) && within(area.y, area.height, rows)) return;
  throw std::invalid_argument("the " + std::to_string(area.width) + "x" +
                              std::to_string(area.height) + " cells at (" + std::to_string(area.x) +
                              ", " + std::to_string(area.y) + ") do not lie on " +
                              describe(rows, cols, cols));
}

}  // namespace detail

Board::Board(std::size_t rows, std::size_t cols) : cells_(rows, cols) {}

Board::Board(ConstBoardView cells) : Board(cells.rows(), cells.cols()) {
  if (empty()) return;
  for (std::size_t r = 0; r < rows(); ++r) std::ranges::copy(cells.row(r), row(r).begin());
}

void detail::check_batch(std::size_t size, std::size_t count, std::size_t rows, std::size_t cols) {
  const std::size_t each = detail::board_bytes(rows, cols, cols);
  if (each != 0 && count > size / each) {
    throw std::invalid_argument("a batch of " + std::to_string(count) + " boards needs " +
                                std::to_string(each) + " bytes for each, but the buffer has " +
                                std::to_string(size));
  }
}

std::uint64_t population(ConstBoardView board, const Rule& rule) {
  if (board.empty()) return 0;
  const std::uint8_t mask = rule.states() == 2 ? 1 : 255;
  constexpr std::size_t chunk = 240;  // Its count fits a byte, so compilers add whole vectors.
  std::uint64_t total = 0;
  for (std::size_t r = 0; r < board.rows(); ++r) {
    const auto row = board.row(r);
    for (std::size_t begin = 0; begin < row.size(); begin += chunk) {
      std::uint8_t count = 0;
      for (const std::uint8_t cell : row.subspan(begin, std::min(chunk, row.size() - begin))) {
        count = static_cast<std::uint8_t>(count + std::min<std::uint8_t>(cell & mask, 1));
      }
      total += count;
    }
  }
  return total;
}

std::optional<Rect> bounding_box(ConstBoardView board, const Rule& rule) {
  if (board.empty()) return std::nullopt;
  const auto alive = [mask = rule.states() == 2 ? 1 : 255](int cell) { return (cell & mask) != 0; };
  std::optional<Rect> box;
  for (std::size_t r = 0; r < board.rows(); ++r) {
    const auto row = board.row(r);
    const auto first = std::ranges::find_if(row, alive);
    if (first == row.end()) continue;
    const std::int64_t left = first - row.begin();
    const std::int64_t right = row.rend() - std::find_if(row.rbegin(), row.rend(), alive);
    box = unite(box, Rect{left, static_cast<std::int64_t>(r), right - left, 1});
  }
  return box;
}

}  // namespace simdlife
