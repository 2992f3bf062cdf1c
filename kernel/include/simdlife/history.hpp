// What a board goes through, generation by generation. The start is left alone.
//
// The functions refuse what `evolve` does, before they write anything. If `on_progress` returns
// false or throws, or memory runs out, they stop with the result unfinished.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include <simdlife/evolve.hpp>

namespace simdlife {

/// Writes generations 0, `every`, 2 * `every`, ... of `start`, as 0 and 1 or the rule's states,
/// until `frames` is full.
///
/// `start` may be a batch, or boards of the frames' size one under another. `frames` then holds all
/// of the first board's frames, then the second's, and must not overlap it. Throws
/// std::invalid_argument if the sizes disagree, or if `every` is negative.
void trajectory(ConstBoardView start, BatchView frames, std::int64_t every = 1,
                const Options& options = {});
void trajectory(ConstBatchView start, BatchView frames, std::int64_t every = 1,
                const Options& options = {});

/// Sets `counts[i]` to the population after i * `every` generations, or after i. Throws
/// std::invalid_argument if `every` is negative, or if the last of those is past 2^63 - 1.
void populations(ConstBoardView start, std::span<std::uint64_t> counts,
                 const Options& options = {});
void populations(ConstBoardView start, std::span<std::uint64_t> counts, std::int64_t every,
                 const Options& options);

// A template, so that `{}` as a third argument means Options.
template <std::integral Integer>
void populations(ConstBoardView start, std::span<std::uint64_t> counts, Integer every) {
  populations(start, counts, static_cast<std::int64_t>(every), Options{});
}

/// `counts` holds all of the first board's, then the second's, so it must divide among them.
void populations_batch(ConstBatchView start, std::span<std::uint64_t> counts,
                       std::int64_t every = 1, const Options& options = {});

/// With a rule for each board, in place of `options.rule`.
void populations_batch(ConstBatchView start, std::span<std::uint64_t> counts, std::int64_t every,
                       std::span<const Rule> rules, const Options& options = {});

/// As `populations`, but of the cells that differ from the generation before; 0 for the start.
void changes(ConstBoardView start, std::span<std::uint64_t> counts, const Options& options = {});

/// Unless `rules` is empty, it has one for each board.
void changes_batch(ConstBatchView start, std::span<std::uint64_t> counts,
                   const Options& options = {}, std::span<const Rule> rules = {});

}  // namespace simdlife
