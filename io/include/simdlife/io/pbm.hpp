// The parts of a binary PBM, for a program that moves its bytes by itself, as MPI ranks do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <simdlife/io/pattern.hpp>

namespace simdlife::io {

/// Where a file's rows lie. Each has `(size.width + 7) / 8` bytes.
struct PbmLayout {
  Size size{};
  std::uint64_t offset = 0;
  std::vector<std::string> warnings{};
};

/// Throws as `read` does, and std::invalid_argument unless it is an uncompressed binary PBM in a
/// regular file.
[[nodiscard]] PbmLayout locate_pbm(const std::filesystem::path& path);

/// What comes before the rows of a new file.
[[nodiscard]] std::string pbm_header(Size size);

/// As many whole rows as `bytes` holds, in the file's order of bits.
void get_pbm_rows(const PackedBoard& board, std::size_t first_row, std::span<std::uint8_t> bytes);
void set_pbm_rows(PackedBoard& board, std::size_t first_row, std::span<const std::uint8_t> bytes);

}  // namespace simdlife::io
