#pragma once

#include <cstdint>

#include <simdlife/detail/knobs.hpp>
#include <simdlife/options.hpp>

#include "core/backends.hpp"

namespace simdlife::detail {

/// Options, checked and in the form that the engines use.
struct Setup {
  /// Throws std::invalid_argument for options that cannot run.
  explicit Setup(const Options& options);
  Setup(const Options& options, const BackendEntry& entry);
  Setup(const Setup& other, const Knobs& other_knobs)
      : knobs(other_knobs),
        backend(other.backend),
        rule(other.rule),
        wrap(other.wrap),
        threads(other.threads) {}

  /// How many threads to use for `work`, if each needs `least` to be worth starting.
  [[nodiscard]] std::size_t threads_for(double work, double least) const;

  const Knobs& knobs;
  const BackendEntry& backend;
  RuleMasks rule;
  bool wrap;
  int threads;
};

/// Throws std::invalid_argument for a negative count.
void check_generations(std::int64_t generations);

}  // namespace simdlife::detail
