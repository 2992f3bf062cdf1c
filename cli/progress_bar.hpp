// A line of progress on standard error, shown only if that is a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace simdlife::cli {

class ProgressBar {
 public:
  // If the work is a `count` of units, their rate is shown too. With no label, nothing is.
  explicit ProgressBar(std::string label, std::int64_t count = 0, const char* unit = "gen");
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();  // erases the line

  // Draws at most ten times a second, so it is cheap to call often.
  void show(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  std::int64_t count_;
  const char* unit_;
  bool on_terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_drawing_ = start_ + std::chrono::milliseconds(300);
};

}  // namespace simdlife::cli
