// A rule's neighbourhood and symmetries, as its table shows them.
#pragma once

#include <vector>

#include <simdlife/plane.hpp>

namespace simdlife::detail {

/// A rotation or a reflection: where it takes (1, 0) and (0, 1).
struct Symmetry {
  Point across;
  Point down;

  Point operator()(Point cell) const {
    return {cell.x * across.x + cell.y * down.x, cell.x * across.y + cell.y * down.y};
  }
};

/// The bit of the rule's table for a cell of the 3 x 3 block round (0, 0).
inline unsigned bit_of_neighbour(Point cell) { return 1U << (4 - cell.x - 3 * cell.y); }

struct RuleGeometry {
  explicit RuleGeometry(const Rule& own);

  /// Does a cell of the block count towards the middle's next state? The middle always does.
  [[nodiscard]] bool counts(Point cell) const {
    return (neighbourhood & bit_of_neighbour(cell)) != 0;
  }

  Rule rule;
  unsigned neighbourhood = 511;
  /// Those of the square's eight that the rule has, or of a hexagon's twelve if they are more.
  std::vector<Symmetry> symmetries;
};

}  // namespace simdlife::detail
