// What a file holds, and reading and writing it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include <simdlife/geometry.hpp>
#include <simdlife/simdlife.hpp>

namespace simdlife::io {

/// A file format. The list grows only at its end. `life105` and `mcl` are only read, and `gif` only
/// written.
enum class Format { json, rle, csv, pbm, npy, cells, life105, life106, mc, apgcode, png, gif, mcl };

/// Live cells as runs in reading order. Empty space costs nothing, and a run about two bytes.
class Runs {
 public:
  /// Adds a run, joining it to the last one if they touch. Throws std::invalid_argument if it is
  /// empty, does not lie after the last one, or has a coordinate beyond 10^18 either way.
  void append(Run run);

  /// Calls `visit(Run)` for every run, top to bottom and left to right. No two of them touch.
  template <class Visit>
  void for_each(Visit visit) const {
    Run run;
    auto anchor = anchors_.begin();
    for (const Step step : steps_) {
      run = step.length == 0 ? *anchor++ : Run{run.x + run.length + step.gap, run.y, step.length};
      visit(Run{run});
    }
    if (last_.length != 0) {
      visit(Run{last_});
    }
  }

  /// The bytes of memory held.
  [[nodiscard]] std::size_t memory() const noexcept;

 private:
  // A run relative to the one before it. Length 0 stands for the next entry of anchors_.
  struct Step {
    std::uint8_t gap;
    std::uint8_t length;
  };

  std::vector<Step> steps_;
  std::vector<Run> anchors_;
  Run stored_;  // the run that steps_ ends with
  Run last_;    // may still grow, so it is not in steps_ yet
};

/// The size of a board, in cells.
struct Size {
  static constexpr std::int64_t max_side = 2'147'483'647;

  std::int64_t width = 0;
  std::int64_t height = 0;
};

using simdlife::Bounds;

/// Boards of one size, as a three-dimensional npy holds them. No other format can.
struct Batch {
  std::size_t count = 0;
  std::size_t rows = 0;
  std::size_t cols = 0;
  std::vector<std::uint8_t> cells{};  ///< A byte each.

  [[nodiscard]] BatchView view() { return {cells, count, rows, cols}; }
  [[nodiscard]] ConstBatchView view() const { return {cells, count, rows, cols}; }

  friend bool operator==(const Batch&, const Batch&) = default;
};

/// What a file holds. An aggregate that grows only at its end.
struct Pattern {
  /// A board or a Batch for a grid file, and Runs for a pattern file. A board has the size and
  /// place of `bounds->area`; with no bounds its top left cell is (0, 0).
  std::variant<Runs, PackedBoard, Batch> cells{};
  std::optional<Bounds> bounds{};  ///< None: the infinite plane.
  Rule rule{};
  std::int64_t generation = 0;
  std::string name{};
  std::string author{};
  std::vector<std::string> comments{};
  Format format = Format::rle;          ///< What it was read as. `write` ignores it.
  std::vector<std::string> warnings{};  ///< What `read` found doubtful. `write` ignores them.

  /// For a board under B0. True, as from a pattern file: the cells are those that differ from the
  /// background, as in Golly. False, as from a grid: they are the live ones. `write` converts.
  bool relative = false;

  /// With no `bounds`: the plane is cut down to a strip or a tube, whose infinite side is 0.
  std::optional<Bounds> strip{};

  /// Under a rule of more than two states, `cells` holds all that are not dead, and this has their
  /// states in reading order. Empty: all are alive. A Batch has the states in its own bytes.
  std::vector<std::uint8_t> states{};
};

/// What overrides the file. An aggregate that grows only at its end.
struct ReadOptions {
  std::optional<Format> format{};  ///< None: tell it from the content.
  std::optional<Rule> rule{};      ///< Replaces the file's rule, and keeps its bounds.
  std::optional<Size> size{};      ///< Centres the cells in bounds of this size.
  std::size_t memory_limit = 0;    ///< In bytes. 0: half of what the process may have.
  std::optional<Edges> edge{};     ///< Replaces the edge of the bounds, which there must be.
  bool infinite = false;           ///< Drops the bounds: the cells go on the plane.

  /// Called now and then with the fraction of a file that has been read. It may throw, to stop.
  std::function<void(double)> on_progress{};

  /// 0xRRGGBB, of the live cells in a PNG that simdlife did not write. None: not the ground's.
  std::optional<std::uint32_t> live_colour{};

  std::optional<Bounds> strip{};  ///< Centres the cells on this, in place of any bounds.
};

/// A request that these cells cannot meet, with the option that bears on it.
class OptionError : public std::invalid_argument {
 public:
  enum Option { size, memory_limit, format, scale };

  OptionError(Option option, const std::string& cause) : invalid_argument(cause), option_(option) {}

  [[nodiscard]] Option option() const noexcept { return option_; }

 private:
  Option option_;
};

/// Input that is no pattern, or is beyond a limit. `what()` is "FILE:LINE: CAUSE".
class ParseError : public std::runtime_error {
 public:
  ParseError(const std::string& file, std::uint64_t line, const std::string& cause);

  /// As it was named, or "<input>" for a stream.
  [[nodiscard]] std::string file() const { return {what(), file_length_}; }

  /// The line of the fault, counted from 1.
  [[nodiscard]] std::uint64_t line() const noexcept { return line_; }

 private:
  std::size_t file_length_;
  std::uint64_t line_;
};

/// Reads one pattern. Throws ParseError for bad content, std::system_error if the input cannot be
/// read, and std::invalid_argument for options that cannot apply. A stream should be in binary
/// mode, and may be read past the pattern's end.
[[nodiscard]] Pattern read(const std::filesystem::path& path, const ReadOptions& options = {});
[[nodiscard]] Pattern read(std::istream& stream, const ReadOptions& options = {});

/// A board or a batch with the options' rule, size, edge and strip, as if it had been read so.
[[nodiscard]] Pattern overridden(Pattern grid, const ReadOptions& options);

/// Writes a pattern. A file appears whole or not at all; with no `format`, its extension decides.
/// Throws std::system_error if the output cannot be written, and std::invalid_argument for an
/// unknown extension or for cells that do not fit the pattern's bounds.
void write(const Pattern& pattern, const std::filesystem::path& path,
           std::optional<Format> format = std::nullopt);
void write(const Pattern& pattern, std::ostream& stream, Format format);

/// The pattern's cells on a new board that covers its bounds or, with none, its live cells. Throws
/// std::invalid_argument if that needs more than `memory_limit` bytes (0: as in ReadOptions), or if
/// the cells do not fit the bounds. Under B0 a `relative` board becomes a literal one, as `evolve`
/// needs it, or with dead edges is refused.
[[nodiscard]] PackedBoard to_board(const Pattern& pattern, std::size_t memory_limit = 0);

/// The states of the cells in an area: by default, that of `to_board`. Relative cells stay so.
[[nodiscard]] Board to_bytes(const Pattern& pattern, std::optional<Rect> area = std::nullopt,
                             std::size_t memory_limit = 0);

/// The way back: a board with dead edges. Throws std::invalid_argument for a byte that is no state.
[[nodiscard]] Pattern from_bytes(ConstBoardView cells, const Rule& rule);

/// The pattern's live cells and generation on a new plane, where its bounds no longer hold, but its
/// strip does. Throws std::invalid_argument as `to_board` does, and before much more than the limit
/// is taken.
[[nodiscard]] Plane to_plane(const Pattern& pattern, std::size_t memory_limit = 0);

/// The way back, for `Pattern::cells`. Throws std::out_of_range for a cell beyond 10^18 either way,
/// and OptionError for a tree that, expanded, would exceed the default memory limit.
[[nodiscard]] Runs to_runs(const Plane& plane);

}  // namespace simdlife::io
