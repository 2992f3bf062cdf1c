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

// Throws OptionError for a batch that is given a size other than its own.
void check_batch_size(const Pattern& pattern, const ReadOptions& options);

}  // namespace simdlife::io::detail
