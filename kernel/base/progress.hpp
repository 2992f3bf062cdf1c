#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <utility>

#include <simdlife/options.hpp>

namespace simdlife::detail {

/// Counts a run's generations, and tells the caller's `on_progress`.
class Progress {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Progress(std::int64_t generations) : total_(generations) {}
  Progress(std::int64_t generations, const Options& options)
      : total_(generations), report_(options.on_progress ? &options.on_progress : nullptr) {}

  [[nodiscard]] bool running() const { return done_ < end_ && !stopped_; }
  [[nodiscard]] bool reports() const { return report_ != nullptr; }
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] std::int64_t done() const { return done_; }
  [[nodiscard]] std::int64_t left() const { return end_ - done_; }

  /// Calls `run()` with the run seeming to end after so many more generations.
  template <class Run>
  void pause_after(std::int64_t generations, const Run& run) {
    struct Resume {
      std::int64_t& end;
      std::int64_t old;
      ~Resume() { end = old; }
    } const resume{end_, std::exchange(end_, done_ + generations)};
    run();
  }

  /// The generations to run before the next report, if each takes about `nanoseconds`.
  [[nodiscard]] std::int64_t next_stretch(double nanoseconds) const {
    constexpr double between_reports = 2e7;
    return std::min(left(), 1 + static_cast<std::int64_t>(between_reports / (nanoseconds + 1)));
  }

  void advance(std::int64_t generations) {
    done_ += generations;
    if (report_ == nullptr) return;
    const Clock::time_point start = Clock::now();
    stopped_ = !(*report_)(static_cast<double>(done_) / static_cast<double>(total_));
    in_reports_ += Clock::now() - start;
  }

  /// The time, on a clock that stands still during reports.
  [[nodiscard]] Clock::time_point now() const { return Clock::now() - in_reports_; }

 private:
  std::int64_t total_;
  std::int64_t end_ = total_;
  std::int64_t done_ = 0;
  bool stopped_ = false;
  Clock::duration in_reports_{};
  const std::function<bool(double)>* report_ = nullptr;
};

}  // namespace simdlife::detail
