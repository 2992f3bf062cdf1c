// Progress for runs that are not one call of the kernel.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include <simdlife/options.hpp>

namespace simdlife::io::detail {

// Calls `step()` until the run is over, and returns how often.
template <class Step>
std::int64_t step_by_step(std::int64_t generations, const Options& options, Step step) {
  for (std::int64_t done = 1; done <= generations; ++done) {
    step();
    const double fraction = static_cast<double>(done) / static_cast<double>(generations);
    if (options.on_progress && !options.on_progress(fraction)) return done;
  }
  return generations;
}

// Shares one `on_progress` among calls that follow each other.
class Stages {
 public:
  using Report = std::function<bool(double)>;

  explicit Stages(const Report& report) : report_(report) {}

  // For the next call, which ends at this fraction.
  Report up_to(double end) {
    if (!report_) return nullptr;
    return [this, begin = std::exchange(end_, end), end](double done) {
      stopped_ = stopped_ || !report_(begin + done * (end - begin));
      return !stopped_;
    };
  }

  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  const Report& report_;
  double end_ = 0;
  bool stopped_ = false;
};

}  // namespace simdlife::io::detail
