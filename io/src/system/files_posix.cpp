#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <system_error>

#include "system/access_posix.hpp"
#include "system/files.hpp"

namespace simdlife::io::detail::files {
namespace {

namespace fs = std::filesystem;

bool fails_with(int error) {
  errno = error;
  return false;
}

template <class Call>
std::int64_t uninterrupted(Call call) {
  std::int64_t done = call();
  while (done < 0 && errno == EINTR) done = call();
  return done;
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

// The descriptor of this process that the path leads to.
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

// Until it has the rights of an old file, nobody else may open it.
mode_t first_mode(const fs::path& target) {
  return ::access(target.c_str(), F_OK) == 0 ? 0600 : 0666;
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

int open_to_read(const Path& path) { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); }

int open_scratch(const Path& folder) {
  std::string path = folder / "simdlife-XXXXXX";
  const int descriptor = ::mkostemp(path.data(), O_CLOEXEC);
  if (descriptor >= 0) ::unlink(path.c_str());
  return descriptor;
}

int duplicate(int descriptor) { return ::fcntl(descriptor, F_DUPFD_CLOEXEC, 0); }

bool close(int descriptor) { return ::close(descriptor) == 0; }

std::int64_t read_at(int descriptor, std::uint64_t offset, std::span<std::uint8_t> bytes) {
  return uninterrupted(
      [&] { return ::pread(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
}

std::int64_t write_at(int descriptor, std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  return uninterrupted(
      [&] { return ::pwrite(descriptor, bytes.data(), bytes.size(), static_cast<off_t>(offset)); });
}

std::int64_t append(int descriptor, std::string_view bytes) {
  const auto done = uninterrupted([&] { return ::write(descriptor, bytes.data(), bytes.size()); });
  if (done >= 0 || errno != EAGAIN) return done;
  pollfd room{descriptor, POLLOUT, 0};  // a shared descriptor may have been made non-blocking
  ::poll(&room, 1, -1);
  return 0;
}

bool is_stream(const Path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || names_a_descriptor(follow_links(path));
}

// Opening a pipe and closing it would end it.
bool may_write_stream(const Path& path) {
  const std::optional<int> own = own_descriptor(path);
  if (!own) return ::access(path.c_str(), W_OK) == 0;
  const int flags = ::fcntl(*own, F_GETFL);
  return (flags >= 0 && (flags & O_ACCMODE) != O_RDONLY) || fails_with(EBADF);
}

// Opened anew, a regular file would have a second position, and the two would overwrite each other.
int open_stream(const Path& path) {
  const std::optional<int> own = own_descriptor(path);
  if (!own) return ::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOCTTY);
  return may_write_stream(path) ? duplicate(*own) : -1;
}

// Unlike fs::canonical, this follows a link to a file that does not exist yet. It stops at a
// descriptor, whose file somebody has open, and in a loop, which `stat` then reports.
Path follow_links(const Path& path) {
  Path end = path;
  constexpr int max_links = 40;
  for (int links = 0; links < max_links && !names_a_descriptor(end); ++links) {
    std::error_code no_link;
    const fs::path next = fs::read_symlink(end, no_link);
    if (no_link) break;
    end = end.parent_path() / next;
  }
  return end;
}

bool may_replace(const Path& target) {
  struct stat old {};
  if (::stat(target.c_str(), &old) != 0) return errno == ENOENT && !target.empty();
  if (::access(target.c_str(), W_OK) != 0) return false;
  if (S_ISDIR(old.st_mode)) return fails_with(EISDIR);
  return !is_stuck(target, old) || fails_with(EPERM);
}

int create_unnamed([[maybe_unused]] const Path& target) {
#if defined(O_TMPFILE)
  const int descriptor =
      ::open(folder_of(target).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, first_mode(target));
  if (descriptor < 0 || ::access(link_to(descriptor).c_str(), F_OK) == 0) return descriptor;
  ::close(descriptor);
#endif
  return -1;
}

int create(const Path& target, const Path& name) {
  return ::open(name.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, first_mode(target));
}

bool take_rights(const Path& target, int descriptor) {
  struct stat old {};
  return ::stat(target.c_str(), &old) != 0 || copy_access(target.c_str(), old, descriptor);
}

// An old file gives way only to one that is on the disk. A new one need not wait for that. Its
// rights are taken again, as they may have changed during a long run.
bool make_whole(const Path& target, int descriptor) {
  return ::access(target.c_str(), F_OK) != 0 ||
         (take_rights(target, descriptor) && flush_to_disk(descriptor));
}

bool give_name(int descriptor, const Path& name) {
  return ::linkat(AT_FDCWD, link_to(descriptor).c_str(), AT_FDCWD, name.c_str(),
                  AT_SYMLINK_FOLLOW) == 0;
}

bool replace(const Path& target, const Path& name) {
  return std::rename(name.c_str(), target.c_str()) == 0;
}

}  // namespace simdlife::io::detail::files
