// When one board settles: a search for its repeat, and a second run to the start of that cycle.
#include "analysis/board_settling.hpp"

#include <algorithm>
#include <limits>

#include <simdlife/ash.hpp>
#include <simdlife/evolve.hpp>
#include <simdlife/repeat.hpp>

#include "analysis/repeat_states.hpp"
#include "setup/setup.hpp"

namespace simdlife {
namespace detail {
namespace {

// The board is written only at the end. `copy()` gives its cells, and `keep(cells)` replaces them.
template <class Copy, class Keep>
std::optional<std::int64_t> settle_board(std::int64_t most, const Options& options,
                                         const Copy& copy, const Keep& keep) {
  check_generations(most);
  bool stopped = false;
  const auto for_part = [&](double from, double to) {
    Options part = options;
    if (!options.on_progress) return part;
    part.on_progress = [&, from, to](double done) {
      stopped = stopped || !options.on_progress(from + done * (to - from));
      return !stopped;
    };
    return part;
  };
  constexpr double searching = 0.75;
  const auto lifespan = start_of_cycle(copy(), most, for_part(0, searching));
  if (stopped) return std::nullopt;
  const std::int64_t generations = lifespan.value_or(most);
  if (generations == 0) return lifespan;
  auto cells = copy();
  evolve(cells, generations, for_part(searching, 1));
  if (stopped) return std::nullopt;
  keep(cells);
  return lifespan;
}

}  // namespace

template <class Cells>
std::optional<std::int64_t> start_of_cycle(Cells cells, std::int64_t most, const Options& options) {
  constexpr std::int64_t farthest = std::numeric_limits<std::int64_t>::max() / 2;
  const std::int64_t longest = std::min(longest_period(most), farthest);
  const auto [generations, repeat] =
      evolve_until_repeat(cells, std::min(most, farthest) + longest, options);
  if (!repeat || repeat->period > longest) return std::nullopt;
  const std::int64_t start = repeat->died_out ? generations : generations - repeat->period;
  if (start > most) return std::nullopt;
  return start;
}

template std::optional<std::int64_t> start_of_cycle(PackedBoard, std::int64_t, const Options&);

std::optional<std::int64_t> settle_within_bounds(Plane& plane, std::int64_t most,
                                                 const Options& options) {
  return settle_board(
      most, options, [&] { return plane; }, [&](Plane& cells) { plane = std::move(cells); });
}

}  // namespace detail

std::optional<std::int64_t> evolve_until_settled(PackedBoard& board, std::int64_t most,
                                                 const Options& options) {
  return detail::settle_board(
      most, options, [&] { return board; },
      [&](const PackedBoard& cells) { detail::overwrite(board, cells); });
}

std::optional<std::int64_t> evolve_until_settled(BoardView board, std::int64_t most,
                                                 const Options& options) {
  const Backend backend = chosen_backend(options);
  return detail::settle_board(
      most, options, [&] { return PackedBoard(board, backend); },
      [&](const PackedBoard& cells) { cells.copy_to(board, 0, backend); });
}

}  // namespace simdlife
