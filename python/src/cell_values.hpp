// What the bytes of an array mean as cells. All of it needs `has_whole_rows`.
#pragma once

#include <cstdint>
#include <optional>

#include "boards.hpp"

namespace simdlife::python {

/// The one positive value that the cells have besides 0, or 1 if all are dead. None if they have
/// two, or a negative one.
[[nodiscard]] std::optional<std::uint8_t> live_value(const Boards& boards);

/// Sets each cell that is not 0 to 1.
void make_ones(const Boards& boards);

/// Do the rows of the boards look more like the pixels of an RGB or RGBA picture?
[[nodiscard]] bool looks_like_a_picture(const Boards& boards);

}  // namespace simdlife::python
