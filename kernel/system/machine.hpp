// What the library asks of the machine that it runs on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace simdlife::detail {

/// One core's data caches in bytes, or usual sizes if the system does not say.
struct Caches {
  std::size_t level1 = 32 << 10;
  std::size_t level2 = 512 << 10;
};
Caches cache_sizes();

#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
inline constexpr bool has_threads = false;
#else
inline constexpr bool has_threads = true;
#endif

/// The cores that this process may run on, or as many as its control group has time for.
int usable_cores();

/// The least of the machine's memory and the limits on this process.
std::uint64_t usable_memory();

/// What both the CPU and the operating system support.
struct CpuFeatures {
  bool avx2 = false;
  bool avx512 = false;  ///< F, CD, DQ, BW and VL.
  bool vbmi2 = false;
  bool sha3 = false;  ///< Arm's.
};
const CpuFeatures& cpu_features();

/// A hint, for memory that is not yet written.
void ask_for_huge_pages(void* bytes, std::size_t size);

/// Empty if the variable is not set.
std::filesystem::path path_in_environment(const char* name);

}  // namespace simdlife::detail
