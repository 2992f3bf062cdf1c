// The files are those of Linux's ABI/testing/sysfs-devices-system-cpu.
#include "system/sysfs.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

namespace simdlife::detail {

Caches read_cache_sizes(const char* folder) {
  const auto line_of = [&](int index, const char* name) {
    std::array<char, 512> path{};
    std::snprintf(path.data(), path.size(), "%s/index%d/%s", folder, index, name);
    std::array<char, 32> line{};
    if (std::FILE* file = std::fopen(path.data(), "r")) {
      if (std::fgets(line.data(), static_cast<int>(line.size()), file) == nullptr) line = {};
      std::fclose(file);
    }
    return line;
  };
  Caches caches;
  for (int index = 0; index < 4; ++index) {
    const char level = line_of(index, "level")[0];
    const std::size_t kib = std::strtoul(line_of(index, "size").data(), nullptr, 10);  // "48K"
    if (kib == 0 || line_of(index, "type")[0] == 'I') continue;  // "Instruction"
    if (level == '1') caches.level1 = kib << 10;
    if (level == '2') caches.level2 = kib << 10;
  }
  return caches;
}

}  // namespace simdlife::detail
