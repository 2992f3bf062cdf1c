// Reading and editing the cells of tiles. Positions have been checked.
#pragma once

#include "plane/squares.hpp"
#include "plane/tiles/tile_map.hpp"

namespace simdlife::detail {

bool cell_at(const TileMap& tiles, Point cell);
void set_cell(TileMap& tiles, Point cell, bool alive);
void paste_board(TileMap& tiles, ConstBoardView cells, Point top_left);
void paste_runs(TileMap& tiles, std::span<const Run> runs);
void add_cells(TileMap& tiles, Point start, std::uint32_t bits);  ///< Up to 32 in a row.
void add_patch(TileMap& tiles, const Patch& patch);

/// At least those with a live cell in the box, in no set order.
void for_each_patch(const TileMap& tiles, Box box, const PatchVisitor& visit);
void add_runs(const TileMap& tiles, RunJoiner& runs);
/// Of `some` of the tiles, which it sorts.
void add_runs(const TileMap& tiles, std::span<const PlaneTile*> some, RunJoiner& runs);
void add_counts(const TileMap& tiles, const Squares& squares);

bool same_cells(const TileMap& a, const TileMap& b);
std::uint32_t population_of(const PlaneTile& tile, unsigned phase);
Count population_of(const TileMap& tiles);
/// The part of a sample of their live rows that are different, even when shifted.
double variety_of(const TileMap& tiles);
std::optional<Rect> box_round(const TileMap& tiles);

}  // namespace simdlife::detail
