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

/// Arm's SHA3 extension.
bool cpu_has_sha3();

/// A hint, for memory that is not yet written.
void ask_for_huge_pages(void* bytes, std::size_t size);

}  // namespace simdlife::detail
