#include <simdlife/io/output_file.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <mutex>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "streams/file_access.hpp"

namespace simdlife::io {
namespace {

namespace fs = std::filesystem;

// The files that have a temporary name.
struct Unfinished {
  std::recursive_mutex mutex;
  std::vector<const OutputFile*> files;
};

// Never destroyed, as a signal may come while the process exits.
Unfinished& unfinished() {
  static auto* const instance = new Unfinished;
  return *instance;
}

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

fs::path folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

// Is this an entry of /dev/fd or of /proc/PID/fd, under any name for that folder?
bool names_a_descriptor(const fs::path& path) {
  std::error_code ignored;
  const fs::path folder = fs::weakly_canonical(folder_of(path), ignored);
  return folder == "/dev/fd" ||
         (folder.filename() == "fd" && folder.string().starts_with("/proc/"));
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet. It stops at a
// descriptor, whose file somebody has open, and in a loop, which `stat` then reports.
fs::path follow_links(fs::path path) {
  constexpr int max_links = 40;
  for (int links = 0; links < max_links && !names_a_descriptor(path); ++links) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return path;
}

// The descriptor of this process that the path leads to. Throws if that is not open for writing.
std::optional<int> own_descriptor(const fs::path& path) {
  const fs::path target = follow_links(path);
  const std::string name = target.filename().string();
  std::error_code ignored;
  int descriptor = -1;
  if (std::from_chars(name.data(), name.data() + name.size(), descriptor).ptr !=
          name.data() + name.size() ||
      !(fs::equivalent(folder_of(target), "/dev/fd", ignored) ||
        fs::equivalent(folder_of(target), "/proc/thread-self/fd", ignored))) {
    // Another process's, such as the shell's, may be the one that this process was given.
    const bool shared = names_a_descriptor(target) && fs::equivalent(target, "/dev/fd/1", ignored);
    return shared ? std::optional(STDOUT_FILENO) : std::nullopt;
  }
  const int flags = ::fcntl(descriptor, F_GETFL);
  if (flags < 0 || (flags & O_ACCMODE) == O_RDONLY) fail(path, EBADF);
  return descriptor;
}

// In a folder such as /tmp, a file that all may write is still replaced only by an owner.
bool is_stuck(const fs::path& target, const struct stat& file) {
  struct stat folder {};
  const uid_t user = ::geteuid();
  return ::stat(folder_of(target).c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) != 0 &&
         user != 0 && user != folder.st_uid && user != file.st_uid;
}

std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

// A file that vanishes with the process, unless it is linked. -1 where that cannot be had.
int open_unnamed([[maybe_unused]] const fs::path& folder, [[maybe_unused]] mode_t mode) {
#if defined(O_TMPFILE)
  const int descriptor = ::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
  if (descriptor < 0 || ::access(link_to(descriptor).c_str(), F_OK) == 0) return descriptor;
  ::close(descriptor);
#endif
  return -1;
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
#elif defined(F_FULLFSYNC)
  // On macOS, fsync leaves the data in the drive's cache. Not every file system has this.
  if (::fcntl(descriptor, F_FULLFSYNC) == 0) return true;
  if (errno == EIO || errno == ENOSPC) return false;
#endif
  return ::fsync(descriptor) == 0 || errno == EINVAL;
}

}  // namespace

bool OutputFile::is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || names_a_descriptor(follow_links(path));
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (!is_stream(path_)) {
    open_temporary();
    return;
  }
  // Opened anew, a regular file would have a second position, and the two would overwrite each
  // other.
  const std::optional<int> own = own_descriptor(path_);
  descriptor_ = own ? ::fcntl(*own, F_DUPFD_CLOEXEC, 0)
                    : ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  if (descriptor_ < 0) {
    fail(path_);
  }
}

void OutputFile::open_temporary() {
  target_ = follow_links(path_);
  struct stat old {};
  const bool exists = ::stat(path_.c_str(), &old) == 0;
  if (exists ? ::access(target_.c_str(), W_OK) != 0 : errno != ENOENT) fail(path_);
  if (target_.empty()) fail(path_, ENOENT);
  if (exists && S_ISDIR(old.st_mode)) fail(path_, EISDIR);
  if (exists && is_stuck(target_, old)) fail(path_, EPERM);
  const mode_t mode = exists ? 0600U : 0666U;
  descriptor_ = open_unnamed(folder_of(target_), mode);
  if (descriptor_ < 0) {
    take_name([&](const char* name) {
      descriptor_ = ::open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
      return descriptor_ >= 0;
    });
  }
  if (exists && !detail::copy_access(target_.c_str(), old, descriptor_)) {
    const int error = errno;
    discard();
    fail(path_, error);
  }
}

// `create` fails with EEXIST for a name that is taken.
void OutputFile::take_name(const std::function<bool(const char*)>& create) {
  const std::lock_guard lock(unfinished().mutex);
  unfinished().files.reserve(unfinished().files.size() + 1);
  for (unsigned attempt = 0; temporary_.empty(); ++attempt) {
    fs::path name = target_.parent_path() / (".simdlife-" + std::to_string(::getpid()) + "-" +
                                             std::to_string(attempt) + ".tmp");
    if (create(name.c_str())) {
      temporary_ = std::move(name);
    } else if (errno != EEXIST) {
      fail(path_);
    }
  }
  unfinished().files.push_back(this);
}

const fs::path& OutputFile::temporary() {
  if (!target_.empty() && temporary_.empty()) {
    const std::string link = link_to(descriptor_);
    take_name([&](const char* name) {
      return ::linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    });
  }
  return temporary_;
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::discard() {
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
    } else if (errno == EAGAIN) {  // a shared descriptor may have been made non-blocking
      pollfd room{descriptor_, POLLOUT, 0};
      ::poll(&room, 1, -1);
    } else if (errno != EINTR) {
      fail(path_);
    }
  }
}

// Does all that may take long or fail, short of the naming.
void OutputFile::make_whole() {
  // An old file gives way only to one that is on the disk. A new one need not wait for that. Its
  // rights are taken again, as they may have changed during a long run.
  struct stat old {};
  if (!target_.empty() && ::stat(target_.c_str(), &old) == 0 &&
      !(detail::copy_access(target_.c_str(), old, descriptor_) && flush_to_disk(descriptor_))) {
    fail(path_);
  }
  // NFS reports a failed write at any close, but a file with no name must stay open.
  const int copy = ::fcntl(descriptor_, F_DUPFD_CLOEXEC, 0);
  if (copy < 0 || ::close(copy) != 0) fail(path_);
}

void OutputFile::commit() {
  OutputFile* const self = this;
  commit({&self, 1}, [] {});
}

void OutputFile::commit(std::span<OutputFile* const> files,
                        const std::function<void()>& last_step) {
  for (OutputFile* file : files) file->make_whole();
  last_step();
  const std::lock_guard lock(unfinished().mutex);
  for (OutputFile* file : files) file->temporary();  // a link cannot replace a file
  for (OutputFile* file : files) {
    ::close(std::exchange(file->descriptor_, -1));
    if (file->target_.empty()) continue;
    if (std::rename(file->temporary_.c_str(), file->target_.c_str()) != 0) fail(file->path_);
    std::erase(unfinished().files, file);
    file->temporary_.clear();
  }
}

void OutputFile::abandon_all() {
  unfinished().mutex.lock();
  for (const OutputFile* file : unfinished().files) {
    ::unlink(file->temporary_.c_str());
  }
}

void OutputFile::check(const fs::path& path) {
  if (!is_stream(path)) {
    OutputFile(path).temporary();
  } else if (!own_descriptor(path) && ::access(path.c_str(), W_OK) != 0) {
    fail(path);  // opening a pipe and closing it would end it
  }
}

}  // namespace simdlife::io
