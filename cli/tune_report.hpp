// What `simdlife tune` concludes from its measurements.
#pragma once

#include <string>
#include <vector>

#include <simdlife/tuning.hpp>

namespace simdlife::cli {

struct TuneOutcome {
  Tuning found;
  std::vector<Tuning::Comparison> comparisons;  // of `found` with the defaults

  // What was found, if it gained anywhere beyond the noise; otherwise the defaults.
  [[nodiscard]] Tuning profile() const;

  // The comparisons, and then each setting of `profile` that is not the default.
  [[nodiscard]] std::string report() const;

  // `in_use` is the profile that SIMDLIFE_TUNING names, or empty.
  [[nodiscard]] std::string advice(const std::string& path, const std::string& in_use) const;
};

}  // namespace simdlife::cli
