// Planes as values. A result has the generation and the bounds of the first operand, and on a tree
// it costs what the tree does.
//
// They throw std::out_of_range for a cell that would pass the last coordinate,
// std::invalid_argument for one that would leave the bounds, and std::length_error past the default
// memory limit.
#pragma once

#include <cstdint>

#include <simdlife/plane.hpp>

namespace simdlife {

enum class Axis { x, y };

/// Which cells of two patterns are kept.
enum class Overlay { either, both, first_only, just_one };

[[nodiscard]] Plane moved(const Plane& plane, std::int64_t dx, std::int64_t dy);

/// Clockwise, about the origin: one turn takes (x, y) to (-y, x).
[[nodiscard]] Plane rotated(const Plane& plane, int quarter_turns = 1);

/// That coordinate changes its sign.
[[nodiscard]] Plane flipped(const Plane& plane, Axis axis);

/// Throws std::invalid_argument for a negative size.
[[nodiscard]] Plane cropped(const Plane& plane, Rect area);

[[nodiscard]] Plane combined(const Plane& a, const Plane& b, Overlay how);

inline Plane operator|(const Plane& a, const Plane& b) { return combined(a, b, Overlay::either); }
inline Plane operator&(const Plane& a, const Plane& b) { return combined(a, b, Overlay::both); }
inline Plane operator-(const Plane& a, const Plane& b) {
  return combined(a, b, Overlay::first_only);
}
inline Plane operator^(const Plane& a, const Plane& b) { return combined(a, b, Overlay::just_one); }

}  // namespace simdlife
