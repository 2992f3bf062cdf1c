// The constants are fitted to a Zen 4. Where two methods are close, the choice matters little.
#include "evolve/costs.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "evolve/folded_tile.hpp"
#include "step/step.hpp"

namespace simdlife::detail {
namespace {

double real(std::size_t value) { return static_cast<double>(value); }

// Without a division, as a small board's whole call is only a few of those long.
std::size_t vectors_in(std::size_t bytes, const Kernels& kernels) {
  return (bytes + kernels.vector_bytes - 1) >> std::countr_zero(kernels.vector_bytes);
}

bool is_conway(RuleMasks rule) {
  return rule.lookup == nullptr && rule.birth == Rule().birth() &&
         rule.survival == Rule().survival();
}

// One vector through the circuit, in a column of `height`. Rules that are not compiled in are at
// their best in fours.
double circuit_cost(const Setup& setup, const Kernels& kernels, std::size_t height) {
  const double conway = kernels.vector_bytes == 64 ? 2.1 : 1.5;
  return is_conway(setup.rule) ? conway : conway * (height >= 4 ? 2 : 2.7);
}

// Lines alone have circuits for HighLife and Day & Night.
double line_circuit_cost(const Setup& setup, const Kernels& kernels, std::size_t height) {
  if (const TableCircuit* circuit = setup.circuit().get()) {
    const bool looks_up = kernels.shuffles && circuit->cost > dearest_exceptions;
    const double each = looks_up ? 26 : 5 + 0.27 * real(circuit->cost);
    const double idle = looks_up ? 1 : real(round_up(height, 4)) / real(height);
    return each * idle * (kernels.vector_bytes == 64 ? 1 : 0.7) + 6 / real(height);
  }
  const auto is = [&](RuleMasks rule) {
    return rule.birth == setup.rule.birth && rule.survival == setup.rule.survival;
  };
  return (is(high_life) || is(day_and_night) ? 0.65 : 1) * circuit_cost(setup, kernels, height);
}

// For the two shifted copies of a vector, with a bit from the next word.
double shift_cost(const Kernels& kernels) { return kernels.vector_bytes == 64 ? 1.6 : 0.7; }

// The setting is in quarters of the usual cost.
double conversion_scale(const Setup& setup) { return real(setup.knobs.bits_from) / 4; }

// From bytes to packed rows and back.
double packing_cost(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells) {
  if (cells == Cells::bits) return 0;
  const Kernels& kernels = kernels_that_fit(setup.backend, cols);
  const double vector = cols < 8 ? 1.2 * real(cols) : kernels.vector_bytes == 64 ? 1.6 : 1;
  return conversion_scale(setup) * real(rows) * (3.5 + vector * real(vectors_in(cols, kernels)));
}

// The vectors of one tile, each through the circuit and each to the tile and back.
Cost vectors_cost(const Setup& setup, std::size_t height, std::size_t cols) {
  const Kernels& kernels = Tile::kernels_for(setup, cols);
  const std::size_t width = 8 * vectors_in(cols, kernels);
  const double transposition = 2 + real(kernels.vector_bytes) / 8;
  return {real(height) * (700 + real(round_up(width, 64)) * transposition),
          30 + real(width + 2) *
                   std::max(7.0, 1.5 + real(height) * line_circuit_cost(setup, kernels, height))};
}

// A board that is not resident is transposed in every pass, and has halos.
Cost plain_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  Cost cost = vectors_cost(setup, divide_up(rows, 64), cols);
  if (cols > widest_tile_cols) cost.each_generation += cost.once / real(setup.knobs.time_depth);
  return cost;
}

Cost folded_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  const std::size_t part = std::min(cols, widest_folded_tile(setup, rows));
  const std::size_t depth = folded_depth(part, setup.knobs.time_depth);
  const std::size_t halo = round_up(depth, 8);
  const Cost cost = vectors_cost(setup, rows, FoldedTile::band_step(part, 0) + 2 * halo);
  const double parts = real(cols) / real(part);
  const double once = parts * (cost.once + real(rows) * 64 * 9);
  return {once, parts * cost.each_generation + once / real(depth)};
}

std::size_t small_height(const Kernels& kernels, std::size_t rows, std::size_t cols) {
  return std::max<std::size_t>(vectors_in(rows * (cols <= 32 ? 4 : 8), kernels), 2);
}

Cost small_cost(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells) {
  const Kernels& kernels = small_kernels(setup, rows, cols);
  const std::size_t height = small_height(kernels, rows, cols);
  const double words = real(word_bytes(cols) / 8);
  const double shifts = shift_cost(kernels) * (kernels.vector_bytes == 64 ? 0.45 : 1) *
                        (setup.wrap ? 1 : 1 - 0.7 / words);
  const double ends = cols <= 32 && height <= 4 ? 2 : setup.wrap ? 8 : 4;
  return {80 + packing_cost(setup, rows, cols, cells) + 2.3 * words * real(rows),
          words * (ends + real(height) * (circuit_cost(setup, kernels, height) + shifts))};
}

}  // namespace

const Kernels& small_kernels(const Setup& setup, std::size_t rows, std::size_t cols) {
  return kernels_that_fit(setup.backend,
                          std::max<std::size_t>(rows * (cols <= 32 ? 4 : 8) - 1, 16));
}

std::size_t folded_depth(std::size_t cols, std::size_t most) {
  // The halos cost 2 * depth / band, and the transposition about 8 / depth.
  return std::min(most, round_up(static_cast<std::size_t>(2 * std::sqrt(real(cols) / 64)) + 1, 8));
}

std::size_t widest_folded_tile(const Setup& setup, std::size_t rows) {
  return 8 * std::min<std::size_t>(setup.knobs.tile_kib << 9, 1 << 20) / rows / 8 * 8;
}

bool folding_pays(const Setup& setup, std::size_t rows, std::size_t cols) {
  return rows <= 160 && cols >= 1024 && widest_folded_tile(setup, rows) >= 1024 &&
         folded_cost(setup, rows, cols).each_generation <
             plain_cost(setup, rows, cols).each_generation;
}

Cost step_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  const auto rule = [&](const Kernels& kernels) {
    if (setup.rule.lookup == nullptr) return is_conway(setup.rule) ? 1 : 1.4;
    return kernels.shuffles ? 2.5 : real(kernels.vector_bytes);
  };
  if (const Kernels* narrow = narrow_kernels(setup, rows, cols)) {
    const double vector = (narrow->vector_bytes == 64 ? 18 : 11) * rule(*narrow);
    const double waiting = setup.from_memory ? 0.14 * real(rows) * real(cols) : 0;
    return {waiting, 25 + vector * real(vectors_in((divide_up(rows, 8) + 1) * cols, *narrow))};
  }
  const Kernels& kernels = kernels_that_fit(setup.backend, cols);
  const std::size_t vectors = cols >= 8 ? vectors_in(cols, kernels) : cols >= 4 ? 2 : cols;
  const double vector = (kernels.vector_bytes == 64 ? 9 : 7) * rule(kernels);
  return {0, 30 + real(divide_up(rows, 6)) * (10 + vector * real(vectors))};
}

Cost row_cost(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells) {
  const Kernels& kernels = kernels_that_fit(setup.backend, word_bytes(cols));
  const double vector = circuit_cost(setup, kernels, row_band) + shift_cost(kernels);
  const double ends = kernels.vector_bytes == 16 ? 6 : 2;  // SSE2 shifts each lane by itself.
  const double column = (is_conway(setup.rule) ? 0.7 : 1.5) *
                        std::max(1.0, 32 / real(setup.backend.kernels->vector_bytes));
  const double row =
      cols <= 64 ? column : ends + vector * real(vectors_in(word_bytes(cols), kernels));
  const double packing = packing_cost(setup, rows, cols, cells);
  const std::size_t halos = !setup.wrap ? 1 : cells == Cells::bits ? 8 : 20;
  return {50 + packing, 110 + real(rows + halos) * row + packing / 16};
}

Cost tile_cost(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells) {
  const Cost cost = (folding_pays(setup, rows, cols) ? folded_cost : plain_cost)(setup, rows, cols);
  // Bytes are packed in a sweep of their own, a row a call, which on a large board waits for
  // memory.
  const double memory = rows * cols > 4 << 20 ? 0.08 * real(rows) * real(cols) : 0;
  const double packing =
      1.1 * packing_cost(setup, rows, cols, cells) + conversion_scale(setup) * memory;
  return {400 + cost.once + (cells == Cells::bytes ? packing + 6 * real(rows) : 0),
          cost.each_generation};
}

Cost cost_of(Method method, const Setup& setup, std::size_t rows, std::size_t cols, Cells cells) {
  if (method == Method::steps) return step_cost(setup, rows, cols);
  if (method == Method::small) return small_cost(setup, rows, cols, cells);
  return (method == Method::rows ? row_cost : tile_cost)(setup, rows, cols, cells);
}

Method best_method(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells,
                   std::int64_t generations) {
  Method best = Method::small;
  double least = HUGE_VAL;
  const auto consider = [&](Method method) {
    const double cost = cost_of(method, setup, rows, cols, cells).total(generations);
    if (cost >= least) return;
    best = method;
    least = cost;
  };
  if (setup.rule.lookup != nullptr) {
    consider(Method::tiles);
    if (cells == Cells::bytes && setup.knobs.bits_from != 0) consider(Method::steps);
    return best;
  }
  if (is_small(rows, cols)) consider(Method::small);
  if (cells == Cells::bytes && setup.knobs.bits_from != 0) consider(Method::steps);
  if (cols > 64 || rows > 64) consider(Method::rows);
  if ((cols > 64 || rows > 64) && generations > 2) consider(Method::tiles);
  return best;
}

Cost group_cost(const Setup& setup, std::size_t rows, std::size_t cols) {
  const Kernels& kernels = *setup.backend.kernels;
  const double boards = 8 * real(kernels.vector_bytes);
  const double cells = real(rows) * real(cols);
  return {conversion_scale(setup) * boards * (3 + cells / 12),
          20 + real(rows) * (1.5 + real(cols) * line_circuit_cost(setup, kernels, cols))};
}

// `step` does about 32 cells a nanosecond.
double thread_cost(const Setup& setup) { return real(setup.knobs.thread_cells) / 32; }

}  // namespace simdlife::detail
