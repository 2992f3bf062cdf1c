// One generation on bytes.
#include <algorithm>
#include <memory>

#include "../cli/baseline.hpp"
#include "suite.hpp"
#include "yardsticks.hpp"

namespace simdlife::bench {
namespace {

void add_step(const std::string& workload, Size size, const Options& options,
              const std::string& limit) {
  add({workload, size.name(), to_string(options.backend), size.cells(),
       options.backend == Backend::scalar ? 3e9 : 10e9, limit},
      [=](benchmark::State& state, bool& checked) {
        const auto advance = [&](BoardView board) { step(board, options); };
        if (!check(state, checked, size, 1, options, advance)) return;
        // No kernel has a branch that depends on a cell.
        time_calls(state, [&, board = shared_board(size)] { advance(board); });
      });
}

void add_reference(const std::string& workload, Size size, const std::string& limit) {
  add({workload, size.name(), "reference", size.cells(), 0.08e9, limit},
      [=](benchmark::State& state, bool& checked) {
        const auto advance = [](BoardView board) { reference::step(board); };
        if (!check(state, checked, size, 1, {}, advance)) return;
        time_calls(state, [&, board = fresh_soup(size)] { advance(board); });
      });
}

// Its work follows the population, so each generation starts from the soup again.
void add_frontier(Size size) {
  add({"step", size.name(), "frontier", size.cells(), 0.01e9},
      [=](benchmark::State& state, bool& checked) {
        const auto advance = [](BoardView board) { reference::frontier_step(board); };
        if (!check(state, checked, size, 1, {}, advance)) return;
        const BoardView start = fresh_soup(size);
        Board board(size.rows, size.cols);
        time_calls(state, [&] {
          std::copy_n(start.data(), size.rows * size.cols, board.data());
          advance(board);
        });
      });
}

void add_baseline(const std::string& workload, Size size, const std::string& limit) {
  const auto pair = std::make_shared<std::unique_ptr<cli::Baseline>>();  // Made by the check.
  add({workload, size.name(), "baseline", size.cells(), 5e9, limit},
      [=](benchmark::State& state, bool& checked) {
        const auto advance = [&](BoardView board) {
          *pair = std::make_unique<cli::Baseline>(board);
          (*pair)->step();
          (*pair)->copy_to(board);
        };
        if (!check(state, checked, size, 1, {}, advance)) return;
        time_calls(state, [&buffers = **pair] { buffers.step(); });
      });
}

// As many bytes as there are cells, with no gaps.
void add_memory_limit(const std::string& workload, Size size) {
  add({workload, size.name(), "limit", size.cells(), 10e9}, [=](benchmark::State& state, bool&) {
    time_calls(state, [&, board = shared_board(size)] {
      flip_bytes(board.data(), size.rows * size.cols);
    });
  });
}

std::string memory_limit_name(const std::string& workload, Size size) {
  return workload + "/" + size.name() + "/limit";
}

void add_contenders(const std::string& workload, Size size) {
  const std::string limit = memory_limit_name(workload, size);
  if (size.cells() < 1e8 || long_run()) add_reference(workload, size, limit);
  for (const Backend backend : supported_backends()) {
    add_step(workload, size, {.backend = backend}, limit);
  }
  add_baseline(workload, size, limit);
  add_memory_limit(workload, size);
}

}  // namespace

void add_step_benchmarks() {
  const Rule high_life = Rule::parse("HighLife");
  for (const std::size_t side : {25U, 64U, 500U, 512U, 2048U, 4096U, 16384U}) {
    const Size size{side, side};
    if (side <= (long_run() ? 4096 : 512)) add_frontier(size);
    add_contenders("step", size);
    if (side != 500 && !long_run()) continue;
    const std::string limit = memory_limit_name("step", size);
    for (const Backend backend : supported_backends().subspan(1)) {
      add_step("step-wrap", size, {.edge = Edge::wrap, .backend = backend}, limit);
      add_step("step-highlife", size, {.rule = high_life, .backend = backend}, limit);
    }
  }
  for (const Size size : awkward_shapes) add_contenders("step-shapes", size);
}

}  // namespace simdlife::bench
