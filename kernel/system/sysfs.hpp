// The caches that Linux describes. The C library knows them only if it is glibc on x86.
#pragma once

#include "system/machine.hpp"

namespace simdlife::detail {

/// This takes no memory from `new`, as the first `step` may call it.
Caches read_cache_sizes(const char* folder = "/sys/devices/system/cpu/cpu0/cache");

}  // namespace simdlife::detail
