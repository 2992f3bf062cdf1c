#include <simdlife/io/output_file.hpp>

#include <cerrno>
#include <mutex>
#include <random>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "system/files.hpp"
#include "text/text.hpp"

namespace simdlife::io {
namespace {

namespace fs = std::filesystem;
namespace os = detail::files;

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
  throw std::system_error(error, std::generic_category(), "cannot write " + detail::name_of(path));
}

}  // namespace

bool OutputFile::is_stream(const fs::path& path) { return os::is_stream(path); }

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  if (is_stream(path_)) {
    descriptor_ = os::open_stream(path_);
    if (descriptor_ < 0) fail(path_);
    return;
  }
  target_ = os::follow_links(path_);
  if (!os::may_replace(target_)) fail(path_);
  descriptor_ = os::create_unnamed(target_);
  if (descriptor_ < 0) {
    take_name([&](const fs::path& name) {
      descriptor_ = os::create(target_, name);
      return descriptor_ >= 0;
    });
  }
  if (!os::take_rights(target_, descriptor_)) {
    const int error = errno;
    discard();
    fail(path_, error);
  }
}

// `create` fails with EEXIST for a name that is taken.
void OutputFile::take_name(const std::function<bool(const fs::path&)>& create) {
  const std::lock_guard lock(unfinished().mutex);
  unfinished().files.reserve(unfinished().files.size() + 1);
  for (unsigned number = std::random_device()(); temporary_.empty(); ++number) {
    fs::path name = target_.parent_path() / (".simdlife-" + std::to_string(number) + ".tmp");
    if (create(name)) {
      temporary_ = std::move(name);
    } else if (errno != EEXIST) {
      fail(path_);
    }
  }
  unfinished().files.push_back(this);
}

const fs::path& OutputFile::temporary() {
  if (!target_.empty() && temporary_.empty()) {
    take_name([&](const fs::path& name) { return os::give_name(descriptor_, name); });
  }
  return temporary_;
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::discard() {
  if (descriptor_ >= 0) os::close(descriptor_);
  if (!temporary_.empty()) {
    const std::lock_guard lock(unfinished().mutex);
    std::error_code ignored;
    fs::remove(temporary_, ignored);
    std::erase(unfinished().files, this);
  }
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const std::int64_t written = os::append(descriptor_, bytes);
    if (written < 0) fail(path_);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

// Does all that may take long or fail, short of the naming.
void OutputFile::make_whole() {
  if (!target_.empty() && !os::make_whole(target_, descriptor_)) fail(path_);
  // NFS reports a failed write at any close, but a file with no name must stay open.
  const int copy = os::duplicate(descriptor_);
  if (copy < 0 || !os::close(copy)) fail(path_);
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
    os::close(std::exchange(file->descriptor_, -1));
    if (file->target_.empty()) continue;
    if (!os::replace(file->target_, file->temporary_)) fail(file->path_);
    std::erase(unfinished().files, file);
    file->temporary_.clear();
  }
}

void OutputFile::abandon_all() {
  unfinished().mutex.lock();
  std::error_code ignored;
  for (const OutputFile* file : unfinished().files) fs::remove(file->temporary_, ignored);
}

void OutputFile::check(const fs::path& path) {
  if (!is_stream(path)) {
    OutputFile(path).temporary();
  } else if (!os::may_write_stream(path)) {
    fail(path);
  }
}

}  // namespace simdlife::io
