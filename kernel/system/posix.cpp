// machine.hpp on Linux, macOS and Emscripten.
#include <algorithm>
#include <cstdlib>
#include <thread>

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <sys/sysctl.h>
#elif defined(__EMSCRIPTEN__)
#include <emscripten/heap.h>
#endif

#include "system/cgroup.hpp"
#include "system/machine.hpp"
#include "system/sysfs.hpp"

namespace simdlife::detail {
namespace {

const CgroupLimits& cgroup_limits() {
  static const CgroupLimits limits = read_cgroup_limits();
  return limits;
}

}  // namespace

Caches cache_sizes() {
#if defined(__APPLE__)
  const auto ask = [](const char* name, std::size_t otherwise) {
    std::uint64_t value = 0;  // Some names fill only its low half.
    std::size_t size = sizeof value;
    return sysctlbyname(name, &value, &size, nullptr, 0) == 0 && value != 0 ? value : otherwise;
  };
  // Level 0 is the fastest kind of core, several of which share an L2.
  const Caches all{ask("hw.l1dcachesize", Caches().level1), ask("hw.l2cachesize", Caches().level2)};
  const std::size_t shared = ask("hw.perflevel0.l2cachesize", all.level2);
  return {ask("hw.perflevel0.l1dcachesize", all.level1),
          shared / ask("hw.perflevel0.cpusperl2", 1)};
#elif defined(__linux__)
#if defined(__GLIBC__)  // It has them for x86, from the CPU itself.
  const long level1 = sysconf(_SC_LEVEL1_DCACHE_SIZE);
  const long level2 = sysconf(_SC_LEVEL2_CACHE_SIZE);
  if (level1 > 0 && level2 > 0)
    return {static_cast<std::size_t>(level1), static_cast<std::size_t>(level2)};
#endif
  return read_cache_sizes();
#else
  return {};
#endif
}

std::uint64_t usable_memory() {
#if defined(__EMSCRIPTEN__)
  return emscripten_get_heap_max();
#else
  std::uint64_t most = cgroup_limits().memory;
  if (const long pages = sysconf(_SC_PHYS_PAGES); pages > 0) {
    most = std::min(most, static_cast<std::uint64_t>(pages) *
                              static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)));
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) most = std::min<std::uint64_t>(most, limit.rlim_cur);
  }
  return most;
#endif
}

int usable_cores() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return std::min(CPU_COUNT(&allowed), cgroup_limits().cores);
#endif
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1,
                    cgroup_limits().cores);
}

void ask_for_huge_pages([[maybe_unused]] void* bytes, [[maybe_unused]] std::size_t size) {
#if defined(__linux__)
  madvise(bytes, size, MADV_HUGEPAGE);
#endif
}

std::filesystem::path path_in_environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace simdlife::detail
