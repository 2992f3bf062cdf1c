// A file that appears whole or not at all: it is written under another name, then renamed.
#pragma once

#include <filesystem>
#include <string_view>

#include <simdlife/detail/language.hpp>

namespace simdlife {

/// A symbolic link is followed, and a replaced file keeps its permissions. Devices and pipes, which
/// cannot be replaced, are written directly. Failures throw std::system_error.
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

  /// Of the temporary file, which can be read too.
  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] const std::filesystem::path& temporary() const { return temporary_; }

  /// Is this written directly, with no temporary file?
  static bool is_stream(const std::filesystem::path& path);

  /// Throws now if `path` could not be written later. Leaves nothing behind.
  static void check(const std::filesystem::path& path);

  /// For a process that a signal is about to end: removes every temporary file, and blocks for ever
  /// any thread that would make or commit one. Returns whether a file has ever been committed.
  static bool abandon_all();

 private:
  void open_temporary();

  std::filesystem::path path_;       // as the user gave it
  std::filesystem::path target_;     // with links followed
  std::filesystem::path temporary_;  // empty when writing directly
  int descriptor_ = -1;
  bool replaces_a_file_ = false;
};

}  // namespace simdlife
