// From a rule to what the kernels take.
#pragma once

#include <simdlife/rule.hpp>

#include "vector/kernels.hpp"

namespace simdlife::detail {

/// The 64 bytes of RuleMasks::lookup.
void write_lookup(const Rule& rule, std::uint8_t* bytes);

TableCircuit circuit_of(const Rule& rule);

/// Is an empty plane alive and dead by turns?
inline bool alternates(const Rule& rule) {
  return (rule.birth() & 1) != 0 && (rule.survival() >> 8) == 0;
}

}  // namespace simdlife::detail
