// Where cells are written, and how.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <utility>

#include <simdlife/io/output_file.hpp>
#include <simdlife/io/pattern.hpp>

namespace simdlife::io {

/// A file, which appears whole or not at all, or a stream, which should be in binary mode. A file
/// whose name ends in ".gz" is compressed.
class Destination {
 public:
  Destination(std::filesystem::path path) : path_(std::move(path)) {}
  Destination(const std::string& path) : path_(path) {}
  Destination(const char* path) : path_(path) {}
  Destination(std::ostream& stream) : stream_(&stream) {}
  /// An empty file, which is written but left for the caller to commit.
  Destination(OutputFile& file) : path_(file.path()), file_(&file) {}

  [[nodiscard]] const std::filesystem::path& path() const noexcept { return path_; }
  [[nodiscard]] std::ostream* stream() const noexcept { return stream_; }  ///< Null for a file.
  [[nodiscard]] OutputFile* file() const noexcept { return file_; }  ///< Null unless it was given.

 private:
  std::filesystem::path path_;
  std::ostream* stream_ = nullptr;
  OutputFile* file_ = nullptr;
};

/// In a picture, a square of `cells` a side is drawn as one of `pixels` a side.
struct Scale {
  std::int64_t pixels = 1;
  std::int64_t cells = 1;
};

/// An aggregate that grows only at its end.
struct WriteOptions {
  /// None: that of the file's extension or, if it has none, the one that was read, or else RLE.
  /// What was read as a macrocell is written as RLE too.
  std::optional<Format> format{};
  std::optional<Scale> scale{};  ///< For PNG and GIF. None: to suit a screen.

  /// For `evolve_and_write`: an npy of generations 0, `every`, 2 * `every`, ... with the shape
  /// (frames, rows, cols), or (boards, frames, rows, cols). On the plane they cover the whole run.
  /// If the run is stopped, no file is made.
  bool all_frames = false;

  /// For a RowStore: unless it is 0, its rows are so many boards, which go as a batch into an npy.
  std::size_t boards = 0;

  // The rest are for PNG and GIF.

  /// The cells shown. None: a whole board or, on the plane, the action with a margin round it.
  std::optional<Rect> window{};
  std::optional<std::int64_t> margin{};  ///< In cells. None: to suit the picture.
  /// As 0xRRGGBB. None: light or dark, to stand out against the other; for both, light on dark.
  std::optional<std::uint32_t> live_colour{};
  std::optional<std::uint32_t> dead_colour{};
  double frame_rate = 0;  ///< Frames a second, up to 50. 0: the default.
};

/// Throws now what writing there would throw later: std::invalid_argument for a format that is
/// unknown or only read, and std::system_error for a file that cannot be made. Leaves nothing.
void check_writable(const Destination& to, const WriteOptions& options = {});

/// Writes a board that need not fit in memory, with dead edges. PBM, npy, CSV, JSON, RLE and
/// macrocell take a few rows at a time; for the other formats it is loaded, within the default
/// memory limit.
void write(RowStore& board, const Destination& to, const WriteOptions& options = {});

}  // namespace simdlife::io
