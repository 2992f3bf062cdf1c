// From a rule to what the kernels take.
#pragma once

#include <simdlife/rule.hpp>

#include "vector/kernels.hpp"

namespace simdlife::detail {

/// It points into the rule, unless that is Life-like.
inline RuleMasks masks_of(const Rule& rule) {
  return {rule.birth(), rule.survival(), rule.is_life_like() ? nullptr : lookup_of(rule)};
}

TableCircuit circuit_of(const Rule& rule);

/// Is an empty plane alive and dead by turns?
inline bool alternates(const Rule& rule) {
  return (rule.birth() & 1) != 0 && (rule.survival() >> 8) == 0;
}

}  // namespace simdlife::detail
