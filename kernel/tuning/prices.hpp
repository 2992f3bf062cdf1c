// Measuring the prices by which a method is chosen.
#pragma once

#include <span>

#include "tuning/race.hpp"
#include "tuning/workload.hpp"

namespace simdlife::detail {

struct Timing {
  Workload work;  ///< With its method.
  double nanoseconds;
};

/// Each method that may be the best for each of the assorted workloads, in `share` of the time.
/// Empty if that was stopped.
std::vector<Timing> time_methods(Racetrack& track, const Knobs& knobs, double share);

/// `knobs`, with the prices that best explain the timings. One that they do not show stays as it
/// is.
Knobs fit_prices(std::span<const Timing> timings, Knobs knobs);

}  // namespace simdlife::detail
