#include "tuning/race.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace simdlife::detail {
namespace {

double median(std::vector<double> values, double if_empty) {
  std::ranges::sort(values);
  return values.empty() ? if_empty : values[values.size() / 2];
}

}  // namespace

double RaceResult::seconds(std::size_t contender) const { return median(seconds_[contender], 0); }

double RaceResult::least(std::size_t contender) const {
  return std::ranges::min(seconds_[contender]);
}

std::vector<double> RaceResult::ratios(std::size_t contender) const {
  std::vector<double> result(rounds());
  for (std::size_t i = 0; i < rounds(); ++i) result[i] = seconds_[0][i] / seconds_[contender][i];
  return result;
}

double RaceResult::speed_up(std::size_t contender) const { return median(ratios(contender), 1); }

// A sign test: chance alone leads by 2.5 standard deviations about once in a hundred races.
bool RaceResult::differs(std::size_t contender) const {
  double lead = 0;
  for (const double ratio : ratios(contender)) lead += ratio > 1 ? 1 : -1;
  return std::abs(speed_up(contender) - 1) > 0.03 &&
         std::abs(lead) > 2.5 * std::sqrt(static_cast<double>(rounds()));
}

Racetrack::Racetrack(double seconds, const std::function<bool(double)>& on_progress)
    : budget_(seconds), on_progress_(on_progress) {
  if (!std::isfinite(seconds) || seconds <= 0) {
    throw std::invalid_argument("the time to measure for must be a positive number of seconds");
  }
}

double Racetrack::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

RaceResult Racetrack::race(const std::vector<std::function<void()>>& contenders, double share) {
  constexpr double shortest_sample = 0.001;
  RaceResult result(contenders.size());
  const double end = elapsed() + share * budget_;
  for (std::size_t round = 0; !stopped_ && (round == 0 || elapsed() < end); ++round) {
    for (std::size_t turn = 0; turn < contenders.size(); ++turn) {
      const std::size_t contender = (turn + round) % contenders.size();
      const double begin = elapsed();
      std::size_t calls = 0;
      do {  // The clock takes as long as the shortest calls, so it is read ever more seldom.
        for (const std::size_t goal = calls + calls / 2 + 1; calls < goal; ++calls) {
          contenders[contender]();
        }
      } while (elapsed() - begin < shortest_sample);
      result.seconds_[contender].push_back((elapsed() - begin) / static_cast<double>(calls));
    }
    stopped_ = on_progress_ && !on_progress_(std::min(elapsed() / budget_, 1.0));
  }
  return result;
}

void Racetrack::finish() const {
  if (on_progress_ && !stopped_) on_progress_(1);
}

}  // namespace simdlife::detail
