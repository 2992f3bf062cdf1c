#include "blocks.hpp"

#include <algorithm>

#include <simdlife/detail/enclose.hpp>

namespace simdlife::io::detail {

Blocks one_block(const PackedBoard& board) {
  return {{static_cast<std::int64_t>(board.cols()), static_cast<std::int64_t>(board.rows())},
          [&board](const Blocks::Visit& visit) { visit(board, 0); }};
}

Blocks blocks_from(Size size, const std::function<void(PackedBoard&, std::size_t)>& fill) {
  return {size, [size, fill](const Blocks::Visit& visit) {
            constexpr std::size_t block_cells = std::size_t{1} << 20;
            const auto rows = static_cast<std::size_t>(size.height);
            const auto cols = static_cast<std::size_t>(size.width);
            PackedBoard block;
            for (std::size_t row = 0; row < rows; row += block.rows()) {
              const std::size_t count = std::min(block_cells / (cols + 64) + 1, rows - row);
              if (block.rows() != count) block = PackedBoard(count, cols);
              fill(block, row);
              visit(block, row);
            }
          }};
}

Census take_census(const Blocks& blocks) {
  Census census;
  blocks.for_each([&](const PackedBoard& block, std::size_t first_row) {
    std::optional<Rect> part = bounding_box(block);
    if (!part) return;
    census.population += population(block);
    part->y += static_cast<std::int64_t>(first_row);
    simdlife::detail::enclose(census.box, *part);
  });
  return census;
}

}  // namespace simdlife::io::detail
