// machine.hpp on Windows. The limits of a job object are not read.
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <cstring>
#include <span>
#include <thread>

#include "system/machine.hpp"

namespace simdlife::detail {

Caches cache_sizes() {
  // One group of 64 processors has fewer entries. The first `step` may not take memory for them.
  std::array<SYSTEM_LOGICAL_PROCESSOR_INFORMATION, 512> entries{};
  DWORD bytes = sizeof entries;
  Caches caches;
  if (GetLogicalProcessorInformation(entries.data(), &bytes) == 0) return caches;
  for (const auto& entry : std::span(entries).first(bytes / sizeof entries[0])) {
    if (entry.Relationship != RelationCache || (entry.ProcessorMask & 1) == 0) continue;
    if (entry.Cache.Type == CacheInstruction || entry.Cache.Size == 0) continue;
    if (entry.Cache.Level == 1) caches.level1 = entry.Cache.Size;
    if (entry.Cache.Level == 2) caches.level2 = entry.Cache.Size;
  }
  return caches;
}

std::uint64_t usable_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  if (GlobalMemoryStatusEx(&status) == 0) return UINT64_MAX;
  return std::min(status.ullTotalPhys, status.ullTotalVirtual);
}

int usable_cores() {
  DWORD_PTR allowed = 0;
  DWORD_PTR all = 0;
  // The masks are of one group, so they count only if some processor is left out.
  if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) != 0 && allowed != all)
    return std::max(std::popcount(allowed), 1);
  return std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
}

// Large pages need a privilege there.
void ask_for_huge_pages(void* /*bytes*/, std::size_t /*size*/) {}

std::filesystem::path path_in_environment(const char* name) {
  std::array<wchar_t, 32> wide{};
  std::copy_n(name, std::min(std::strlen(name), wide.size() - 1), wide.begin());
  const wchar_t* value = _wgetenv(wide.data());
  return value != nullptr ? value : L"";
}

}  // namespace simdlife::detail
