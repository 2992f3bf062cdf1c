// Not part of the interface.
#pragma once

#include <cstddef>

namespace simdlife::detail {

/// `requested`, or for 0 half of the machine's memory or of the process's resource limits.
std::size_t memory_limit(std::size_t requested);

}  // namespace simdlife::detail
