// `read`, for a caller that can take a plane.
#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// Unless `tree` is null, a macrocell's cells may go there, and not into the pattern.
Pattern read_file(const std::filesystem::path& path, const ReadOptions& options,
                  std::optional<Plane>* tree);
Pattern read_stream(std::istream& stream, const ReadOptions& options, std::optional<Plane>* tree);

}  // namespace simdlife::io::detail
