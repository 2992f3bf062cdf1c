// No speed is reported for a wrong result.
#include <algorithm>

#include "suite.hpp"

namespace simdlife::bench {
namespace {

bool failed = false;

// The reference takes a second for 10^8 cells, so longer runs are held to `step`, which its own
// benchmarks hold to the reference.
void advance_slowly(Board& board, std::int64_t generations, const Options& options) {
  const double work = Size{board.cols(), board.rows()}.cells() * static_cast<double>(generations);
  const Options plain{.rule = options.rule, .edge = options.edge};
  const auto one_step = work <= 2e7 ? reference::step : step;
  for (std::int64_t g = 0; g < generations; ++g) one_step(board, plain);
}

// Along one side of a board: `count` cells to compare, and all that can reach them in time.
struct Reach {
  Reach(std::size_t side, std::size_t half_sides, std::size_t margin, bool wrap) {
    constexpr std::size_t window = 512;
    if (side <= window + 2 * margin) {
      count = length = side;
      return;
    }
    const std::size_t begin = (side - window) * half_sides / 2;
    count = window;
    lead = wrap ? margin : std::min(margin, begin);
    first = (begin + side - lead) % side;
    length = lead + window + (wrap ? margin : std::min(margin, side - begin - window));
  }

  std::size_t first = 0;  // On the board, where the reach begins.
  std::size_t lead = 0;   // In the reach, where the cells to compare begin.
  std::size_t count;
  std::size_t length;
};

// A small board is compared whole; a large one at two corners and in the middle.
bool follows(const Board& start, const Board& result, std::int64_t generations,
             const Options& options) {
  const auto margin = static_cast<std::size_t>(generations);
  for (std::size_t place = 0; place < 3; ++place) {
    const Reach down(start.rows(), place, margin, options.edge == Edge::wrap);
    const Reach across(start.cols(), place, margin, options.edge == Edge::wrap);
    const auto at = [&](const Board& board, std::size_t r, std::size_t c) {
      return board((down.first + r) % board.rows(), (across.first + c) % board.cols());
    };
    Board part(down.length, across.length);
    for (std::size_t r = 0; r < part.rows(); ++r) {
      for (std::size_t c = 0; c < part.cols(); ++c) part(r, c) = at(start, r, c);
    }
    advance_slowly(part, generations, options);
    for (std::size_t r = down.lead; r < down.lead + down.count; ++r) {
      for (std::size_t c = across.lead; c < across.lead + across.count; ++c) {
        if (part(r, c) != at(result, r, c)) return false;
      }
    }
    if (down.count == start.rows() && across.count == start.cols()) break;
  }
  return true;
}

}  // namespace

Board soup(Size size) {
  Board board(size.rows, size.cols);
  fill_random(board, 0.5, 1);
  return board;
}

bool check(benchmark::State& state, bool& checked, Size size, std::int64_t generations,
           const Options& options, const Advance& advance) {
  if (checked) return true;
  const Board start = soup(size);
  Board result = start;
  advance(result);
  checked = follows(start, result, generations, options);
  if (!checked) state.SkipWithError("the result differs from the reference");
  failed |= !checked;
  return checked;
}

bool any_check_failed() { return failed; }

}  // namespace simdlife::bench
