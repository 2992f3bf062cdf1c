#include <simdlife/output_file.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <mutex>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

namespace simdlife {
namespace {

namespace fs = std::filesystem;

// The files that have a temporary name.
struct Unfinished {
  std::mutex mutex;
  std::vector<const OutputFile*> files;
  bool any_committed = false;
};

// Never destroyed, as a signal may come while the process exits.
Unfinished& unfinished() {
  static auto* const instance = new Unfinished;
  return *instance;
}

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(const fs::path& path) {
  constexpr int max_links = 40;
  fs::path target = path;
  std::error_code ignored;
  for (int links = 0; fs::is_symlink(target, ignored); ++links) {
    if (links == max_links) {
      fail(path, ELOOP);
    }
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

// Waits until the file is on the disk. No signal can end a process while it waits, so that goes a
// slice at a time, with the next one already on its way. Returns false and sets errno if it fails.
bool flush_to_disk(int descriptor) {
#if defined(SYNC_FILE_RANGE_WRITE)
  constexpr off_t slice = off_t{8} << 20;
  constexpr unsigned wait =
      SYNC_FILE_RANGE_WAIT_BEFORE | SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER;
  const off_t size = ::lseek(descriptor, 0, SEEK_END);
  for (off_t at = 0; size - at > slice; at += slice) {
    if (::sync_file_range(descriptor, at + slice, slice, SYNC_FILE_RANGE_WRITE) != 0 ||
        ::sync_file_range(descriptor, at, slice, wait) != 0) {
      if (errno == ENOSYS || errno == EINVAL || errno == EPERM) break;  // slices cannot be had
      return false;  // fsync would not report the same failed write again
    }
  }
#endif
  return ::fsync(descriptor) == 0 || errno == EINVAL;
}

}  // namespace

// /dev/stdout and its like may lead to a regular file, which the shell has open.
bool OutputFile::is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd";
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (!is_stream(path_)) {
    open_temporary();
    return;
  }
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor_ < 0) {
    fail(path_);
  }
}

void OutputFile::open_temporary() {
  target_ = follow_links(path_);
  struct stat old {};
  const bool exists = ::stat(target_.c_str(), &old) == 0;
  if (exists ? ::access(target_.c_str(), W_OK) != 0 : errno != ENOENT) {
    fail(path_);
  }
  if (exists && S_ISDIR(old.st_mode)) {
    fail(path_, EISDIR);
  }
  const mode_t mode = exists ? old.st_mode & 0777U : 0666U;
  const std::lock_guard lock(unfinished().mutex);
  unfinished().files.reserve(unfinished().files.size() + 1);
  for (unsigned attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = target_.parent_path() / (".simdlife-" + std::to_string(::getpid()) + "-" +
                                          std::to_string(attempt) + ".tmp");
    descriptor_ = ::open(temporary_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor_ < 0 && errno != EEXIST) {
      fail(path_);
    }
  }
  unfinished().files.push_back(this);
  replaces_a_file_ = exists;
  if (exists) {
    ::fchmod(descriptor_, mode);  // undoes the umask; some file systems have no modes to set
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
  if (!temporary_.empty()) {
    const std::lock_guard lock(unfinished().mutex);
    ::unlink(temporary_.c_str());
    std::erase(unfinished().files, this);
  }
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      fail(path_);
    }
  }
}

void OutputFile::commit() {
  const bool replaces = !temporary_.empty();
  // An old file gives way only to one that is on the disk. A new one need not wait for that.
  if ((replaces_a_file_ && !flush_to_disk(descriptor_)) ||
      ::close(std::exchange(descriptor_, -1)) != 0) {
    fail(path_);
  }
  if (replaces) {
    const std::lock_guard lock(unfinished().mutex);
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) {
      fail(path_);
    }
    std::erase(unfinished().files, this);
    unfinished().any_committed = true;
    temporary_.clear();
  }
}

bool OutputFile::abandon_all() {
  unfinished().mutex.lock();
  for (const OutputFile* file : unfinished().files) {
    ::unlink(file->temporary_.c_str());
  }
  return unfinished().any_committed;
}

void OutputFile::check(const fs::path& path) {
  if (!is_stream(path)) {
    const OutputFile trial(path);
  } else if (::access(path.c_str(), W_OK) != 0) {  // opening a pipe and closing it would end it
    fail(path);
  }
}

}  // namespace simdlife
