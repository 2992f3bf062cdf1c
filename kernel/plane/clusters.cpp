#include "plane/clusters.hpp"

#include <numeric>

void simdlife::Plane::for_each_cluster(
    const std::function<void(std::span<const Run>)>& visit) const {
  std::vector<Run> runs;
  for_each_run([&](Run run) { runs.push_back(run); });
  detail::Partition groups(runs.size());
  detail::group_runs(runs, groups);
  std::vector<std::size_t> order(runs.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::ranges::stable_sort(order, {}, [&](std::size_t at) { return groups.of(at); });
  std::vector<Run> cluster;
  for (auto next = order.begin(); next != order.end(); cluster.clear()) {
    for (const std::size_t head = *next; next != order.end() && groups.of(*next) == head; ++next) {
      cluster.push_back(runs[*next]);
    }
    visit(cluster);
  }
}
