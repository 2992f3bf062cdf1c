#pragma once

#include <functional>
#include <numeric>
#include <random>

#include "setup/knobs.hpp"
#include "support/harness.hpp"

namespace simdlife::test {

/// Thinks `step` dear and packing free, runs rows in deep passes, and starts as many threads as it
/// may.
inline detail::Knobs eager_knobs() {
  detail::Knobs knobs = detail::knobs_of(nullptr);
  using enum detail::Work;
  for (const auto work : {pack_row, pack_vector, slice_vector}) {
    knobs.picoseconds.at(static_cast<std::size_t>(work)) = 1;
  }
  for (const auto work : {band_vector, deck_vector}) {
    knobs.picoseconds.at(static_cast<std::size_t>(work)) *= 10;
  }
  knobs.wave_from_kib = 1;
  knobs.thread_cells = 1;
  return knobs;
}

/// Blocks so small that a small board crosses every kind of boundary.
inline detail::Knobs tiny_knobs(std::mt19937_64& random) {
  detail::Knobs knobs = eager_knobs();
  knobs.tile_kib = 1 + random() % 4;
  knobs.time_depth = 1 + random() % 20;
  return knobs;
}

/// The scalar reference would take minutes for the larger boards. They are held to `step` on one
/// thread, which is a different kernel, and is itself held to the reference.
inline Board expected_result(ConstBoardView start, std::int64_t generations,
                             const Options& options) {
  if (generations == 0) return Board(start);
  if (static_cast<std::int64_t>(start.rows() * start.cols()) * generations <= 300'000) {
    return reference_result(start, generations, options);
  }
  Board board(start);
  for (std::int64_t g = 0; g < generations; ++g) step(board, {options.rule, options.edge});
  return board;
}

inline std::uint64_t cells_that_differ(const Board& a, const Board& b) {
  return std::inner_product(a.data(), a.data() + a.rows() * a.cols(), b.data(), std::uint64_t{0},
                            std::plus(), std::not_equal_to());
}

/// For the byte board and for a PackedBoard.
inline testing::AssertionResult evolves_right(const Trial& trial, std::int64_t generations) {
  const Board expected = expected_result(trial.cells, generations, trial.options);
  auto result = gives(trial, expected, [&](BoardView board) {
    EXPECT_EQ(evolve(board, generations, trial.options), generations);
  });
  if (!result) return result << " after " << generations;
  PackedBoard packed(trial.cells);
  EXPECT_EQ(evolve(packed, generations, trial.options), generations);
  if (packed == PackedBoard(expected)) return result;
  return testing::AssertionFailure() << "packed: " << trial << " after " << generations;
}

}  // namespace simdlife::test
