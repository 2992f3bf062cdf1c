// Where the cells lie in a grid file, for those who read it in pieces.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include <simdlife/io.hpp>

#include "grids/npy.hpp"

namespace simdlife::io::detail {

struct GridLayout {
  Size size;
  std::uint64_t offset = 0;
  std::optional<NpyHeader> npy{};  // None for a PBM.
  std::vector<std::string> warnings{};
};

// None unless this is a regular file with one uncompressed board in row order, and in the format
// that is `wanted`, if one is. Finds what `read` would in all but the cells, and throws as it does.
std::optional<GridLayout> locate_grid(const std::filesystem::path& path,
                                      std::optional<Format> wanted);

}  // namespace simdlife::io::detail
