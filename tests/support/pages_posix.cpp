#include <sys/mman.h>
#include <unistd.h>

#include <new>

#include "support/pages.hpp"

namespace simdlife::test {

std::size_t page_size() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

std::uint8_t* take_pages(std::size_t bytes) {
  void* pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  return static_cast<std::uint8_t*>(pages);
}

void forbid_pages([[maybe_unused]] void* first, [[maybe_unused]] std::size_t bytes) {
#if !defined(__wasm__)
  mprotect(first, bytes, PROT_NONE);
#endif
}

void free_pages(void* first, std::size_t bytes) { munmap(first, bytes); }

}  // namespace simdlife::test
