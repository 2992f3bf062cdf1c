// What the benchmarks share. Each is named workload/board/contender and counts cells a second.
#pragma once

#include <functional>
#include <string>

#include <benchmark/benchmark.h>
#include <simdlife/simdlife.hpp>

namespace simdlife::bench {

struct Size {
  std::size_t cols;
  std::size_t rows;

  [[nodiscard]] std::string name() const {
    return std::to_string(cols).append("x").append(std::to_string(rows));
  }
  [[nodiscard]] double cells() const {
    return static_cast<double>(rows) * static_cast<double>(cols);
  }
};

using Advance = std::function<void(BoardView)>;

/// Half alive, and the same each time.
Board soup(Size size);

/// Does `advance` take the soup on by `generations`? If not, the benchmark fails, and with it the
/// program. Each benchmark is checked once, however often it is repeated.
bool check(benchmark::State& state, bool& checked, Size size, std::int64_t generations,
           const Options& options, const Advance& advance);
bool any_check_failed();

/// Registers a benchmark that times `body`'s loop; `body` gets its own flag for `check`.
benchmark::internal::Benchmark* add(const std::string& workload, const std::string& board,
                                    const std::string& contender, double cells_an_iteration,
                                    const std::function<void(benchmark::State&, bool&)>& body);

void add_step_benchmarks();
void add_evolve_benchmarks();

}  // namespace simdlife::bench
