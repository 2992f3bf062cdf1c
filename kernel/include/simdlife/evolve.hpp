// Many generations of a board, in place.
//
// The cells are exactly those that as many calls of `step` give; 0 generations touch nothing.
// Every function throws before it writes a cell: std::invalid_argument for a negative count or
// options that cannot run, and std::bad_alloc if it cannot get its memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include <simdlife/board.hpp>
#include <simdlife/options.hpp>
#include <simdlife/packed_board.hpp>

namespace simdlife {

/// Returns the generations completed: all, unless `options.on_progress` stopped the run.
///
/// No copy of the board is made. Extra memory stays under 8 MiB, plus 1/32 of the board's own
/// bytes, plus 48 packed rows a thread. While it runs a byte board may be packed into its own rows,
/// so `on_progress` must not look at it. If that throws, the board is left at a whole generation.
///
/// A long run passes over what is empty, still or blinking while that pays, unless
/// `options.algorithm` is `dense`. Under twisted edges a PackedBoard takes up to six bits a cell
/// more.
std::int64_t evolve(BoardView board, std::int64_t generations, const Options& options = {});
std::int64_t evolve(PackedBoard& board, std::int64_t generations, const Options& options = {});

/// Advances every board by one count, or each by its own; there must then be one for each board.
/// Returns the generations completed, of the longest count.
///
/// `on_progress` is called between stretches of whole generations, with the fraction of the longest
/// count. If it returns false or throws, each board is at that generation, or at its own count.
std::int64_t evolve_batch(BatchView batch, std::int64_t generations, const Options& options = {});
std::int64_t evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                          const Options& options = {});

/// With a rule for each board, in place of `options.rule`.
std::int64_t evolve_batch(BatchView batch, std::int64_t generations, std::span<const Rule> rules,
                          const Options& options = {});
std::int64_t evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                          std::span<const Rule> rules, const Options& options = {});

}  // namespace simdlife
