// From a rule to what the kernels take.
#pragma once

#include <simdlife/rule.hpp>

#include "vector/kernels.hpp"

namespace simdlife::detail {

/// The 64 bytes of RuleMasks::lookup.
void write_lookup(const Rule& rule, std::uint8_t* bytes);

TableCircuit circuit_of(const Rule& rule);

/// Is an empty plane alive in this generation? Under B0 it is, as in Golly, always if a full block
/// survives, and otherwise in the odd ones.
inline bool background_lives(const Rule& rule, std::int64_t generation) {
  return (rule.birth() & 1) != 0 && (generation % 2 != 0 || (rule.survival() >> 8) != 0);
}

inline bool alternates(const Rule& rule) {
  return background_lives(rule, 0) != background_lives(rule, 1);
}

}  // namespace simdlife::detail
