// One generation on bytes.
#include <algorithm>

#include "suite.hpp"
#include "yardsticks.hpp"

namespace simdlife::bench {
namespace {

using StepFunction = void (*)(BoardView, const Options&);

void add_step(const std::string& workload, Size size, const std::string& contender,
              StepFunction function, const Options& options) {
  add(workload, size.name(), contender, size.cells(), [=](benchmark::State& state, bool& checked) {
    if (!check(state, checked, size, 1, options, [&](BoardView b) { function(b, options); }))
      return;
    Board board = soup(size);
    const BoardView view = board;
    for ([[maybe_unused]] auto iteration : state) function(view, options);
  });
}

// Its work follows the population, so each generation starts from the soup again.
void add_frontier(Size size) {
  add("step", size.name(), "frontier", size.cells(), [=](benchmark::State& state, bool& checked) {
    if (!check(state, checked, size, 1, {}, [](BoardView b) { reference::frontier_step(b); }))
      return;
    const Board start = soup(size);
    Board board = start;
    for ([[maybe_unused]] auto iteration : state) {
      std::copy_n(start.data(), size.rows * size.cols, board.data());
      reference::frontier_step(board);
    }
  });
}

// Two buffers with a dead border. Each row of cells starts on a cache line.
class PaddedPair {
 public:
  explicit PaddedPair(ConstBoardView cells)
      : rows_(cells.rows()),
        cols_(cells.cols()),
        from_(rows_ + 4, (cols_ / 64 + 1) * 64),
        to_(from_) {
    for (std::size_t r = 0; r < rows_; ++r) std::ranges::copy(cells.row(r), &from_(r + 2, 0));
  }

  void step() {
    baseline_step(&from_(2, 0), &to_(2, 0), rows_, cols_, from_.stride());
    std::swap(from_, to_);
  }

  void copy_to(BoardView cells) const {
    for (std::size_t r = 0; r < rows_; ++r) std::copy_n(&from_(r + 2, 0), cols_, &cells(r, 0));
  }

 private:
  std::size_t rows_;
  std::size_t cols_;
  Board from_;
  Board to_;
};

void add_baseline(Size size) {
  add("step", size.name(), "baseline", size.cells(), [=](benchmark::State& state, bool& checked) {
    const auto advance = [](BoardView board) {
      PaddedPair pair(board);
      pair.step();
      pair.copy_to(board);
    };
    if (!check(state, checked, size, 1, {}, advance)) return;
    PaddedPair pair(soup(size));
    for ([[maybe_unused]] auto iteration : state) pair.step();
  });
}

void add_memory_limit(Size size) {
  add("step", size.name(), "limit", size.cells(), [=](benchmark::State& state, bool&) {
    Board board = soup(size);
    for ([[maybe_unused]] auto iteration : state) flip_bytes(board.data(), size.rows * size.cols);
  });
}

}  // namespace

void add_step_benchmarks() {
  const Rule high_life = Rule::parse("HighLife");
  for (const std::size_t side : {25U, 64U, 500U, 512U, 2048U, 4096U, 16384U}) {
    const Size size{side, side};
    add_frontier(size);
    add_baseline(size);
    add_memory_limit(size);
    for (const Backend backend : supported_backends()) {
      const std::string name = to_string(backend);
      add_step("step", size, name, step, {.backend = backend});
      if (backend == Backend::scalar) continue;
      add_step("step-wrap", size, name, step, {.edge = Edge::wrap, .backend = backend});
      add_step("step-highlife", size, name, step, {.rule = high_life, .backend = backend});
    }
  }
}

}  // namespace simdlife::bench
