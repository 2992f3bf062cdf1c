// No speed is reported for a wrong result.
#include <algorithm>
#include <map>
#include <vector>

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

// What a part of a board must become.
class Window {
 public:
  Window(ConstBoardView start, std::size_t place, std::int64_t generations, const Options& options)
      : down_(start.rows(), place, static_cast<std::size_t>(generations),
              options.edge == Edge::wrap),
        across_(start.cols(), place, static_cast<std::size_t>(generations),
                options.edge == Edge::wrap),
        cells_(down_.length, across_.length) {
    for (std::size_t r = 0; r < cells_.rows(); ++r) {
      for (std::size_t c = 0; c < cells_.cols(); ++c) cells_(r, c) = at(start, r, c);
    }
    advance_slowly(cells_, generations, options);
  }

  [[nodiscard]] bool covers(ConstBoardView board) const {
    return down_.count == board.rows() && across_.count == board.cols();
  }

  [[nodiscard]] bool matches(ConstBoardView result) const {
    for (std::size_t r = down_.lead; r < down_.lead + down_.count; ++r) {
      for (std::size_t c = across_.lead; c < across_.lead + across_.count; ++c) {
        if (cells_(r, c) != at(result, r, c)) return false;
      }
    }
    return true;
  }

 private:
  [[nodiscard]] std::uint8_t at(ConstBoardView board, std::size_t r, std::size_t c) const {
    return board((down_.first + r) % board.rows(), (across_.first + c) % board.cols());
  }

  Reach down_;
  Reach across_;
  Board cells_;
};

}  // namespace

BoardView shared_board(Size size) {
  static std::map<std::string, Board> boards;
  Board& bytes = boards.try_emplace(size.name(), 1, size.rows * size.stride).first->second;
  return {bytes.row(0), size.rows, size.cols, size.stride};
}

BoardView fresh_soup(Size size) {
  const BoardView board = shared_board(size);
  fill_random(board, 0.5, 1);
  return board;
}

// A small board is compared whole; a large one at two corners and in the middle.
bool check(benchmark::State& state, bool& checked, Size size, std::int64_t generations,
           const Options& options, const Advance& advance) {
  if (checked) return true;
  const BoardView board = fresh_soup(size);
  std::vector<Window> windows;
  for (std::size_t place = 0; place < 3; ++place) {
    if (windows.emplace_back(board, place, generations, options).covers(board)) break;
  }
  advance(board);
  checked = std::ranges::all_of(windows, [&](const Window& part) { return part.matches(board); });
  if (!checked) fail(state);
  return checked;
}

void fail(benchmark::State& state) {
  state.SkipWithError("the result differs from the reference");
  failed = true;
}

bool any_check_failed() { return failed; }

}  // namespace simdlife::bench
