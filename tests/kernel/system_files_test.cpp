// Control groups and caches, in a made-up /proc and /sys.
#include "system/cgroup.hpp"

#include <filesystem>

#include <gtest/gtest.h>

#include "../io/scratch.hpp"
#include "system/sysfs.hpp"

namespace simdlife::test {
namespace {

class SystemFiles : public testing::Test {
 protected:
  void put(const std::string& name, const std::string& text) {
    std::filesystem::create_directories((root_ / name).parent_path());
    root_.put(name, text + '\n');
  }
  std::pair<std::uint64_t, int> limits() {
    const auto [memory, cores] = detail::read_cgroup_limits((root_ / "").string());
    return {memory, cores};
  }
  std::pair<std::size_t, std::size_t> caches() {
    const auto [level1, level2] = detail::read_cache_sizes((root_ / "cache").string().c_str());
    return {level1, level2};
  }

 private:
  Scratch root_;
};

using Limits = std::pair<std::uint64_t, int>;

TEST_F(SystemFiles, TheTightestAncestorOfAControlGroupCounts) {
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

TEST_F(SystemFiles, Version1HasAHierarchyForEachController) {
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

TEST_F(SystemFiles, CachesAreThoseForDataOrElseTheUsualOnes) {
  const auto describe = [&](const std::string& index, const char* level, const char* type,
                            const char* size) {
    put("cache/index" + index + "/level", level);
    put("cache/index" + index + "/type", type);
    put("cache/index" + index + "/size", size);
  };
  EXPECT_EQ(caches(), std::pair(detail::Caches().level1, detail::Caches().level2));
  describe("0", "1", "Data", "48K");
  describe("1", "1", "Instruction", "64K");
  describe("2", "2", "Unified", "1280K");
  describe("3", "3", "Unified", "32768K");
  EXPECT_EQ(caches().first, 48U << 10);
  EXPECT_EQ(caches().second, 1280U << 10);
}

}  // namespace
}  // namespace simdlife::test
