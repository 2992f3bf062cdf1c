// Finds a profile by timing one choice after another.
#include <algorithm>
#include <cmath>
#include <type_traits>

#include <simdlife/tuning.hpp>

#include "system/machine.hpp"
#include "tuning/prices.hpp"

namespace simdlife {
namespace detail {
namespace {

class Tuner {
 public:
  Tuner(Racetrack& track, const Knobs& defaults) : track_(track), best_(defaults) {}

  Knobs run() {
    // Each setting is raced under the method that it bears on.
    const Workload step = square(500, 1);
    const Workload one_panel = square(4096, 64, Method::panels);
    const Workload many_panels = square(6000, 256, Method::panels);

    // The widest but one may be faster, and the narrower ones are not. Both halves take as long.
    const auto backends = supported_backends();
    if (backends.size() > 2) {
      choose(&Knobs::backend, {backends.back(), backends.rbegin()[1]},
             {step, step, step, step, square(512, 16)}, 0.04);
    }
    choose(&Knobs::band_rows, {4}, {square(1000, 1), square(2000, 1), square(4096, 1)}, 0.03);
    if (track_.open()) best_ = fit_prices(time_methods(track_, best_, 0.25), best_);
    choose(&Knobs::wave_depth, {1, 2, 8, 16}, {one_panel}, 0.06);
    if (best_.wave_depth > 1) {
      choose(&Knobs::strip_kib, {4, 8, 16, 32, 64}, {one_panel}, 0.06);
      choose(&Knobs::wave_from_kib, {64, 256},
             {square(1024, 64, Method::panels), square(2048, 64, Method::panels)}, 0.03);
    }
    choose(&Knobs::tile_kib, {256, 512, 1024, 2048}, {many_panels}, 0.15);
    choose(&Knobs::time_depth, {64, 256}, {many_panels}, 0.12);
    if (usable_cores() > 1) find_thread_cells();
    return best_;
  }

 private:
  // The best of many is partly the luckiest, so it must win a second race of its own.
  template <class Value>
  void choose(Value Knobs::*knob, const std::vector<std::type_identity_t<Value>>& values,
              const std::vector<Workload>& workloads, double share) {
    if (!track_.open()) return;
    std::vector<Knobs> choices{best_};
    std::vector contenders{runner_.contender(workloads, best_)};
    for (const Value value : values) {
      if (value == best_.*knob) continue;
      choices.emplace_back(best_).*knob = value;
      contenders.push_back(runner_.contender(workloads, choices.back()));
    }
    const RaceResult bout = track_.race(contenders, share);
    std::size_t leader = 0;
    for (std::size_t i = 1; i < choices.size(); ++i) {
      if (bout.speed_up(i) > std::max(1.03, bout.speed_up(leader))) leader = i;
    }
    if (leader != 0 && track_.race({contenders[0], contenders[leader]}, share / 2).wins(1)) {
      best_ = choices[leader];
    }
  }

  // Halves the threshold while two threads still win there, or doubles it while they lose.
  void find_thread_cells() {
    Knobs eager = best_;
    eager.thread_cells = 1;
    const auto race_at = [&](std::size_t cells) {
      const auto side = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(cells)));
      const auto on = [&](int threads) {
        return runner_.contender({{.load = {side, side}, .threads = threads}}, eager);
      };
      return track_.race({on(1), on(2)}, 0.015);
    };
    std::size_t& cells = best_.thread_cells;
    const std::size_t start = cells;
    while (track_.open() && cells > 1 << 16 && race_at(cells / 2).wins(1)) cells /= 2;
    while (track_.open() && cells >= start && cells < 1 << 25) {
      const auto result = race_at(cells);
      if (!result.differs(1) || result.wins(1)) break;
      cells *= 2;
    }
  }

  Racetrack& track_;
  Runner runner_;
  Knobs best_;
};

}  // namespace
}  // namespace detail

Tuning Tuning::measure(double seconds, const std::function<bool(double)>& on_progress) {
  detail::Racetrack track(seconds, on_progress);
  const Tuning tuning(detail::Tuner(track, *Tuning().profile_).run());
  track.finish();
  return tuning;
}

}  // namespace simdlife
