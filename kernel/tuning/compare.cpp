// A profile against the defaults.
#include <algorithm>

#include <simdlife/tuning.hpp>

#include "tuning/race.hpp"
#include "tuning/workload.hpp"

namespace simdlife {
namespace detail {
namespace {

// The three calls that gain most by the profile's prices, if those give them another method.
std::vector<Workload> chosen_otherwise(const Tuning& usual, const Tuning& tuned) {
  std::vector<std::pair<double, Workload>> gains;
  for (const Workload& work : assorted_workloads()) {
    const Setup setup(work.options(tuned));
    const auto cost = [&](Method method) {
      return cost_of(method, setup, work.load, work.generations).total(work.generations);
    };
    const Method old = work.method_under(usual);
    const Method now = work.method_under(tuned);
    if (old != now && can_run(old, setup, work.load))
      gains.emplace_back(cost(now) / cost(old), work);
  }
  std::ranges::sort(gains, {}, &std::pair<double, Workload>::first);
  std::vector<Workload> most;
  for (std::size_t i = 0; i < gains.size() && i < 3; ++i) most.push_back(gains[i].second);
  return most;
}

}  // namespace
}  // namespace detail

std::vector<Tuning::Comparison> Tuning::compare_with_defaults(
    double seconds, const std::function<bool(double)>& on_progress) const {
  using detail::square;
  detail::Racetrack track(seconds, on_progress);
  const Tuning usual;
  std::vector<std::pair<detail::Workload, double>> shares{
      {square(500, 1), 0.05},
      {square(4096, 1), 0.08},
      {{.load = {2048, 2048}, .threads = 0}, 0.05},
      {square(512, 3), 0.04},
      {square(512, 200), 0.04},
      {square(4096, 64), 0.2},
      {square(6000, 256), 0.4}};
  for (const auto& work : detail::chosen_otherwise(usual, *this)) shares.emplace_back(work, 0.03);

  detail::Runner runner;
  std::vector<Comparison> comparisons;
  for (const auto& [work, share] : shares) {
    if (!comparisons.empty() && !track.open()) break;
    const auto result = track.race(
        {runner.contender({work}, *usual.profile_), runner.contender({work}, *profile_)}, share);
    const double speed = work.cells() / result.seconds(0);
    comparisons.push_back({work.name(), speed, speed * result.speed_up(1),
                           work.way_under(usual) != work.way_under(*this) && result.differs(1)});
  }
  track.finish();
  return comparisons;
}

}  // namespace simdlife
