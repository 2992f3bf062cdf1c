// Timing on a machine that does other things too.
#pragma once

#include <chrono>
#include <functional>
#include <vector>

namespace simdlife::detail {

/// The times of contenders that took turns, so that each round saw them in the same conditions.
class RaceResult {
 public:
  explicit RaceResult(std::size_t contenders) : seconds_(contenders) {}

  /// The median time of one call, and the least.
  [[nodiscard]] double seconds(std::size_t contender) const;
  [[nodiscard]] double least(std::size_t contender) const;

  /// The median of the first contender's time over this one's, round by round.
  [[nodiscard]] double speed_up(std::size_t contender) const;

  /// Is that over 3% from 1, and on the same side in more rounds than chance explains?
  [[nodiscard]] bool differs(std::size_t contender) const;
  [[nodiscard]] bool wins(std::size_t contender) const {
    return differs(contender) && speed_up(contender) > 1;
  }

  [[nodiscard]] std::size_t rounds() const { return seconds_.back().size(); }

 private:
  friend class Racetrack;

  [[nodiscard]] std::vector<double> ratios(std::size_t contender) const;

  std::vector<std::vector<double>> seconds_;
};

/// Shares a time budget out among races, and reports how much of it is gone.
class Racetrack {
 public:
  /// Throws std::invalid_argument unless `seconds` is a positive number.
  Racetrack(double seconds, const std::function<bool(double)>& on_progress);

  /// Runs rounds for `share` of the whole budget: at least one, unless the caller has said stop.
  RaceResult race(const std::vector<std::function<void()>>& contenders, double share);

  [[nodiscard]] bool open() const { return !stopped_ && elapsed() < budget_; }
  void finish() const;

 private:
  [[nodiscard]] double elapsed() const;

  double budget_;
  const std::function<bool(double)>& on_progress_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  bool stopped_ = false;
};

}  // namespace simdlife::detail
