#pragma once

#include <cstdint>
#include <memory>

#include <simdlife/options.hpp>

#include "base/edges.hpp"
#include "setup/backends.hpp"

namespace simdlife::detail {

/// Options, checked and in the form that the engines use.
struct Setup {
  /// Throws std::invalid_argument for options that cannot run.
  explicit Setup(const Options& options);
  Setup(const Options& options, const BackendEntry& entry);
  Setup(const Setup& other, const Knobs& other_knobs);
  Setup(const Setup& other) : Setup(other, other.knobs) {}

  /// How many threads to use for `work`, if each needs `least` to be worth starting.
  [[nodiscard]] std::size_t threads_for(double work, double least) const;

  /// Null for a Life-like rule. It is worked out at the first call, so that is for one thread.
  [[nodiscard]] const std::shared_ptr<const TableCircuit>& circuit() const;

  /// Do the first and last rows touch? And the first and last columns?
  [[nodiscard]] bool wraps_rows() const { return edges.top_bottom == Edge::wrap; }
  [[nodiscard]] bool wraps_cols() const { return edges.left_right == Edge::wrap; }

  [[nodiscard]] const Rule& whole_rule() const { return whole_rule_; }
  void change_rule(const Rule& other);

  const Knobs& knobs;
  std::uint64_t profile;  ///< Its serial number.
  const BackendEntry& backend;
  RuleMasks rule{};  ///< With a lookup, which lies in here, its masks are 0.
  Edges edges;       ///< Never twisted.
  bool plain;        ///< Are they dead all round, or a torus? Every kernel takes those.
  int threads;

 private:
  Setup(const Options& options, const BackendEntry& entry, const Profile& tuned);
  void take_rule(const Rule& original);

  Rule whole_rule_;
  std::uint8_t lookup_[64];
  mutable std::shared_ptr<const TableCircuit> circuit_;
};

/// For a driver that sees to the edges itself.
Setup setup_without_edges(const Options& options);

/// Throws std::invalid_argument for a negative count.
void check_generations(std::int64_t generations);

}  // namespace simdlife::detail
