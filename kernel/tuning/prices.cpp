#include "tuning/prices.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

#include <simdlife/tuning.hpp>

namespace simdlife::detail {

std::vector<Timing> time_methods(Racetrack& track, const Knobs& knobs, double share) {
  constexpr double hopeless = 4;  // As a multiple of the least cost.
  const Tuning tuning(knobs);
  Runner runner;
  std::vector<Timing> timings;
  std::vector<std::function<void()>> contenders;
  for (Workload work : assorted_workloads()) {
    const Setup setup(work.options(tuning));
    const auto cost = [&](Method method) {
      return cost_of(method, setup, work.load, work.generations).total(work.generations);
    };
    const double least = cost(work.method_under(tuning));
    for (const Method method : all_methods) {
      if (!can_run(method, setup, work.load) || cost(method) > hopeless * least) continue;
      work.method = method;
      timings.push_back({work, 0});
      contenders.push_back(runner.contender({work}, knobs));
    }
  }
  const RaceResult result = track.race(contenders, share);
  if (result.rounds() == 0) return {};
  for (std::size_t i = 0; i < timings.size(); ++i) timings[i].nanoseconds = 1e9 * result.least(i);
  return timings;
}

// Least squares of the logarithms of the errors, one price at a time and in ever smaller steps.
Knobs fit_prices(std::span<const Timing> timings, Knobs knobs) {
  constexpr double pull_to_the_start = 0.02;  // As a share of one timing's weight.
  constexpr int most_rounds = 8;
  const Knobs start = knobs;
  const Tuning tuning(start);
  std::deque<Setup> setups;  // They follow `knobs` as it changes.
  for (const Timing& timing : timings)
    setups.emplace_back(Setup(timing.work.options(tuning)), knobs);

  const auto error = [&] {
    const auto apart = [](auto a, auto b) {
      return std::pow(std::log(static_cast<double>(a) / static_cast<double>(b)), 2);
    };
    double sum = 0;
    for (std::size_t i = 0; i < timings.size(); ++i) {
      const Workload& work = timings[i].work;
      const Cost cost = cost_of(work.method, setups[i], work.load, work.generations);
      sum += apart(cost.total(work.generations), timings[i].nanoseconds);
    }
    for (std::size_t i = 0; i < prices.size(); ++i) {
      sum += pull_to_the_start * apart(knobs.picoseconds[i], start.picoseconds[i]);
    }
    return sum;
  };

  double least = error();
  const auto try_scaling = [&](std::size_t& price, double factor) {
    const std::size_t old = price;
    price = std::clamp<std::size_t>(
        static_cast<std::size_t>(std::llround(static_cast<double>(old) * factor)), 1,
        highest_price);
    const double now = error();
    if (now >= least) price = old;
    least = std::min(least, now);
    return price != old;
  };
  for (const double step : {1.5, 1.2, 1.08, 1.03}) {
    bool moved = true;
    for (int round = 0; moved && round < most_rounds; ++round) {
      moved = false;
      for (std::size_t& price : knobs.picoseconds) {
        if (try_scaling(price, step) || try_scaling(price, 1 / step)) moved = true;
      }
    }
  }
  return knobs;
}

}  // namespace simdlife::detail
