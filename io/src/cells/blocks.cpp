#include "cells/blocks.hpp"

#include <algorithm>
#include <vector>

#include "cells/limits.hpp"

namespace simdlife::io::detail {

Blocks one_block(const PackedBoard& board) {
  return {{static_cast<std::int64_t>(board.cols()), static_cast<std::int64_t>(board.rows())},
          [&board](const Blocks::Visit& visit) { visit(board, 0); }};
}

Blocks blocks_of(RowStore& store) {
  // The store's row, the same packed, and a writer's copy of that.
  check_row_memory(store.cols(), std::uint64_t{store.row_bytes()} + store.cols() / 4);
  const auto for_each = [&store](const Blocks::Visit& visit) {
    constexpr std::size_t block_cells = std::size_t{1} << 20;
    const std::size_t row_bytes = store.row_bytes();
    PackedBoard block;
    std::vector<std::uint8_t> data;
    for (std::size_t row = 0; row < store.rows(); row += block.rows()) {
      const std::size_t count = std::min(block_cells / (store.cols() + 64) + 1, store.rows() - row);
      if (block.rows() != count) block = PackedBoard(count, store.cols());
      data.resize(count * row_bytes);
      if (!data.empty()) store.read(row, data);
      if (store.layout() == RowStore::Layout::bytes) {
        block.copy_from(ConstBoardView(data, count, store.cols()));
      } else {
        for (std::size_t r = 0; r < count; ++r) {
          block.set_row(r, std::span(data).subspan(r * row_bytes, row_bytes));
        }
      }
      visit(block, row);
    }
  };
  return {{static_cast<std::int64_t>(store.cols()), static_cast<std::int64_t>(store.rows())},
          for_each};
}

Census take_census(const Blocks& blocks) {
  Census census;
  blocks.for_each([&](const PackedBoard& block, std::size_t first_row) {
    std::optional<Rect> part = bounding_box(block);
    if (!part) return;
    census.population += population(block);
    part->y += static_cast<std::int64_t>(first_row);
    census.box = unite(census.box, part);
  });
  return census;
}

}  // namespace simdlife::io::detail
