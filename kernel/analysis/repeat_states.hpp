// What the search for a repeat asks of a plane and of a board.
#pragma once

#include <cstddef>
#include <cstdint>

#include <simdlife/plane.hpp>

namespace simdlife::detail {

struct Fingerprint {
  std::uint64_t hash = 0;  ///< Equal for states of the same shape.
  bool empty = true;
};

Fingerprint fingerprint(const Plane& plane);
Fingerprint fingerprint(const PackedBoard& board);

/// The same cells: on the plane anywhere, and on a board in the same place.
bool same_shape(const Plane& a, const Plane& b);
inline bool same_shape(const PackedBoard& a, const PackedBoard& b) { return a == b; }

/// A point that moves with the shape.
Point anchor_of(const Plane& plane);
inline Point anchor_of(const PackedBoard& /*board*/) { return {}; }

inline std::size_t bytes_held(const Plane& plane) { return plane.memory(); }
std::size_t bytes_held(const PackedBoard& board);

/// Assigns one state of a run to another; a board keeps its memory.
inline void overwrite(Plane& to, const Plane& from) { to = from; }
void overwrite(PackedBoard& to, const PackedBoard& from);

}  // namespace simdlife::detail
