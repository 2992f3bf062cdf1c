// Files that several ranks use at once. Failures throw std::runtime_error.
#pragma once

#include <mpi.h>

#include <cstdint>
#include <filesystem>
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

// A file under a temporary name that every rank can open. It is removed unless it is committed.
// A symbolic link is followed, and a replaced file keeps its permissions.
class Draft {
 public:
  explicit Draft(const std::filesystem::path& path);
  ~Draft();
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;

  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }
  void commit();

 private:
  std::filesystem::path target_;
  std::filesystem::path temporary_;
};

}  // namespace simdlife::cli
