// A jump table over code that is compiled for each value.
#pragma once

#include "vector/isa.hpp"

namespace simdlife::detail {
namespace {

/// `task(Index<value>{})`, for a value below `count`, which is at most 64.
template <std::size_t count, class Task>
SIMDLIFE_INLINE void switch_on(std::size_t value, const Task& task) {
#define SIMDLIFE_CASE(n)                                  \
  case n:                                                 \
    if constexpr ((n) < count) return task(Index<(n)>{}); \
    break;
#define SIMDLIFE_CASES_4(n) \
  SIMDLIFE_CASE(n) SIMDLIFE_CASE((n) + 1) SIMDLIFE_CASE((n) + 2) SIMDLIFE_CASE((n) + 3)
#define SIMDLIFE_CASES_16(n) \
  SIMDLIFE_CASES_4(n) SIMDLIFE_CASES_4((n) + 4) SIMDLIFE_CASES_4((n) + 8) SIMDLIFE_CASES_4((n) + 12)
  switch (value) {
    SIMDLIFE_CASES_16(0)
    SIMDLIFE_CASES_16(16)
    SIMDLIFE_CASES_16(32)
    SIMDLIFE_CASES_16(48)
    default:
      break;
  }
#undef SIMDLIFE_CASES_16
#undef SIMDLIFE_CASES_4
#undef SIMDLIFE_CASE
  unreachable();
}

}  // namespace
}  // namespace simdlife::detail
