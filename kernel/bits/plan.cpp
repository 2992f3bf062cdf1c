#include "bits/plan.hpp"

#include <algorithm>
#include <cmath>

#include "bits/folded_tile.hpp"
#include "core/arithmetic.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t mebibyte = 1 << 20;

// Longer lines leave the L1 cache, and wider tiles need large staging rows.
constexpr std::size_t longest_line_rows = 4096;
constexpr std::size_t widest_tile_cols = 16384;

// Three halos of this depth are the 48 packed rows that a thread may always have.
constexpr std::size_t free_depth = 16;

double real(std::size_t value) { return static_cast<double>(value); }

bool is_conway(RuleMasks rule) {
  return rule.birth == Rule().birth() && rule.survival == Rule().survival();
}

// One vector through the circuit. Operations on vectors of every width take much the same time.
double vector_cost(const Setup& setup) { return is_conway(setup.rule) ? 1.5 : 4; }

// As they stand, these costs break even at 4 generations of a 512 x 512 board.
double conversion_scale(const Setup& setup) { return real(setup.knobs.bits_from) / 4; }

// For one vector to a tile and back.
double transposition_cost(std::size_t vector_bytes) { return 4 + real(vector_bytes) / 8; }

// The vectors of one tile, each through the circuit and each through the transposition.
Cost vectors_cost(const Setup& setup, std::size_t height, std::size_t cols) {
  const std::size_t vector_bytes = Tile::kernels_for(setup, cols).vector_bytes;
  const std::size_t width = 8 * divide_up(cols, vector_bytes);
  return {real(height) * real(round_up(width, 64)) * transposition_cost(vector_bytes),
          50 + real(width + 2) * (1.5 + real(height) * vector_cost(setup))};
}

// A board that is not resident is transposed in every pass, and has halos.
Cost plain_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  Cost cost = vectors_cost(setup, divide_up(rows, 64), cols);
  if (cols > widest_tile_cols) cost.each_generation += cost.once / real(setup.knobs.time_depth);
  return cost;
}

std::size_t folded_depth(std::size_t cols, std::size_t most) {
  // The halos cost 2 * depth / band, and the transposition about 8 / depth.
  return std::min(most, round_up(static_cast<std::size_t>(2 * std::sqrt(real(cols) / 64)) + 1, 8));
}

std::size_t widest_folded_tile(const Setup& setup, std::size_t rows) {
  return 8 * std::min(setup.knobs.tile_kib << 9, mebibyte) / rows / 8 * 8;
}

Cost folded_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  const std::size_t part = std::min(cols, widest_folded_tile(setup, rows));
  const std::size_t depth = folded_depth(part, setup.knobs.time_depth);
  const std::size_t halo = round_up(depth, 8);
  const Cost cost = vectors_cost(setup, rows, FoldedTile::band_step(part, 0) + 2 * halo);
  const double parts = real(cols) / real(part);
  const double once = parts * (cost.once + real(rows) * 64 * 25);
  return {once, parts * cost.each_generation + once / real(depth)};
}

bool folding_pays(const Setup& setup, std::size_t rows, std::size_t cols) {
  return rows <= 160 && cols >= 1024 && widest_folded_tile(setup, rows) >= 1024 &&
         folded_cost(setup, rows, cols).each_generation <
             plain_cost(setup, rows, cols).each_generation;
}

}  // namespace

Plan::Plan(const Setup& setup, std::size_t board_rows, std::size_t board_cols,
           std::int64_t generations, std::size_t board_bytes)
    : rows(board_rows), cols(board_cols) {
  if (is_small(rows, cols)) return;
  const Knobs& knobs = setup.knobs;
  const auto wanted = static_cast<std::size_t>(
      std::clamp<std::int64_t>(generations, 1, static_cast<std::int64_t>(knobs.time_depth)));
  if (folding_pays(setup, rows, cols)) {
    folded = true;
    tile_cols = round_up(divide_up(cols, divide_up(cols, widest_folded_tile(setup, rows))), 8);
    depth = folded_depth(tile_cols, wanted);
    return;
  }
  if (setup.threads != 1) {
    // Threads start afresh for each pass, and thin slabs would be mostly halo.
    const double pass = tile_cost(setup, rows, cols).each_generation * real(wanted + 4);
    threads = std::min(setup.threads_for(pass, thread_cost(setup)), divide_up(rows, 128));
  }

  // Half of the memory allowed is for tiles, which with halos and padding may be twice this size.
  const std::size_t allowance = 7 * mebibyte + board_bytes / 32;
  constexpr std::size_t least_share = 16 << 10;
  threads = std::min(threads, allowance / (8 * least_share));
  const std::size_t tile_cells = 8 * std::min(knobs.tile_kib << 10, allowance / (3 * threads));
  const std::size_t part_cols = threads == 1 ? cols : 8 * divide_up(divide_up(cols, 8), threads);
  const std::size_t part_padded = round_up(part_cols, setup.backend.kernels->vector_bytes);
  // A narrow board's rows cost more to transpose than its long lines lose to the L2 cache.
  const bool lines_fit =
      rows <= 2 * longest_line_rows || (cols <= 64 && threads == 1 && rows <= tile_cells / 128);
  if (lines_fit && part_cols <= widest_tile_cols &&
      round_up(rows, 64) * part_padded <= tile_cells && (threads == 1 || part_cols >= 128)) {
    resident = true;
    tile_cols = part_cols;
    depth = std::min(wanted, std::max<std::size_t>(part_cols / 32, 16));
    return;
  }

  const auto side = static_cast<std::size_t>(std::sqrt(real(tile_cells)));
  const std::size_t padded_cols = round_up(cols, Tile::kernels_for(setup, cols).vector_bytes);
  const std::size_t tallest = std::max(side, std::min(tile_cells / padded_cols, longest_line_rows));
  const std::size_t slab_rows = divide_up(rows, threads);
  strips = divide_up(slab_rows, tallest);
  const std::size_t strip_rows = divide_up(slab_rows, strips);
  const std::size_t widest = std::clamp<std::size_t>(
      tile_cells / std::max<std::size_t>(strip_rows, 64), 8, widest_tile_cols);
  const std::size_t across = divide_up(cols, widest);
  tile_cols = across == 1 ? cols : round_up(divide_up(cols, across), 8);
  resident = !cuts_rows() && !cuts_cols();

  depth = wanted;
  if (cuts_cols()) depth = std::min(depth, divide_up(tile_cols, 8));
  if (cuts_rows()) {
    depth = std::min(depth, divide_up(strip_rows, 8));
    const std::size_t tile = Tile::memory_for(setup, most_tile_rows(), most_tile_cols()) +
                             2 * most_tile_rows() * halo_cols() / 8;
    const std::size_t spare = allowance / threads - std::min(allowance / threads, tile);
    depth = std::min(depth, free_depth + spare / (3 * divide_up(cols, 8)));
  }
}

std::size_t Plan::halo_cols() const { return cuts_cols() ? round_up(depth, 8) : 0; }

std::size_t Plan::most_tile_rows() const {
  if (resident) return rows;
  return divide_up(divide_up(rows, threads), strips) + 2 * halo_rows();
}

std::size_t Plan::memory(const Setup& setup) const {
  constexpr std::size_t bookkeeping = 2048;
  if (is_small(rows, cols)) return bookkeeping;
  const std::size_t tile_rows = most_tile_rows();
  std::size_t each = bookkeeping + 3 * halo_rows() * divide_up(cols, 8);
  each += 4 * halo_cols() * Tile::column_bytes(tile_rows);  // The columns kept for other tiles.
  if (!folded) return threads * (each + Tile::memory_for(setup, tile_rows, most_tile_cols()));
  const std::size_t band_cols =
      FoldedTile::band_step(most_tile_cols(), halo_cols()) + 2 * halo_cols();
  return each + Tile::memory_for(setup, 64 * tile_rows, band_cols) +
         tile_rows * divide_up(most_tile_cols(), 8);
}

Cost step_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  if (setup.backend.backend == Backend::scalar) return {0, 20 + 8 * real(rows) * real(cols)};
  const std::size_t width =
      cols < 8 ? (cols < 4 ? 1 : 4) : kernels_that_fit(setup.backend, cols).vector_bytes;
  const double vector = (width == 64 ? 9 : 5.5) * (is_conway(setup.rule) ? 1 : 1.5);
  return {0, 30 + real(divide_up(rows, 6)) * (10 + vector * real(divide_up(cols, width)))};
}

Cost tile_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  if (is_small(rows, cols)) {
    const std::size_t vectors =
        round_up(divide_up(rows + 2, setup.backend.kernels->vector_bytes / 8), 2);
    return {conversion_scale(setup) * (200 + 25 * real(rows)),
            12 + 1.4 * real(vectors) * vector_cost(setup)};
  }
  const Cost cost = (folding_pays(setup, rows, cols) ? folded_cost : plain_cost)(setup, rows, cols);
  const std::size_t vector_bytes = setup.backend.kernels->vector_bytes;
  const double packing = real(rows) * (30 + 1.5 * real(divide_up(cols, vector_bytes)));
  return {conversion_scale(setup) * (400 + packing + cost.once), cost.each_generation};
}

Cost group_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  const double boards = 8 * real(setup.backend.kernels->vector_bytes);
  const double cells = real(rows) * real(cols);
  return {conversion_scale(setup) * boards * (15 + cells / 12),
          20 + real(rows) * (1.5 + real(cols) * vector_cost(setup))};
}

// `step` does about 32 cells a nanosecond.
double thread_cost(const Setup& setup) { return real(setup.knobs.thread_cells) / 32; }

}  // namespace simdlife::detail
