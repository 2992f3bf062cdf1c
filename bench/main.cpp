#include <memory>

#include "suite.hpp"

namespace simdlife::bench {

benchmark::internal::Benchmark* add(const std::string& workload, const std::string& board,
                                    const std::string& contender, double cells_an_iteration,
                                    const std::function<void(benchmark::State&, bool&)>& body) {
  const std::string name = workload + "/" + board + "/" + contender;
  const auto run = [=, checked = std::make_shared<bool>(false)](benchmark::State& state) {
    body(state, *checked);
    state.counters["cells"] = {cells_an_iteration, benchmark::Counter::kIsIterationInvariantRate};
  };
  return benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime();
}

}  // namespace simdlife::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  simdlife::bench::add_step_benchmarks();
  simdlife::bench::add_evolve_benchmarks();
  benchmark::AddCustomContext("cpu", simdlife::cpu_name());
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  return simdlife::bench::any_check_failed() ? 1 : 0;
}
