#include "universe/alternating.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <vector>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "universe/stages.hpp"

namespace simdlife::io::detail::alternating {
namespace {

// The rows that both have.
void copy_rows(const PackedBoard& from, PackedBoard& to) {
  std::vector<std::uint8_t> bits = row_buffer(from);
  for (std::size_t row = 0; row < std::min(from.rows(), to.rows()); ++row) {
    from.get_row(row, bits);
    to.set_row(row, bits);
  }
}

}  // namespace

// The search's state has one more row, whose first cell is set in odd generations. Once no
// cell differs from the background none ever will, but by a live edge, and then the state is empty.
RepeatSearch evolve_until_repeat(PackedBoard& board, std::int64_t start, std::int64_t most,
                                 const Options& options) {
  if (board.empty()) return {0, Repeat{.died_out = true}};
  const std::size_t last = board.rows();
  const auto goes_on = [&](const PackedBoard& cells) {
    return options.edge.has(Edge::alive) || population(cells) != 0;
  };
  PackedBoard state(last + 1, board.cols());
  copy_rows(board, state);
  state.set(last, 0, start % 2 != 0 && goes_on(board));
  Options searching = options;
  searching.rule = Rule();  // Without B0, so an empty state has died out.
  Options quiet = options;
  quiet.on_progress = nullptr;
  PackedBoard cells = board;
  RepeatSearch found = simdlife::evolve_until_repeat(
      state, most, searching, [&](PackedBoard& copy, std::int64_t generations) {
        const bool odd = copy.get(last, 0);
        copy_rows(copy, cells);
        evolve(cells, odd ? 1 : 0, generations, quiet);
        copy_rows(cells, copy);
        copy.set(last, 0, odd != (generations % 2 != 0) && goes_on(cells));
      });
  copy_rows(state, board);
  return found;
}

std::int64_t evolve(PackedBoard& board, std::int64_t start, std::int64_t generations,
                    const Options& options) {
  if (!options.edge.has(Edge::dead)) {  // With no background beyond it, it can run literally.
    if (start % 2 != 0) invert(board);
    std::int64_t done = 0;
    const auto restore = [&] {
      if ((start + done) % 2 != 0) invert(board);
    };
    try {
      done = simdlife::evolve(board, generations, options);
    } catch (...) {
      restore();
      throw;
    }
    restore();
    return done;
  }
  std::array turns{relative_options(options, start), relative_options(options, start % 2 + 1)};
  turns[0].on_progress = turns[1].on_progress = nullptr;
  std::size_t turn = 0;
  return step_by_step(generations, options, [&] { simdlife::evolve(board, 1, turns[turn++ % 2]); });
}

std::optional<std::int64_t> evolve_until_settled(PackedBoard& board, std::int64_t start,
                                                 std::int64_t most, const Options& options) {
  constexpr std::int64_t farthest = std::numeric_limits<std::int64_t>::max() / 2;
  const std::int64_t longest = std::clamp<std::int64_t>(most, 1024, farthest);  // as in the kernel
  Stages stages(options.on_progress);
  Options part = options;
  part.on_progress = stages.up_to(0.75);
  PackedBoard cells = board;
  const auto [generations, repeat] =
      evolve_until_repeat(cells, start, std::min(most, farthest) + longest, part);
  if (stages.stopped()) return std::nullopt;
  std::optional<std::int64_t> lifespan;
  const std::int64_t first = generations - (repeat && !repeat->died_out ? repeat->period : 0);
  if (repeat && repeat->period <= longest && first <= most) {
    lifespan = first;
  } else {
    part.on_progress = stages.up_to(1);
    evolve(cells = board, start, most, part);
  }
  if (!stages.stopped()) board = std::move(cells);
  return lifespan;
}

}  // namespace simdlife::io::detail::alternating
