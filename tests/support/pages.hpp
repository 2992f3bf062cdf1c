// Pages of memory that can be made to fault. WebAssembly has no such thing, so there they do not.
#pragma once

#include <cstddef>
#include <cstdint>

namespace simdlife::test {

std::size_t page_size();
std::uint8_t* take_pages(std::size_t bytes);
void forbid_pages(void* first, std::size_t bytes);
void free_pages(void* first, std::size_t bytes);

}  // namespace simdlife::test
