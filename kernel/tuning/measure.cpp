// Finds a profile by timing one choice after another.
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <type_traits>

#include <simdlife/evolve.hpp>
#include <simdlife/step.hpp>
#include <simdlife/tuning.hpp>

#include "core/machine.hpp"
#include "evolve/board_engine.hpp"
#include "tuning/race.hpp"

namespace simdlife {
namespace {

using detail::Knobs;
using detail::Racetrack;

/// A square board and its generations; one generation is a `step`. No kernel that is tuned depends
/// on the cells for its speed, so they stay dead.
struct Workload {
  std::size_t side;
  std::int64_t generations;
  int threads = 1;
  std::optional<detail::Method> method = std::nullopt;  ///< Otherwise `evolve` chooses.

  [[nodiscard]] double cells() const {
    return static_cast<double>(side * side) * static_cast<double>(generations);
  }

  [[nodiscard]] std::string name() const {
    const std::string size = std::to_string(side) + "x" + std::to_string(side);
    return (generations == 1
                ? "step " + size
                : "evolve " + size + ", " + std::to_string(generations) + " generations") +
           (threads == 1 ? "" : ", all cores");
  }
};

constexpr Workload small_step{500, 1};
constexpr Workload large_step{4096, 1};
constexpr Workload short_run{512, 3};
constexpr Workload small_run{512, 200};
constexpr Workload one_large_tile{4096, 64};
constexpr Workload many_tiles{6000, 256};

// For the settings of tiles, which would be raced in vain if another method were chosen.
constexpr Workload in_tiles(Workload work) {
  work.method = detail::Method::tiles;
  return work;
}

class Runner {
 public:
  /// One call runs each of the workloads once.
  std::function<void()> contender(const std::vector<Workload>& workloads, const Knobs& knobs) {
    for (const Workload& work : workloads) {
      if (bytes_.cols() < work.side * work.side) bytes_ = Board(1, work.side * work.side);
    }
    return [this, workloads, tuning = Tuning(knobs)] {
      for (const Workload& work : workloads) {
        const BoardView board(bytes_.row(0), work.side, work.side);
        const Options options{.threads = work.threads, .tuning = &tuning};
        if (work.method) {
          detail::evolve_by(*work.method, board, work.generations, options);
        } else if (work.generations == 1) {
          step(board, options);
        } else {
          evolve(board, work.generations, options);
        }
      }
    };
  }

 private:
  Board bytes_;
};

class Tuner {
 public:
  Tuner(Racetrack& track, const Knobs& defaults) : track_(track), best_(defaults) {}

  Knobs run() {
    // The widest but one may be faster, and the narrower ones are not. Both halves take as long.
    const auto backends = supported_backends();
    if (backends.size() > 2) {
      choose(&Knobs::backend, {backends.back(), backends.rbegin()[1]},
             {small_step, small_step, small_step, small_step, {512, 16}}, 0.05);
    }
    choose(&Knobs::band_rows, {4}, {{1000, 1}, {2000, 1}, large_step}, 0.04);
    choose(&Knobs::wave_depth, {1, 2, 8, 16}, {in_tiles(one_large_tile)}, 0.08);
    if (best_.wave_depth > 1) {
      choose(&Knobs::strip_kib, {4, 8, 16, 32, 64}, {in_tiles(one_large_tile)}, 0.08);
      choose(&Knobs::wave_from_kib, {64, 256}, {in_tiles({1024, 64}), in_tiles({2048, 64})}, 0.04);
    }
    choose(&Knobs::tile_kib, {256, 512, 1024, 2048}, {in_tiles(many_tiles)}, 0.2);
    choose(&Knobs::time_depth, {64, 256}, {in_tiles(many_tiles)}, 0.15);
    find_bits_from();
    if (detail::usable_cores() > 1) find_thread_cells();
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
    const detail::RaceResult heat = track_.race(contenders, share);
    std::size_t leader = 0;
    for (std::size_t i = 1; i < choices.size(); ++i) {
      if (heat.speed_up(i) > std::max(1.03, heat.speed_up(leader))) leader = i;
    }
    if (leader != 0 && track_.race({contenders[0], contenders[leader]}, share / 2).wins(1)) {
      best_ = choices[leader];
    }
  }

  // It changes nothing but which method a short run gets, so these leave that to `evolve`.
  void find_bits_from() {
    const std::size_t usual = best_.bits_from;
    choose(&Knobs::bits_from, {usual / 2, 2 * usual, 4 * usual},
           {{512, 2}, short_run, {512, 4}, {256, 2}, {256, 3}}, 0.03);
  }

  // Halves the threshold while two threads still win there, or doubles it while they lose.
  void find_thread_cells() {
    Knobs eager = best_;
    eager.thread_cells = 1;
    const auto race_at = [&](std::size_t cells) {
      const auto side = static_cast<std::size_t>(std::sqrt(2 * static_cast<double>(cells)));
      return track_.race(
          {runner_.contender({{side, 1, 1}}, eager), runner_.contender({{side, 1, 2}}, eager)},
          0.015);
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

Tuning Tuning::measure(double seconds, const std::function<bool(double)>& on_progress) {
  Racetrack track(seconds, on_progress);
  const Tuning tuning(Tuner(track, Tuning().knobs_).run());
  track.finish();
  return tuning;
}

std::vector<Tuning::Comparison> Tuning::compare_with_defaults(
    double seconds, const std::function<bool(double)>& on_progress) const {
  constexpr std::array<std::pair<Workload, double>, 7> shares{{{small_step, 0.05},
                                                               {large_step, 0.1},
                                                               {{2048, 1, 0}, 0.05},
                                                               {short_run, 0.05},
                                                               {small_run, 0.05},
                                                               {one_large_tile, 0.2},
                                                               {many_tiles, 0.45}}};
  Racetrack track(seconds, on_progress);
  Runner runner;
  std::vector<Comparison> comparisons;
  for (const auto& [work, share] : shares) {
    if (!comparisons.empty() && !track.open()) break;
    const auto result = track.race(
        {runner.contender({work}, Tuning().knobs_), runner.contender({work}, knobs_)}, share);
    const double speed = work.cells() / result.seconds(0);
    comparisons.push_back(
        {work.name(), speed, speed * result.speed_up(1), *this != Tuning() && result.differs(1)});
  }
  track.finish();
  return comparisons;
}

}  // namespace simdlife
