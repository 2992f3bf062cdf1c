#include "file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <random>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace simdlife::cli {
namespace {

namespace fs = std::filesystem;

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

Draft::Draft(const fs::path& path) : target_(fs::absolute(path)) {
  // fs::status refuses a loop of links, and passes a link to a file that does not exist yet.
  const fs::file_status old = fs::status(target_);
  while (fs::is_symlink(target_)) target_ = target_.parent_path() / fs::read_symlink(target_);
  const mode_t mode = fs::exists(old) ? static_cast<mode_t>(old.permissions()) & 0777U : 0666U;
  // A process number would not be unique across machines.
  temporary_ =
      target_.parent_path() / (".simdlife-" + std::to_string(std::random_device()()) + ".tmp");
  const int descriptor = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  if (descriptor < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
  }
  if (fs::exists(old)) ::fchmod(descriptor, mode);  // undoes the umask
  ::close(descriptor);
}

Draft::~Draft() {
  if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void Draft::commit() {
  fs::rename(temporary_, target_);
  temporary_.clear();
}

}  // namespace simdlife::cli
