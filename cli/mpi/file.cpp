#include "file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>
#include <system_error>
#include <utility>

namespace simdlife::cli {

RankFile::RankFile(const std::string& path, int flags, std::string failure)
    : failure_(std::move(failure)), descriptor_(::open(path.c_str(), flags | O_CLOEXEC)) {
  if (descriptor_ < 0) fail();
}

RankFile::~RankFile() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void RankFile::fail() const { throw std::system_error(errno, std::generic_category(), failure_); }

// Unless a range is locked, an NFS client may write back whole pages, over a neighbour's rows. No
// two ranks' ranges meet, and a file system that has no locks is written without.
void RankFile::lock(short type, std::uint64_t offset, std::size_t bytes) const {
  struct flock range {};
  range.l_type = type;
  range.l_whence = SEEK_SET;
  range.l_start = static_cast<off_t>(offset);
  range.l_len = static_cast<off_t>(bytes);
  ::fcntl(descriptor_, F_SETLK, &range);
}

void RankFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) {
  while (!bytes.empty()) {
    const auto count = ::pread(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count == 0) throw std::runtime_error(failure_ + ": it ends too soon");
    if (count > 0) {
      offset += static_cast<std::uint64_t>(count);
      bytes = bytes.subspan(static_cast<std::size_t>(count));
    } else if (errno != EINTR) {
      fail();
    }
  }
}

void RankFile::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  lock(F_WRLCK, offset, bytes.size());
  for (auto rest = bytes; !rest.empty();) {
    const auto at = static_cast<off_t>(offset + bytes.size() - rest.size());
    const auto count = ::pwrite(descriptor_, rest.data(), rest.size(), at);
    if (count < 0 && errno != EINTR) fail();
    if (count > 0) rest = rest.subspan(static_cast<std::size_t>(count));
  }
  lock(F_UNLCK, offset, bytes.size());
}

void RankFile::finish() {
  if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();
  if (::close(std::exchange(descriptor_, -1)) != 0) fail();
}

}  // namespace simdlife::cli
