// The limits that Linux's control groups put on this process: a container's, systemd's or Slurm's.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

namespace simdlife::detail {

struct CgroupLimits {
  std::uint64_t memory = UINT64_MAX;
  int cores = std::numeric_limits<int>::max();  ///< Its share of CPU time, rounded up.
};

/// The tightest of its own groups and their ancestors. `root` stands before each path, for tests.
CgroupLimits read_cgroup_limits(const std::string& root = "");

}  // namespace simdlife::detail
