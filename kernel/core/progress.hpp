#pragma once

#include <algorithm>
#include <cstdint>

#include <simdlife/options.hpp>

namespace simdlife::detail {

/// Counts a run's generations, and tells the caller's `on_progress`.
class Progress {
 public:
  explicit Progress(std::int64_t generations) : total_(generations) {}
  Progress(std::int64_t generations, const Options& options)
      : total_(generations), report_(options.on_progress ? &options.on_progress : nullptr) {}

  [[nodiscard]] bool running() const { return done_ < end_ && !stopped_; }
  [[nodiscard]] bool reports() const { return report_ != nullptr; }
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] std::int64_t done() const { return done_; }
  [[nodiscard]] std::int64_t left() const { return end_ - done_; }

  /// Makes the run seem to end after so many more generations, until it is resumed.
  void pause_after(std::int64_t generations) { end_ = done_ + generations; }
  void resume() { end_ = total_; }

  /// The generations to run before the next report, if each takes about `nanoseconds`.
  [[nodiscard]] std::int64_t next_stretch(double nanoseconds) const {
    constexpr double between_reports = 2e7;
    return std::min(left(), 1 + static_cast<std::int64_t>(between_reports / (nanoseconds + 1)));
  }

  void advance(std::int64_t generations) {
    done_ += generations;
    stopped_ =
        report_ != nullptr && !(*report_)(static_cast<double>(done_) / static_cast<double>(total_));
  }

 private:
  std::int64_t total_;
  std::int64_t end_ = total_;
  std::int64_t done_ = 0;
  bool stopped_ = false;
  const std::function<bool(double)>* report_ = nullptr;
};

}  // namespace simdlife::detail
