#include "allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#if defined(__APPLE__)
#include <malloc/malloc.h>
#define malloc_usable_size malloc_size
#else
#include <malloc.h>
#endif

namespace {

#if defined(_WIN32)
void* take_block(std::size_t size, std::size_t align) { return _aligned_malloc(size, align); }
void free_block(void* memory) { _aligned_free(memory); }

// Such a block has the address of the whole one before it. msvcrt.dll has no _aligned_msize.
std::size_t malloc_usable_size(void* memory) {
  return memory != nullptr ? _msize(static_cast<void**>(memory)[-1]) : 0;
}
#else
void* take_block(std::size_t size, std::size_t align) {
  void* memory = nullptr;
  return posix_memalign(&memory, align, size) == 0 ? memory : nullptr;
}
void free_block(void* memory) { std::free(memory); }
#endif

std::atomic<std::size_t> calls;
std::atomic<std::size_t> failing_call{SIZE_MAX};
std::atomic<std::ptrdiff_t> held;
std::atomic<std::ptrdiff_t> peak;

void* try_allocate(std::size_t size, std::align_val_t alignment = {}) noexcept {
  if (calls++ == failing_call) return nullptr;
  void* memory = take_block(std::max<std::size_t>(size, 1),
                            std::max<std::size_t>(static_cast<std::size_t>(alignment), 16));
  if (memory == nullptr) return nullptr;
  const std::ptrdiff_t now = held += static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
  for (std::ptrdiff_t most = peak; most < now && !peak.compare_exchange_weak(most, now);) {
  }
  return memory;
}

void* allocate(std::size_t size, std::align_val_t alignment = {}) {
  void* memory = try_allocate(size, alignment);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void release(void* memory) noexcept {
  held -= static_cast<std::ptrdiff_t>(malloc_usable_size(memory));
  free_block(memory);
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t align) { return allocate(size, align); }
void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return try_allocate(size); }
void operator delete(void* memory) noexcept { release(memory); }
void operator delete(void* memory, std::size_t) noexcept { release(memory); }
void operator delete(void* memory, std::align_val_t) noexcept { release(memory); }
void operator delete(void* memory, std::size_t, std::align_val_t) noexcept { release(memory); }

namespace simdlife::test {

AllocationWatch::AllocationWatch(std::size_t fail_at) {
  calls = 0;
  held = 0;
  peak = 0;
  failing_call = fail_at;
}

AllocationWatch::~AllocationWatch() { failing_call = SIZE_MAX; }

std::size_t AllocationWatch::count() const { return calls; }
std::ptrdiff_t AllocationWatch::peak_bytes() const { return peak; }
std::ptrdiff_t AllocationWatch::bytes() const { return held; }

}  // namespace simdlife::test
