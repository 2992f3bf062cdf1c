// A file that appears whole or not at all: it takes its name only once it is written.
#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string_view>

#include <simdlife/backend.hpp>  // For its one clear error before C++20.

namespace simdlife::io {

/// A symbolic link is followed. A replaced file keeps its permissions and ACL, and its owner and
/// group if the process may set them; its other hard links keep the old content. Devices, pipes and
/// open descriptors, such as /dev/stdout, are written directly. Failures throw std::system_error.
/// On Windows it keeps its access list and not its owner, and one that is open cannot be replaced.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  ~OutputFile();  // discards what was not committed
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  OutputFile(OutputFile&&) = delete;
  OutputFile& operator=(OutputFile&&) = delete;

  void write(std::string_view bytes);
  void commit();

  /// Commits several. `last_step` runs when all are whole, and if it throws no file is changed.
  static void commit(std::span<OutputFile* const> files, const std::function<void()>& last_step);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Of the temporary file, which can be read too.
  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// A name by which other processes can open the temporary file. Where it can, the file has none
  /// until this is called, so that a process that is killed leaves nothing.
  const std::filesystem::path& temporary();

  /// Is this written directly, with no temporary file?
  static bool is_stream(const std::filesystem::path& path);

  /// Throws now if `path` could not be written later. Leaves nothing behind.
  static void check(const std::filesystem::path& path);

  /// For a process that a signal is about to end: removes every temporary file, and blocks for ever
  /// any thread that would make or commit one.
  static void abandon_all();

 private:
  void take_name(const std::function<bool(const std::filesystem::path&)>& create);
  void make_whole();
  void discard();

  std::filesystem::path path_;       // as the user gave it
  std::filesystem::path target_;     // with links followed; empty when writing directly
  std::filesystem::path temporary_;  // empty while the file has no name
  int descriptor_ = -1;
};

}  // namespace simdlife::io
