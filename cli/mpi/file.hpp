// Files that several ranks use at once. Failures throw std::runtime_error.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace simdlife::cli {

// One rank's access. Nothing here is collective, so a rank that fails holds up no other. It does
// not use MPI-IO: Open MPI, up to 5.0.9 at least, overruns a buffer of 256 bytes with a long path.
class RankFile {
 public:
  // `flags` are those of `open`. `failure` starts every error's message, as in "cannot read x.pbm".
  RankFile(const std::string& path, int flags, std::string failure);
  ~RankFile();
  RankFile(const RankFile&) = delete;
  RankFile& operator=(const RankFile&) = delete;

  void read(std::uint64_t offset, std::span<std::uint8_t> bytes);
  void write(std::uint64_t offset, std::span<const std::uint8_t> bytes);

  // Puts what was written on the disk, and closes the file.
  void finish();

 private:
  [[noreturn]] void fail() const;
  void lock(short type, std::uint64_t offset, std::size_t bytes) const;

  std::string failure_;
  int descriptor_;
};

}  // namespace simdlife::cli
