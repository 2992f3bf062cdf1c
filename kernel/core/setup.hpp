#pragma once

#include <cstdint>
#include <memory>

#include <simdlife/detail/knobs.hpp>
#include <simdlife/options.hpp>

#include "core/backends.hpp"

namespace simdlife::detail {

/// Options, checked and in the form that the engines use. A rule that is not Life-like must outlive
/// it.
struct Setup {
  /// Throws std::invalid_argument for options that cannot run.
  explicit Setup(const Options& options);
  Setup(const Options& options, const BackendEntry& entry);
  Setup(const Setup& other, const Knobs& other_knobs)
      : knobs(other_knobs),
        backend(other.backend),
        rule(other.rule),
        wrap(other.wrap),
        threads(other.threads),
        whole_rule_(other.whole_rule_),
        circuit_(other.circuit_) {}

  /// How many threads to use for `work`, if each needs `least` to be worth starting.
  [[nodiscard]] std::size_t threads_for(double work, double least) const;

  /// Null for a Life-like rule. It is worked out at the first call, so that is for one thread.
  [[nodiscard]] const std::shared_ptr<const TableCircuit>& circuit() const;

  [[nodiscard]] Rule whole_rule() const {
    return rule.lookup != nullptr ? *whole_rule_ : Rule(rule.birth, rule.survival);
  }
  void change_rule(const Rule& other);

  const Knobs& knobs;
  const BackendEntry& backend;
  RuleMasks rule;
  bool wrap;
  int threads;

 private:
  const Rule* whole_rule_;
  mutable std::shared_ptr<const TableCircuit> circuit_;
};

/// Throws std::invalid_argument for a negative count.
void check_generations(std::int64_t generations);

}  // namespace simdlife::detail
