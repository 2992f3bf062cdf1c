// Takes Google Benchmark's flags, and --long. `./dev bench` runs it and makes the report.
#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

#include "suite.hpp"

namespace simdlife::bench {
namespace {

bool is_long = false;

// A machine's speed drifts over seconds, so many short repetitions, spread over the whole run, say
// more than a few long ones.
constexpr double repetition_seconds = 0.003;

int repetitions(const Case& benchmark) {
  constexpr double budget_seconds = 1;
  const double count = budget_seconds * benchmark.rough_speed / benchmark.cells;
  return static_cast<int>(std::clamp(count, 3.0, 51.0)) * (is_long ? 3 : 1);
}

}  // namespace

bool long_run() { return is_long; }

void add(const Case& benchmark, const std::function<void(benchmark::State&, bool&)>& body) {
  const std::string name = benchmark.workload + "/" + benchmark.board + "/" + benchmark.contender;
  const auto run = [=, checked = std::make_shared<bool>(false)](benchmark::State& state) {
    body(state, *checked);
    state.counters["cells"] = {benchmark.cells, benchmark::Counter::kIsIterationInvariantRate};
    state.SetLabel(benchmark.limit);
  };
  benchmark::RegisterBenchmark(name.c_str(), run)
      ->UseRealTime()
      ->MinTime(repetition_seconds)
      ->Repetitions(repetitions(benchmark));
}

}  // namespace simdlife::bench

int main(int argc, char** argv) {
  using namespace simdlife;
  const std::span arguments(argv, static_cast<std::size_t>(argc));
  const auto last = std::remove(arguments.begin(), arguments.end(), std::string_view("--long"));
  bench::is_long = last != arguments.end();
  argc = static_cast<int>(last - arguments.begin());
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;

  bench::add_step_benchmarks();
  bench::add_evolve_benchmarks();
  bench::add_lifespans_benchmarks();
  bench::add_plane_benchmarks();
  bench::add_populations_benchmarks();
  benchmark::AddCustomContext("cpu", cpu_name());
  benchmark::AddCustomContext("compiler", COMPILER);
  benchmark::AddCustomContext("tuning", Tuning::active() == Tuning() ? "default" : "custom");
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return bench::any_check_failed() ? 1 : 0;
}
