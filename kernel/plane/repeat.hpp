#pragma once

#include <stdexcept>
#include <unordered_map>

#include <simdlife/detail/memory_limit.hpp>
#include <simdlife/evolve.hpp>
#include <simdlife/repeat.hpp>

#include "core/progress.hpp"
#include "core/setup.hpp"

namespace simdlife::detail {

struct Fingerprint {
  std::uint64_t hash = 0;  ///< Of the cells as seen from the anchor.
  Point anchor{};          ///< The plane's first live cell, or a board's corner.
  bool empty = true;
};

Fingerprint fingerprint(const Plane& plane);
Fingerprint fingerprint(const PackedBoard& board);

bool same_shape(const Plane& a, const Plane& b);
inline bool same_shape(const PackedBoard& a, const PackedBoard& b) { return a == b; }

/// Only the bits of `hash_mask` are compared, which lets a test make hashes collide.
template <class State>
RepeatSearch search_for_repeat(State& state, std::int64_t most_generations, const Options& options,
                               std::uint64_t hash_mask = ~std::uint64_t{0}) {
  constexpr std::size_t bytes_a_generation = 48;
  check_generations(most_generations);
  Options quiet = options;
  quiet.on_progress = nullptr;
  evolve(state, 0, quiet);  // Checks the options.
  const State start = state;
  std::unordered_multimap<std::uint64_t, std::int64_t> seen;
  for (Progress progress(most_generations, options);; progress.advance(1)) {
    const std::int64_t now = progress.done();
    const Fingerprint print = fingerprint(state);
    if (print.empty && (options.rule.birth() & 1) == 0) return {now, Repeat{.died_out = true}};
    for (auto [match, end] = seen.equal_range(print.hash & hash_mask); match != end; ++match) {
      State then = start;
      evolve(then, match->second, quiet);
      if (!same_shape(then, state)) continue;
      const Point from = fingerprint(then).anchor;
      return {now, Repeat{now - match->second, print.anchor.x - from.x, print.anchor.y - from.y}};
    }
    if (!progress.running()) return {now};
    if (seen.size() >= memory_limit(options.memory_limit) / bytes_a_generation) {
      throw std::length_error("the hashes of " + std::to_string(now) +
                              " generations need more than the memory limit");
    }
    seen.emplace(print.hash & hash_mask, now);
    evolve(state, 1, quiet);
  }
}

}  // namespace simdlife::detail
