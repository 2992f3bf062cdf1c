#pragma once

#include <cstddef>

namespace simdlife::detail {

/// `requested`, or for 0 half of what the process may have: the least of the machine's memory, its
/// control group's and its resource limits.
std::size_t memory_limit_or_default(std::size_t requested);

}  // namespace simdlife::detail
