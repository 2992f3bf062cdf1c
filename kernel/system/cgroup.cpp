// The files are those of Linux's admin-guide/cgroup-v2 and cgroup-v1, in their usual mounts. With
// no limit they say "max" or -1.
#include "system/cgroup.hpp"

#include <algorithm>
#include <fstream>
#include <locale>

namespace simdlife::detail {
namespace {

// A file's first two numbers, and 0 for each that is not there.
std::pair<std::int64_t, std::int64_t> numbers_in(const std::string& path) {
  std::pair<std::int64_t, std::int64_t> numbers;
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  file >> numbers.first >> numbers.second;
  return numbers;
}

void tighten_by_folder(CgroupLimits& limits, const std::string& folder) {
  for (const char* name : {"/memory.max", "/memory.high", "/memory.limit_in_bytes"}) {
    if (const std::int64_t bytes = numbers_in(folder + name).first; bytes > 0)
      limits.memory = std::min(limits.memory, static_cast<std::uint64_t>(bytes));
  }
  const std::pair version1{numbers_in(folder + "/cpu.cfs_quota_us").first,
                           numbers_in(folder + "/cpu.cfs_period_us").first};
  for (const auto& [quota, period] : {numbers_in(folder + "/cpu.max"), version1}) {
    if (quota > 0 && period > 0) {
      limits.cores =
          static_cast<int>(std::min<std::int64_t>(limits.cores, (quota - 1) / period + 1));
    }
  }
}

// A container may see its own group at the mount, under a path that is not there.
void tighten_by_ancestors(CgroupLimits& limits, const std::string& mount, std::string group) {
  for (; group.size() > 1 && group[0] == '/'; group.erase(group.rfind('/')))
    tighten_by_folder(limits, mount + group);
  tighten_by_folder(limits, mount);
}

}  // namespace

CgroupLimits read_cgroup_limits(const std::string& root) {
  const std::string mount = root + "/sys/fs/cgroup";
  CgroupLimits limits;
  std::string unified;
  std::ifstream groups(root + "/proc/self/cgroup");
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    if (controllers.empty()) unified = group;
    for (const std::string name : {"memory", "cpu"}) {
      if (("," + controllers + ",").find("," + name + ",") != std::string::npos)
        tighten_by_ancestors(limits, std::string(mount).append("/").append(name), group);
    }
  }
  tighten_by_ancestors(limits, mount, unified);
  return limits;
}

}  // namespace simdlife::detail
