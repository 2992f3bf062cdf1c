// A line of progress on standard error, shown only if that is a terminal.
#pragma once

#include <chrono>
#include <string>

namespace simdlife::cli {

class ProgressBar {
 public:
  explicit ProgressBar(std::string label);
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar();  // erases the line

  // Draws at most ten times a second, so it is cheap to call often.
  void show(double fraction);

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  bool on_terminal_;
  bool drawn_ = false;
  Clock::time_point last_drawn_ = Clock::now();
};

}  // namespace simdlife::cli
