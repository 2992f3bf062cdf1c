// A board that is seen a block of rows at a time, and so may be larger than memory.
#pragma once

#include <functional>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

struct Blocks {
  using Visit = std::function<void(const PackedBoard& block, std::size_t first_row)>;

  Size size;
  std::function<void(const Visit&)> for_each;  // From top to bottom, as often as it is called.
};

// The board must outlive the result.
Blocks one_block(const PackedBoard& board);

// So must the store.
Blocks blocks_of(RowStore& store);

struct Census {
  std::uint64_t population = 0;
  std::optional<Rect> box{};
};
Census take_census(const Blocks& blocks);

}  // namespace simdlife::io::detail
