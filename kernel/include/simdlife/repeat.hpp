// Running until a state comes round again.
#pragma once

#include <cstdint>
#include <optional>

#include <simdlife/plane.hpp>

namespace simdlife {

/// The cells are those of `period` generations ago, moved by (dx, dy).
struct Repeat {
  std::int64_t period = 1;
  std::int64_t dx = 0;
  std::int64_t dy = 0;
  bool died_out = false;  ///< No cell lives, or ever will. The period is then 1.

  friend bool operator==(const Repeat&, const Repeat&) = default;
};

struct RepeatSearch {
  std::int64_t generations = 0;  ///< Those completed.
  std::optional<Repeat> repeat{};
};

/// Like `evolve`, but stops at the first generation that repeats an earlier one of this call, or
/// that has died out. On the plane a repeat may have moved; on a board it is in the same place.
///
/// A matching hash is confirmed on the cells. That takes two copies of the start, and the hashes
/// take about 48 bytes a generation; past `options.memory_limit` they throw std::length_error.
RepeatSearch evolve_until_repeat(Plane& plane, std::int64_t most_generations,
                                 const Options& options = {});
RepeatSearch evolve_until_repeat(PackedBoard& board, std::int64_t most_generations,
                                 const Options& options = {});
RepeatSearch evolve_until_repeat(BoardView board, std::int64_t most_generations,
                                 const Options& options = {});

}  // namespace simdlife
