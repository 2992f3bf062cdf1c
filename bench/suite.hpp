// What the benchmarks share. Each is named workload/board/contender and counts cells a second.
//
// The report knows only these conventions. The contenders `reference`, `baseline` and `limit` are
// what the others on their board are held against. A workload `a-b` is a variant of `a`, and is
// held against that too. A workload with no `-` and three or more square boards is charted.
#pragma once

#include <array>
#include <functional>
#include <string>

#include <benchmark/benchmark.h>
#include <simdlife/simdlife.hpp>

namespace simdlife::bench {

struct Size {
  std::size_t cols;
  std::size_t rows;
  std::size_t stride = cols;

  [[nodiscard]] std::string name() const {
    return std::to_string(cols) + "x" + std::to_string(rows) +
           (stride == cols ? "" : "-stride" + std::to_string(stride));
  }
  [[nodiscard]] double cells() const {
    return static_cast<double>(rows) * static_cast<double>(cols);
  }
};

/// An odd width, a power-of-two stride, very wide, very tall and tiny.
inline constexpr std::array<Size, 5> awkward_shapes{
    {{1001, 1001}, {1000, 1000, 4096}, {100'000, 16}, {20, 100'000}, {8, 8}}};

struct Case {
  std::string workload;
  std::string board;
  std::string contender;
  double cells;         ///< Updated by one iteration.
  double rough_speed;   ///< A guess in cells a second. It only sets the number of repetitions.
  std::string limit{};  ///< The name of the benchmark that bounds this one's speed, if any.
};

/// Registers a benchmark. `body` runs once a repetition, and gets its own flag for `check`.
void add(const Case& benchmark, const std::function<void(benchmark::State&, bool&)>& body);

/// Are the slowest cases wanted too?
bool long_run();

/// Times `work`, with the caches warm unless one call fills the repetition.
template <class Work>
void time_calls(benchmark::State& state, Work work) {
  if (state.max_iterations > 1) work();
  for ([[maybe_unused]] auto iteration : state) work();
}

/// The one board of this size, which all benchmarks share. It holds what the last of them left.
BoardView shared_board(Size size);

/// The same board, refilled: half alive, and the same each time.
BoardView fresh_soup(Size size);

using Advance = std::function<void(BoardView)>;

/// Does `advance` take the soup on by `generations`? If not, the benchmark fails, and with it the
/// program. Each benchmark is checked once, however often it is repeated.
bool check(benchmark::State& state, bool& checked, Size size, std::int64_t generations,
           const Options& options, const Advance& advance);
void fail(benchmark::State& state);
bool any_check_failed();

void add_step_benchmarks();
void add_evolve_benchmarks();
void add_lifespans_benchmarks();
void add_plane_benchmarks();
void add_populations_benchmarks();

}  // namespace simdlife::bench
