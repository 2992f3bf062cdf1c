#pragma once

#include <cstdint>

#include <simdlife/repeat.hpp>

namespace simdlife::detail {

/// For a Plane or a PackedBoard. Only the bits of `hash_mask` are compared, which lets a test make
/// hashes collide.
template <class State>
RepeatSearch search_for_repeat(State& state, std::int64_t most_generations, const Options& options,
                               std::uint64_t hash_mask = ~std::uint64_t{0});

}  // namespace simdlife::detail
