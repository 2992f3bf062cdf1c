// Not part of the interface.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include <simdlife/geometry.hpp>

namespace simdlife::detail {

/// Grows `box` to hold `part` too.
constexpr void enclose(std::optional<Rect>& box, Rect part) {
  const Rect old = box.value_or(part);
  const std::int64_t x = std::min(old.x, part.x);
  const std::int64_t y = std::min(old.y, part.y);
  box = std::optional(Rect{x, y, std::max(old.x + old.width, part.x + part.width) - x,
                           std::max(old.y + old.height, part.y + part.height) - y});
}

}  // namespace simdlife::detail
