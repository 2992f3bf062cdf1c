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

Board make_board(Size size, std::size_t memory_limit) {
  const std::uint64_t limit = memory_limit_or_default(memory_limit);
  const auto cols = static_cast<std::uint64_t>(size.width);
  const auto rows = static_cast<std::uint64_t>(size.height);
  if (cols != 0 && rows > limit / cols) {
    throw std::invalid_argument("a " + std::to_string(cols) + "x" + std::to_string(rows) +
                                " board exceeds the memory limit of " + std::to_string(limit) +
                                " bytes");
  }
  return Board(static_cast<std::size_t>(rows), static_cast<std::size_t>(cols));
}

}  // namespace simdlife::io::detail
