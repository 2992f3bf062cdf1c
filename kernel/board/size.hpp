#pragma once

#include <cstddef>

namespace simdlife::detail {

/// `(rows - 1) * stride + cols`, or 0 for an empty board.
/// Throws std::invalid_argument if no object can be that large.
std::size_t board_bytes(std::size_t rows, std::size_t cols, std::size_t stride);

}  // namespace simdlife::detail
