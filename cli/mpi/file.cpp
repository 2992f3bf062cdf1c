#include "file.hpp"

#include <array>
#include <stdexcept>
#include <utility>

namespace simdlife::cli {
namespace {

bool moved_all(const MPI_Status& status, std::size_t bytes) {
  int count = 0;
  MPI_Get_count(&status, MPI_BYTE, &count);
  return std::cmp_equal(count, bytes);
}

}  // namespace

RankFile::RankFile(const std::string& path, int mode, std::string failure)
    : failure_(std::move(failure)) {
  check(MPI_File_open(MPI_COMM_SELF, path.c_str(), mode, MPI_INFO_NULL, &file_));
}

RankFile::~RankFile() {
  if (file_ != MPI_FILE_NULL) MPI_File_close(&file_);
}

void RankFile::check(int result) const {
  if (result == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> text{};
  int length = 0;
  MPI_Error_string(result, text.data(), &length);
  throw std::runtime_error(failure_ + ": " + text.data());
}

void RankFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) {
  MPI_Status status{};
  check(MPI_File_read_at(file_, static_cast<MPI_Offset>(offset), bytes.data(),
                         static_cast<int>(bytes.size()), MPI_BYTE, &status));
  if (!moved_all(status, bytes.size())) throw std::runtime_error(failure_ + ": it ends too soon");
}

void RankFile::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  MPI_Status status{};
  check(MPI_File_write_at(file_, static_cast<MPI_Offset>(offset), bytes.data(),
                          static_cast<int>(bytes.size()), MPI_BYTE, &status));
  if (!moved_all(status, bytes.size())) {
    throw std::runtime_error(failure_ + ": a write fell short; the disk may be full");
  }
}

void RankFile::finish() {
  check(MPI_File_sync(file_));
  MPI_File file = std::exchange(file_, MPI_FILE_NULL);
  check(MPI_File_close(&file));
}

}  // namespace simdlife::cli
