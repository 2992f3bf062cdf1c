// Macrocell, Golly's quadtree. Each line is a node, numbered from 1, and the last is the root.
//
//   .*$..*$***$     a leaf of 8x8 cells, which is level 3
//   4 0 0 0 1       level, then the children nw, ne, sw and se; 0 is an empty one
//   1 0 1 1 0       at level 1 the children are the states of cells
#pragma once

#include <optional>

#include "formats/formats.hpp"

namespace simdlife::io::detail {

// As Codec::read. Unless `tree` is null, cells on the plane may go there, and not into the pattern.
Pattern read_macrocell(Source& source, const ReadOptions& options, std::optional<Plane>* tree);

// The first takes all but the cells from `head`. Runs go onto a plane, within the limit.
void write_macrocell(const Pattern& head, const Plane& cells, Sink& sink);
void write_macrocell(const Pattern& pattern, std::size_t memory_limit, Sink& sink);
void write_macrocell_blocks(const Pattern& head, const Blocks& blocks, Sink& sink);

}  // namespace simdlife::io::detail
