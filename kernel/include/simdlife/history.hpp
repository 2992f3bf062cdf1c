// What a board goes through, generation by generation. The start is left alone.
//
// Both functions throw as `evolve` does, before they write anything. If `on_progress` returns false
// or throws, they stop with part of the result unwritten.
#pragma once

#include <cstdint>
#include <span>

#include <simdlife/evolve.hpp>

namespace simdlife {

/// Writes generations 0, `every`, 2 * `every`, ... of `start`, as 0 and 1, until `frames` is full.
///
/// `start` may be a batch, or boards of the frames' size one under another. `frames` then holds all
/// of the first board's frames, then the second's, and must not overlap it. Throws
/// std::invalid_argument if the sizes disagree, or if `every` is negative.
void trajectory(ConstBoardView start, BatchView frames, std::int64_t every = 1,
                const Options& options = {});
void trajectory(BatchView start, BatchView frames, std::int64_t every = 1,
                const Options& options = {});

/// Sets `counts[g]` to the population after g generations.
void populations(ConstBoardView start, std::span<std::uint64_t> counts,
                 const Options& options = {});

}  // namespace simdlife
