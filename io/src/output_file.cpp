#include "output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>
#include <utility>

namespace simdlife::io::detail {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const fs::path& path, int error = errno) {
  throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

// /dev/stdout and its like may lead to a regular file, which the shell has open.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored) || path == "/dev/stdout" || path == "/dev/stderr" ||
         path.parent_path() == "/dev/fd" || path.parent_path() == "/proc/self/fd";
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

}  // namespace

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
  for (unsigned attempt = 0; descriptor_ < 0; ++attempt) {
    temporary_ = target_.parent_path() / (".simdlife-" + std::to_string(::getpid()) + "-" +
                                          std::to_string(attempt) + ".tmp");
    descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (descriptor_ < 0 && errno != EEXIST) {
      fail(path_);
    }
  }
  if (exists) {
    ::fchmod(descriptor_, mode);  // undoes the umask; some file systems have no modes to set
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) {
    ::close(descriptor_);
  }
  if (!temporary_.empty()) {
    ::unlink(temporary_.c_str());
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
  if ((replaces && ::fsync(descriptor_) != 0 && errno != EINVAL) ||
      ::close(std::exchange(descriptor_, -1)) != 0 ||
      (replaces && std::rename(temporary_.c_str(), target_.c_str()) != 0)) {
    fail(path_);
  }
  temporary_.clear();
}

void OutputFile::check(const fs::path& path) {
  if (!is_stream(path)) {
    const OutputFile trial(path);
  } else if (::access(path.c_str(), W_OK) != 0) {  // opening a pipe and closing it would end it
    fail(path);
  }
}

}  // namespace simdlife::io::detail
