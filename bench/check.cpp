// No speed is reported for a wrong result.
#include <map>

#include "expected.hpp"
#include "suite.hpp"

namespace simdlife::bench {
namespace {

bool failed = false;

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

bool check(benchmark::State& state, bool& checked, Size size, std::int64_t generations,
           const Options& options, const Advance& advance) {
  if (checked) return true;
  const BoardView board = fresh_soup(size);
  const Expected expected(size.rows, size.cols, board, generations, options, 512);
  advance(board);
  checked = expected.matches(board);
  if (!checked) fail(state);
  return checked;
}

void fail(benchmark::State& state) {
  state.SkipWithError("the result differs from the reference");
  failed = true;
}

bool any_check_failed() { return failed; }

}  // namespace simdlife::bench
