// Cells as pixels of 32 bits, in whatever layout the palette's colours have.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <simdlife/backend.hpp>
#include <simdlife/board.hpp>
#include <simdlife/packed_board.hpp>

namespace simdlife {

/// Sets `pixels[r * pitch + c]` to `palette[the byte at r, c]`; a byte past the palette takes its
/// last colour. The pixels between rows are left alone. Throws std::invalid_argument for an empty
/// palette, a pitch under the columns, too few pixels, or a back end that cannot run.
void render(ConstBoardView board, std::span<const std::uint32_t> palette,
            std::span<std::uint32_t> pixels, std::size_t pitch,
            Backend backend = Backend::automatic);
void render(const PackedBoard& board, std::span<const std::uint32_t> palette,
            std::span<std::uint32_t> pixels, std::size_t pitch,
            Backend backend = Backend::automatic);

}  // namespace simdlife
