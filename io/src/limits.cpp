#include "limits.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string>

namespace simdlife::io::detail {
namespace {

std::uint64_t process_memory() {
  std::uint64_t bytes = std::numeric_limits<std::size_t>::max();
  if (const auto pages = sysconf(_SC_PHYS_PAGES); pages > 0) {
    bytes = std::min(bytes, static_cast<std::uint64_t>(pages) *
                                static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE)));
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0) {
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    }
  }
  // A container's limit, under cgroups version 2 and version 1.
  for (const char* file :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::uint64_t limit = 0; std::ifstream(file) >> limit) {
      bytes = std::min(bytes, limit);
    }
  }
  return bytes;
}

void check_memory(Size size, std::int64_t row_bytes, std::size_t memory_limit) {
  const std::uint64_t limit = memory_limit_or_default(memory_limit);
  if (row_bytes != 0 &&
      static_cast<std::uint64_t>(size.height) > limit / static_cast<std::uint64_t>(row_bytes)) {
    throw std::invalid_argument(
        "a " + std::to_string(size.width) + "x" + std::to_string(size.height) +
        " board exceeds the memory limit of " + std::to_string(limit) + " bytes");
  }
}

}  // namespace

std::size_t memory_limit_or_default(std::size_t requested) {
  return requested != 0 ? requested : static_cast<std::size_t>(process_memory() / 2);
}

void check_size(Size size) {
  if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side) {
    throw std::invalid_argument("a board's width and height must be from 1 to " +
                                std::to_string(max_side));
  }
}

PackedBoard make_board(Size size, std::size_t memory_limit) {
  check_memory(size, (size.width + 63) / 64 * 8, memory_limit);  // rows are whole 64-bit words
  return {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)};
}

Board make_byte_board(Size size, std::size_t memory_limit) {
  check_memory(size, size.width, memory_limit);
  return {static_cast<std::size_t>(size.height), static_cast<std::size_t>(size.width)};
}

}  // namespace simdlife::io::detail
