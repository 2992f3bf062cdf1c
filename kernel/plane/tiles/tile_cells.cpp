#include "plane/tiles/tile_cells.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>
#include <vector>

#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

/// The part of a row that lies in one tile.
struct Piece {
  Point tile;
  std::int64_t y;  ///< In the tile.
  int shift;       ///< Its first column in the tile.
  int length;
  std::size_t offset;  ///< Its first cell in the row.
};

template <class Visit>
void for_each_piece(Run row, Visit visit) {
  Point tile = tile_at({row.x, row.y});
  for (std::int64_t done = 0; done < row.length; tile.x += tile_side) {
    const std::int64_t shift = row.x + done - tile.x;
    const std::int64_t length = std::min(row.length - done, tile_side - shift);
    visit(Piece{tile, row.y - tile.y, static_cast<int>(shift), static_cast<int>(length),
                static_cast<std::size_t>(done)});
    done += length;
  }
}

void write(TileMap& tiles, Piece piece, std::uint32_t cells) {
  tiles.write(piece.tile, piece.y, columns(piece.shift, piece.length), cells << piece.shift);
}

void paste_row(TileMap& tiles, std::span<const std::uint8_t> row, Point start) {
  for_each_piece({start.x, start.y, std::ssize(row)}, [&](Piece piece) {
    std::uint32_t cells = 0;
    for (int i = piece.length; i-- > 0;)
      cells = 2 * cells + (row[piece.offset + static_cast<std::size_t>(i)] & 1U);
    write(tiles, piece, cells);
  });
}

// Is each live cell of `a` alive in `b`?
bool all_within(const TileMap& a, const TileMap& b) {
  bool all = true;
  a.for_each([&](const PlaneTile& tile) {
    const PlaneTile* other = b.find({tile.x, tile.y});
    for (std::int64_t y = 0; y < tile_side; ++y) {
      all &= (a.row(tile, y) & ~(other != nullptr ? b.row(*other, y) : 0)) == 0;
    }
  });
  return all;
}

}  // namespace

bool cell_at(const TileMap& tiles, Point cell) {
  const Point corner = tile_at(cell);
  const PlaneTile* tile = tiles.find(corner);
  return tile != nullptr && (tiles.row(*tile, cell.y - corner.y) >> (cell.x - corner.x) & 1) != 0;
}

void set_cell(TileMap& tiles, Point cell, bool alive) {
  for_each_piece({cell.x, cell.y, 1}, [&](Piece piece) { write(tiles, piece, alive ? 1 : 0); });
}

void paste_board(TileMap& tiles, ConstBoardView cells, Point top_left) {
  for (std::size_t r = 0; r < cells.rows(); ++r, ++top_left.y)
    paste_row(tiles, cells.row(r), top_left);
}

void paste_runs(TileMap& tiles, std::span<const Run> runs) {
  // Consecutive runs in one row of one tile are written together.
  Piece held{};
  std::uint32_t cells = 0;
  const auto flush = [&] {
    if (cells != 0) tiles.write(held.tile, held.y, cells, cells);
    cells = 0;
  };
  for (const Run& run : runs) {
    if (run.y == held.tile.y + held.y && run.x >= held.tile.x &&
        run.x + run.length <= held.tile.x + tile_side) {
      cells |= columns(run.x - held.tile.x, run.length);
      continue;
    }
    for_each_piece(run, [&](Piece piece) {
      if (piece.tile != held.tile || piece.y != held.y) flush();
      held = piece;
      cells |= columns(piece.shift, piece.length);
    });
  }
  flush();
}

void add_cells(TileMap& tiles, Point start, std::uint32_t bits) {
  if (bits == 0) return;
  for_each_piece({start.x, start.y, 32}, [&](Piece piece) {
    const std::uint32_t cells = (bits >> piece.offset & columns(0, piece.length)) << piece.shift;
    if (cells != 0) tiles.write(piece.tile, piece.y, cells, cells);
  });
}

void add_patch(TileMap& tiles, const Patch& patch) {
  for (std::int64_t y = patch.corner.y; y <= patch.box().last.y; ++y)
    add_cells(tiles, {patch.corner.x, y}, patch.row(y));
}

void for_each_patch(const TileMap& tiles, Box box, const PatchVisitor& visit) {
  const auto take = [&](const PlaneTile& tile) {
    Patch patch{{tile.x, tile.y}, {}};
    std::uint32_t any = 0;
    SIMDLIFE_UNROLL(28)
    for (std::int64_t y = 0; y < tile_side; ++y)
      any |= patch.rows[static_cast<std::size_t>(y)] = tiles.row(tile, y);
    if (any != 0) visit(patch);
  };
  const auto places = [](std::int64_t first, std::int64_t last) {
    return static_cast<double>(distance(first, last)) / tile_side + 2;
  };
  constexpr double scanned_a_search = 4;
  if (places(box.first.x, box.last.x) * places(box.first.y, box.last.y) * scanned_a_search >
      static_cast<double>(tiles.size())) {
    return tiles.for_each([&](const PlaneTile& tile) {
      const Box own{{tile.x, tile.y}, {tile.x + tile_side - 1, tile.y + tile_side - 1}};
      if (!box.within(own).empty()) take(tile);
    });
  }
  for (std::int64_t y = tile_at(box.first).y; y <= box.last.y; y += tile_side) {
    for (Point at = tile_at({box.first.x, y}); at.x <= box.last.x; at.x += tile_side) {
      if (const PlaneTile* tile = tiles.find(at)) take(*tile);
    }
  }
}

void add_runs(const TileMap& tiles, RunJoiner& runs) {
  std::vector<const PlaneTile*> all;
  tiles.for_each([&](const PlaneTile& tile) { all.push_back(&tile); });
  add_runs(tiles, all, runs);
}

void add_runs(const TileMap& tiles, std::span<const PlaneTile*> some, RunJoiner& runs) {
  std::ranges::sort(some, {}, [](const PlaneTile* tile) { return std::pair(tile->y, tile->x); });
  for (auto first = some.begin(); first != some.end();) {
    const auto end =
        std::find_if(first, some.end(), [&](auto* tile) { return tile->y != (*first)->y; });
    for (std::int64_t y = 0; y < tile_side; ++y) {
      for (const PlaneTile* tile : std::span(first, end))
        runs.add({tile->x, tile->y + y}, tiles.row(*tile, y));
    }
    first = end;
  }
}

void add_counts(const TileMap& tiles, const Squares& squares) {
  for_each_patch(tiles, squares.box, [&](const Patch& patch) { squares.add(patch); });
}

bool same_cells(const TileMap& a, const TileMap& b) { return all_within(a, b) && all_within(b, a); }

std::uint32_t population_of(const PlaneTile& tile, unsigned phase) {
  const std::uint32_t* const words = tile.cells[phase];  // The halo is empty.
  // Each byte has the count of its place in every fourth word. This form vectorises.
  std::array<std::uint32_t, 4> bytes{};
  for (std::size_t first = 0; first < 32; first += bytes.size()) {
    for (std::size_t i = 0; i < bytes.size(); ++i) {
      std::uint32_t word = words[first + i];
      word -= (word >> 1) & 0x55555555;
      word = (word & 0x33333333) + ((word >> 2) & 0x33333333);
      bytes[i] += (word + (word >> 4)) & 0x0f0f0f0f;
    }
  }
  std::uint32_t halves = 0;
  for (const std::uint32_t four : bytes) halves += (four & 0x00ff00ff) + (four >> 8 & 0x00ff00ff);
  return (halves & 0xffff) + (halves >> 16);
}

Count population_of(const TileMap& tiles) {
  std::uint64_t total = 0;
  tiles.for_each([&](const PlaneTile& tile) { total += population_of(tile, tiles.phase()); });
  return total;
}

double variety_of(const TileMap& tiles) {
  constexpr std::size_t tiles_in_a_sample = 32;
  std::vector<std::uint32_t> rows;
  std::size_t count = 0;
  tiles.for_each([&, every = 1 + tiles.size() / tiles_in_a_sample](const PlaneTile& tile) {
    if (count++ % every != 0) return;
    for (std::int64_t y = 0; y < tile_side; ++y) {
      const std::uint32_t row = tile_row(tile, tiles.phase(), y);
      if (row != 0) rows.push_back(row >> std::countr_zero(row));
    }
  });
  std::sort(rows.begin(), rows.end());
  return static_cast<double>(std::unique(rows.begin(), rows.end()) - rows.begin()) /
         static_cast<double>(std::max<std::size_t>(rows.size(), 1));
}

std::optional<Rect> box_round(const TileMap& tiles) {
  std::optional<Rect> box;
  tiles.for_each([&](const PlaneTile& tile) {
    if (box && tile.x >= box->x && tile.x + tile_side <= box->x + box->width && tile.y >= box->y &&
        tile.y + tile_side <= box->y + box->height) {
      return;
    }
    std::uint32_t cols = 0;
    std::uint32_t rows = 0;
    for (std::int64_t y = 0; y < tile_side; ++y) {
      const std::uint32_t bits = tiles.row(tile, y);
      cols |= bits;
      rows |= (bits != 0 ? 1U : 0U) << y;
    }
    if (cols == 0) return;
    const int x = std::countr_zero(cols);
    const int y = std::countr_zero(rows);
    box = unite(box, Rect{tile.x + x, tile.y + y, 32 - std::countl_zero(cols) - x,
                          32 - std::countl_zero(rows) - y});
  });
  return box;
}

}  // namespace simdlife::detail
