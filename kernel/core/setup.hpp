#pragma once

#include <simdlife/options.hpp>

#include "core/backends.hpp"

namespace simdlife::detail {

/// Options, checked and in the form that the engines use.
struct Setup {
  /// Throws std::invalid_argument for options that cannot run.
  explicit Setup(const Options& options);

  const BackendEntry& backend;
  RuleMasks rule;
  bool wrap;
};

}  // namespace simdlife::detail
