#include <windows.h>

#include <new>

#include "support/pages.hpp"

namespace simdlife::test {

std::size_t page_size() { return 4096; }

std::uint8_t* take_pages(std::size_t bytes) {
  void* pages = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (pages == nullptr) throw std::bad_alloc();
  return static_cast<std::uint8_t*>(pages);
}

void forbid_pages(void* first, std::size_t bytes) {
  DWORD before = 0;
  if (VirtualProtect(first, bytes, PAGE_NOACCESS, &before) == 0) throw std::bad_alloc();
}

void free_pages(void* first, std::size_t /*bytes*/) { VirtualFree(first, 0, MEM_RELEASE); }

}  // namespace simdlife::test
