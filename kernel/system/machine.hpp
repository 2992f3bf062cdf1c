// What the library asks of the machine that it runs on.
#pragma once

#include <cstddef>

namespace simdlife::detail {

/// One core's data caches in bytes, or usual sizes if the system does not say.
struct Caches {
  std::size_t level1 = 32 << 10;
  std::size_t level2 = 512 << 10;
};
Caches cache_sizes();

/// The cores that this process may run on, or as many as its control group has time for.
int usable_cores();

}  // namespace simdlife::detail
