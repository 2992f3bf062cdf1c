// Files that several ranks use at once. Failures throw std::runtime_error.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <span>
#include <string>

namespace simdlife::cli {

// One rank's access by MPI-IO. Nothing here is collective, so a rank that fails holds up no other.
class RankFile {
 public:
  // `failure` starts every error's message, as in "cannot read x.pbm".
  RankFile(const std::string& path, int mode, std::string failure);
  ~RankFile();
  RankFile(const RankFile&) = delete;
  RankFile& operator=(const RankFile&) = delete;

  // Each takes less than 2 GiB.
  void read(std::uint64_t offset, std::span<std::uint8_t> bytes);
  void write(std::uint64_t offset, std::span<const std::uint8_t> bytes);

  // Puts what was written on the disk, and closes the file.
  void finish();

 private:
  void check(int result) const;

  MPI_File file_ = MPI_FILE_NULL;
  std::string failure_;
};

}  // namespace simdlife::cli
