#include "runner.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "progress_bar.hpp"
#include "signals.hpp"

namespace simdlife::cli {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

}  // namespace

std::int64_t part_of(std::int64_t total, double fraction) {
  return fraction < 1 ? std::llround(fraction * static_cast<double>(total)) : total;
}

void Runner::evolve(State& state, std::int64_t generations) {
  evolve_in_steps(state, generations, generations, "Running", [](std::int64_t) {});
}

RepeatSearch Runner::search(State& state, std::int64_t most) {
  ProgressBar bar("Searching", most);
  Options reporting = options;
  reporting.on_progress = [&](double fraction) {
    note_generation(first_generation + part_of(most, fraction));
    bar.show(fraction);
    return true;
  };
  const auto start = Clock::now();
  const RepeatSearch found = state.evolve_until_repeat(most, reporting);
  seconds = seconds_since(start);
  note_generation(first_generation + found.generations);
  return found;
}

void Runner::evolve_in_steps(State& state, std::int64_t generations, std::int64_t every,
                             const std::string& label, const Visit& visit) {
  ProgressBar bar(label, generations);
  std::int64_t done = 0;
  std::int64_t step = 0;
  const auto report = [&](std::int64_t count) {
    note_generation(first_generation + count);
    if (!label.empty() && count != 0) {
      bar.show(static_cast<double>(count) / static_cast<double>(generations));
    }
  };
  Options reporting = options;
  reporting.on_progress = [&](double fraction) {
    report(done + part_of(step, fraction));
    return true;
  };

  seconds = 0;
  report(0);
  visit(first_generation);
  while (done < generations) {
    step = std::min(every, generations - done);
    const auto start = Clock::now();
    done += state.evolve(step, reporting);
    seconds += seconds_since(start);
    report(done);
    visit(first_generation + done);
  }
}

}  // namespace simdlife::cli
