#include "support/guarded.hpp"

#include <algorithm>

#include "support/pages.hpp"

namespace simdlife::test {
namespace {

// Alive, so that reading it changes a result, and no value that the library writes.
constexpr std::uint8_t poison = 0xa5;

std::size_t round_to_pages(std::size_t bytes) {
  return (bytes + page_size() - 1) / page_size() * page_size();
}

}  // namespace

GuardedBoard::GuardedBoard(ConstBoardView cells, Placement placement) {
  const std::size_t stride = cells.cols() + placement.gap;
  const std::size_t needed = (cells.rows() - 1) * stride + cells.cols();
  const std::size_t size = round_to_pages(needed + placement.offset);
  pages_ = {take_pages(size + 2 * page_size()) + page_size(), size};
  forbid_pages(pages_.data() - page_size(), page_size());
  forbid_pages(pages_.data() + size, page_size());
  std::ranges::fill(pages_, poison);
  const std::size_t start = placement.at_end ? size - needed - placement.offset : placement.offset;
  view_ = BoardView(pages_.subspan(start, needed), cells.rows(), cells.cols(), stride);
  for (std::size_t r = 0; r < cells.rows(); ++r) std::ranges::copy(cells.row(r), &view_(r, 0));
}

GuardedBoard::~GuardedBoard() {
  free_pages(pages_.data() - page_size(), pages_.size() + 2 * page_size());
}

void GuardedBoard::guard_gaps() {
  for (std::size_t r = 1; r < view_.rows(); ++r) {
    const auto row = static_cast<std::size_t>(&view_(r, 0) - pages_.data());
    const std::size_t begin = round_to_pages(row - view_.stride() + view_.cols());
    const std::size_t end = row / page_size() * page_size();
    if (begin < end) forbid_pages(pages_.data() + begin, end - begin);
  }
}

testing::AssertionResult GuardedBoard::untouched_outside() const {
  const std::uint8_t* from = pages_.data();
  for (std::size_t r = 0; r <= view_.rows(); ++r) {
    const std::uint8_t* to = r < view_.rows() ? &view_(r, 0) : pages_.data() + pages_.size();
    if (std::count(from, to, poison) != to - from) {
      return testing::AssertionFailure() << "a byte in the gap before row " << r << " was written";
    }
    if (r < view_.rows()) from = to + view_.cols();
  }
  return testing::AssertionSuccess();
}

}  // namespace simdlife::test
