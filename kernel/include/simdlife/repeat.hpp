// Running until a state comes round again.
#pragma once

#include <cstdint>
#include <functional>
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
/// that has died out. A repeat may have moved, along an axis that is infinite.
///
/// It hashes few generations, confirms a match on the cells, and goes back for the exact one. That
/// takes up to 22 copies, as far as they fit in `options.memory_limit`. If six do not fit beside
/// the state, it makes two and hashes every generation, in about 48 bytes each. If the state, the
/// two and the hashes pass the limit, it throws std::length_error. A byte board is searched, and
/// counted, at one bit a cell. A plane is searched on tiles, whatever `options.algorithm` is.
///
/// `on_progress` may see generations past the repeat. If it returns false, the answer is as if
/// `most_generations` had been the one that it saw; if it throws, the cells are left there.
RepeatSearch evolve_until_repeat(Plane& plane, std::int64_t most_generations,
                                 const Options& options = {});
RepeatSearch evolve_until_repeat(PackedBoard& board, std::int64_t most_generations,
                                 const Options& options = {});
RepeatSearch evolve_until_repeat(BoardView board, std::int64_t most_generations,
                                 const Options& options = {});

/// The same search for bits that stand for something else, such as a batch: `advance` takes any
/// copy of them so many generations on. None set is dying out, unless there is B0 or a live edge.
RepeatSearch evolve_until_repeat(PackedBoard& state, std::int64_t most_generations,
                                 const Options& options,
                                 const std::function<void(PackedBoard&, std::int64_t)>& advance);

}  // namespace simdlife
