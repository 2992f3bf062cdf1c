#include <simdlife/plane.hpp>

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>
#include <utility>

#include "core/arithmetic.hpp"
#include "plane/tiles/tile_map.hpp"
#include "shared/memory_limit.hpp"

namespace simdlife {
namespace {

using detail::PlaneTile;
using detail::tile_side;
using detail::TileMap;

constexpr std::int64_t last = Plane::max_coordinate;

// Do `count` cells from `first` on lie within the coordinates?
bool fits(std::int64_t first, std::uint64_t count) {
  return first >= -last && first <= last && count <= static_cast<std::uint64_t>(last - first) + 1;
}

[[noreturn]] void refuse_corner(Point corner) {
  throw std::out_of_range("the cells at (" + std::to_string(corner.x) + ", " +
                          std::to_string(corner.y) + ") reach past the last coordinate, 2^62 - 1");
}

void check_fits(Point corner, std::uint64_t cols, std::uint64_t rows) {
  if (!fits(corner.x, cols) || !fits(corner.y, rows)) refuse_corner(corner);
}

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
  Point tile = detail::tile_at({row.x, row.y});
  for (std::int64_t done = 0; done < row.length; tile.x += tile_side) {
    const std::int64_t shift = row.x + done - tile.x;
    const std::int64_t length = std::min(row.length - done, tile_side - shift);
    visit(Piece{tile, row.y - tile.y, static_cast<int>(shift), static_cast<int>(length),
                static_cast<std::size_t>(done)});
    done += length;
  }
}

// The bits of `length` cells in a tile's row, from column `first`.
std::uint32_t columns(std::int64_t first, std::int64_t length) {
  return ((1U << length) - 1) << first;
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
bool within(const TileMap* a, const TileMap* b) {
  bool all = true;
  if (a == nullptr) return true;
  a->for_each([&](const PlaneTile& tile) {
    const PlaneTile* other = b != nullptr ? b->find({tile.x, tile.y}) : nullptr;
    for (std::int64_t y = 0; y < tile_side; ++y) {
      all &= (a->row(tile, y) & ~(other != nullptr ? b->row(*other, y) : 0)) == 0;
    }
  });
  return all;
}

}  // namespace

Plane::Plane() noexcept = default;
Plane::~Plane() = default;

Plane::Plane(const Plane& other)
    : tiles_(other.tiles_ ? std::make_unique<TileMap>(*other.tiles_) : nullptr),
      generation_(other.generation_) {}

Plane::Plane(Plane&& other) noexcept
    : tiles_(std::move(other.tiles_)), generation_(std::exchange(other.generation_, 0)) {}

Plane& Plane::operator=(Plane other) noexcept {
  tiles_.swap(other.tiles_);
  generation_ = other.generation_;
  return *this;
}

TileMap& Plane::tiles() {
  if (!tiles_) tiles_ = std::make_unique<TileMap>();
  return *tiles_;
}

std::size_t Plane::memory() const noexcept { return tiles_ ? tiles_->memory() : 0; }

bool Plane::get(Point cell) const {
  if (!tiles_ || !fits(cell.x, 1) || !fits(cell.y, 1)) return false;
  const Point corner = detail::tile_at(cell);
  const PlaneTile* tile = tiles_->find(corner);
  return tile != nullptr && (tiles_->row(*tile, cell.y - corner.y) >> (cell.x - corner.x) & 1) != 0;
}

void Plane::set(Point cell, bool alive) {
  check_fits(cell, 1, 1);
  for_each_piece({cell.x, cell.y, 1}, [&](Piece piece) { write(tiles(), piece, alive ? 1 : 0); });
}

void Plane::paste(ConstBoardView cells, Point top_left) {
  if (cells.empty()) return;
  check_fits(top_left, cells.cols(), cells.rows());
  for (std::size_t r = 0; r < cells.rows(); ++r, ++top_left.y)
    paste_row(tiles(), cells.row(r), top_left);
}

void Plane::paste(const PackedBoard& cells, Point top_left) {
  if (cells.empty()) return;
  check_fits(top_left, cells.cols(), cells.rows());
  Board row(1, cells.cols());
  for (std::size_t r = 0; r < cells.rows(); ++r, ++top_left.y) {
    cells.copy_to(row, r);
    paste_row(tiles(), row.row(0), top_left);
  }
}

void Plane::paste(Run run) { paste(std::span(&run, 1)); }

void Plane::paste(std::span<const Run> runs) {
  for (const Run& run : runs) {
    if (run.length < 0) throw std::invalid_argument("a run's length must not be negative");
    check_fits({run.x, run.y}, static_cast<std::uint64_t>(run.length), 1);
  }
  // Consecutive runs in one row of one tile are written together.
  Piece held{};
  std::uint32_t cells = 0;
  const auto flush = [&] {
    if (cells != 0) tiles().write(held.tile, held.y, cells, cells);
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

void Plane::copy_to(BoardView cells, Point top_left) const {
  if (cells.empty()) return;
  // No board has 2^62 cells, so a corner that is short of the end leaves room for these sums.
  const bool beyond = !tiles_ || top_left.x > last || top_left.y > last;
  for (std::size_t r = 0; r < cells.rows(); ++r) {
    const auto row = cells.row(r);
    std::ranges::fill(row, 0);
    if (beyond) continue;
    const std::int64_t y = top_left.y + static_cast<std::int64_t>(r);
    const std::int64_t begin = std::max(top_left.x, -last);
    const std::int64_t end = std::min(top_left.x + std::ssize(row), last + 1);
    if (!fits(y, 1) || begin >= end) continue;
    for_each_piece({begin, y, end - begin}, [&](Piece piece) {
      const PlaneTile* tile = tiles_->find(piece.tile);
      if (tile == nullptr) return;
      std::uint8_t* cell = row.data() + (begin - top_left.x) + piece.offset;
      const std::uint32_t bits = tiles_->row(*tile, piece.y) >> piece.shift;
      for (int i = 0; i < piece.length; ++i) cell[i] = bits >> i & 1;
    });
  }
}

Board Plane::window(Rect area) const {
  if (area.width < 0 || area.height < 0) {
    throw std::invalid_argument("a window's size must not be negative");
  }
  Board board(static_cast<std::size_t>(area.height), static_cast<std::size_t>(area.width));
  copy_to(board, {area.x, area.y});
  return board;
}

void Plane::for_each_cell(const std::function<void(Point)>& visit) const {
  for_each_run([&](Run run) {
    for (std::int64_t i = 0; i < run.length; ++i) visit({run.x + i, run.y});
  });
}

void Plane::for_each_run(const std::function<void(Run)>& visit) const {
  if (!tiles_) return;
  std::vector<const PlaneTile*> sorted;
  tiles_->for_each([&](const PlaneTile& tile) { sorted.push_back(&tile); });
  std::ranges::sort(sorted, {}, [](const PlaneTile* tile) { return std::pair(tile->y, tile->x); });
  Run open;
  const auto add = [&](Run run) {
    if (open.length != 0 && run.y == open.y && run.x == open.x + open.length) {
      open.length += run.length;
    } else if (const Run closed = std::exchange(open, run); closed.length != 0) {
      visit(closed);
    }
  };
  for (auto first = sorted.begin(); first != sorted.end();) {
    const auto end =
        std::find_if(first, sorted.end(), [&](auto* tile) { return tile->y != (*first)->y; });
    for (std::int64_t y = 0; y < tile_side; ++y) {
      for (const PlaneTile* tile : std::span(first, end)) {
        for (std::uint32_t bits = tiles_->row(*tile, y); bits != 0;) {
          const int x = std::countr_zero(bits);
          add({tile->x + x, tile->y + y, std::countr_one(bits >> x)});
          bits &= bits + (1U << x);  // The carry clears the run.
        }
      }
    }
    first = end;
  }
  if (open.length != 0) visit(open);
}

bool operator==(const Plane& a, const Plane& b) {
  return within(a.tiles_.get(), b.tiles_.get()) && within(b.tiles_.get(), a.tiles_.get());
}

std::uint64_t population(const Plane& plane) {
  if (!plane.tiles_) return 0;
  std::uint64_t total = 0;
  plane.tiles_->for_each([&](const PlaneTile& tile) {
    const std::uint32_t* const words = tile.cells[plane.tiles_->phase()];  // The halo is empty.
    for (std::size_t i = 0; i < 32; i += 2)
      total += detail::count_bits(std::uint64_t{words[i + 1]} << 32 | words[i]);
  });
  return total;
}

std::optional<Rect> bounding_box(const Plane& plane) {
  std::optional<Rect> box;
  if (!plane.tiles_) return box;
  plane.tiles_->for_each([&](const PlaneTile& tile) {
    if (box && tile.x >= box->x && tile.x + tile_side <= box->x + box->width && tile.y >= box->y &&
        tile.y + tile_side <= box->y + box->height) {
      return;
    }
    std::uint32_t cols = 0;
    std::uint32_t rows = 0;
    for (std::int64_t y = 0; y < tile_side; ++y) {
      const std::uint32_t bits = plane.tiles_->row(tile, y);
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

std::int64_t evolve(Plane& plane, std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  detail::check_generations(generations);
  if (setup.wrap) throw std::invalid_argument("the plane has no edges, so it cannot wrap");
  if (plane.generation_ > std::numeric_limits<std::int64_t>::max() - generations) {
    throw std::invalid_argument("the plane's generation would pass 2^63 - 1");
  }
  detail::Progress progress(generations, options);
  if (generations == 0) return 0;
  plane.tiles().evolve(setup, detail::memory_limit_or_default(options.memory_limit), progress,
                       plane.generation_);
  return progress.done();
}

}  // namespace simdlife
