// Many generations of what needs a Stepper: more states, a longer range, or a twist.
#pragma once

#include <functional>
#include <span>

#include "evolve/batch_job.hpp"
#include "states/stepper.hpp"

namespace simdlife::detail {

/// With `rules`, one for each board, in place of that of the options.
bool needs_stepper(const Options& options, std::span<const Rule> rules);

std::int64_t evolve_any(BoardView board, std::int64_t generations, const Options& options);
std::int64_t evolve_any(BatchView batch, const Counts& counts, std::span<const Rule> rules,
                        const Options& options);

/// Gets the frames of all the boards by their numbers, from any thread.
using TakeFrame = std::function<void(std::size_t, ConstBoardView, const Rule&)>;

/// So many `frames`, `every` generations apart, of each of the boards that lie one under another.
void follow_any(ConstBoardView stack, std::size_t boards, std::span<const Rule> rules,
                std::size_t frames, std::int64_t every, const Options& options,
                const TakeFrame& take);

}  // namespace simdlife::detail
