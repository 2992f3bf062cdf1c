// Control groups, in a made-up /proc and /sys.
#include "system/cgroup.hpp"

#include <filesystem>

#include <gtest/gtest.h>

#include "../io/scratch.hpp"

namespace simdlife::test {
namespace {

class Cgroups : public testing::Test {
 protected:
  void put(const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root_ / name).parent_path());
    root_.put(name, text + '\n');
  }
  std::pair<std::uint64_t, int> limits() {
    const auto [memory, cores] = detail::read_cgroup_limits((root_ / "").string());
    return {memory, cores};
  }

 private:
  Scratch root_;
};

using Limits = std::pair<std::uint64_t, int>;

TEST_F(Cgroups, TheTightestAncestorCounts) {
  put("proc/self/cgroup", "0::/jobs/job:7/step");
  put("sys/fs/cgroup/jobs/job:7/step/memory.max", "max");
  put("sys/fs/cgroup/jobs/job:7/step/cpu.max", "max 100000");
  put("sys/fs/cgroup/other/memory.max", "1");
  EXPECT_EQ(limits(), Limits(UINT64_MAX, INT32_MAX));
  put("sys/fs/cgroup/jobs/job:7/memory.max", "8000000000");
  put("sys/fs/cgroup/jobs/memory.max", "9000000000");
  put("sys/fs/cgroup/jobs/cpu.max", "250000 100000");
  EXPECT_EQ(limits(), Limits(8'000'000'000, 3));
  put("sys/fs/cgroup/jobs/job:7/step/memory.high", "5000");
  put("sys/fs/cgroup/cpu.max", "20000 100000");
  EXPECT_EQ(limits(), Limits(5000, 1));
}

TEST_F(Cgroups, Version1HasAHierarchyForEachController) {
  put("proc/self/cgroup", "9:cpuset:/set\n5:memory:/slurm/job\n3:cpu,cpuacct:/docker/abc\n0::/");
  put("sys/fs/cgroup/memory/slurm/job/memory.limit_in_bytes", "9223372036854771712");
  put("sys/fs/cgroup/memory/slurm/memory.limit_in_bytes", "4096");
  put("sys/fs/cgroup/cpu/set/cpu.cfs_quota_us", "1");
  put("sys/fs/cgroup/cpu/set/cpu.cfs_period_us", "1");
  put("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000");
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1");
  EXPECT_EQ(limits(), Limits(4096, INT32_MAX));
  put("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "200000");
  EXPECT_EQ(limits(), Limits(4096, 2));
}

}  // namespace
}  // namespace simdlife::test
