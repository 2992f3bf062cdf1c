#include "system/machine.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <thread>

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#if defined(__x86_64__)
#include <cpuid.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

#include <simdlife/options.hpp>

#include "system/cgroup.hpp"

namespace simdlife {
namespace {

const detail::CgroupLimits& cgroup_limits() {
  static const detail::CgroupLimits limits = detail::read_cgroup_limits();
  return limits;
}

}  // namespace

detail::Caches detail::cache_sizes() {
  Caches caches;
#if defined(_SC_LEVEL1_DCACHE_SIZE) && defined(_SC_LEVEL2_CACHE_SIZE)
  const auto ask = [](int name, std::size_t& bytes) {
    if (const long size = sysconf(name); size > 0) bytes = static_cast<std::size_t>(size);
  };
  ask(_SC_LEVEL1_DCACHE_SIZE, caches.level1);
  ask(_SC_LEVEL2_CACHE_SIZE, caches.level2);
#endif
  return caches;
}

std::size_t memory_limit_or_default(std::size_t requested) {
  if (requested != 0) return requested;
  static const std::size_t half = [] {
    std::uint64_t most = std::min<std::uint64_t>(SIZE_MAX, cgroup_limits().memory);
    if (const long pages = sysconf(_SC_PHYS_PAGES); pages > 0) {
      most = std::min(most, static_cast<std::uint64_t>(pages) *
                                static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)));
    }
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
      rlimit limit{};
      if (getrlimit(resource, &limit) == 0) most = std::min<std::uint64_t>(most, limit.rlim_cur);
    }
    return static_cast<std::size_t>(most / 2);
  }();
  return half;
}

int detail::usable_cores() {
#if defined(__linux__)
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    return std::min(CPU_COUNT(&allowed), cgroup_limits().cores);
#endif
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1,
                    cgroup_limits().cores);
}

bool detail::cpu_has_sha3() {
#if defined(__aarch64__) && defined(__linux__)
  constexpr unsigned long sha3 = 1UL << 17;  // HWCAP_SHA3, which older C libraries do not name.
  return (getauxval(AT_HWCAP) & sha3) != 0;
#elif defined(__aarch64__) && defined(__APPLE__)
  int has = 0;
  std::size_t size = sizeof has;
  return sysctlbyname("hw.optional.armv8_2_sha3", &has, &size, nullptr, 0) == 0 && has != 0;
#else
  return false;
#endif
}

void detail::ask_for_huge_pages([[maybe_unused]] void* bytes, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE)
  madvise(bytes, size, MADV_HUGEPAGE);
#endif
}

std::string cpu_name() {
#if defined(__x86_64__)
  std::string brand;
  for (unsigned leaf = 0x80000002; leaf <= 0x80000004; ++leaf) {
    std::array<unsigned, 4> words{};
    if (__get_cpuid(leaf, words.data(), &words[1], &words[2], &words[3]) == 0) break;
    brand.append(reinterpret_cast<const char*>(words.data()), sizeof words);
  }
  brand.resize(std::strlen(brand.c_str()));
  brand.erase(brand.find_last_not_of(' ') + 1);
  brand.erase(0, brand.find_first_not_of(' '));
  if (!brand.empty()) return brand;
#endif
  utsname system{};
  return uname(&system) == 0 ? system.machine : "unknown";
}

}  // namespace simdlife
