// A pattern that is running: what `simdlife run` does, as a class.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/io/output.hpp>
#include <simdlife/io/pattern.hpp>

namespace simdlife::io {

class Universe;

namespace detail {
class Holder;
}

/// How to run. None of it changes the cells. An aggregate that grows only at its end.
struct RunOptions {
  Backend backend = Backend::automatic;
  int threads = 1;               ///< The most; 0 is every core.
  std::size_t memory_limit = 0;  ///< In bytes. 0: the one that the universe was made with.

  /// Called now and then with the fraction done; false stops the run at a whole generation, and so
  /// does an exception. It may ask for `generation()`, the last whole one, but not for cells.
  std::function<bool(double)> on_progress{};

  /// Sees the universe at the start, after every `every` generations, and at the end.
  std::function<void(const Universe&)> on_frame{};
  /// For that and for the frames of a file. 0: one, or for a GIF the least odd number that gives up
  /// to 301 frames.
  std::int64_t every = 0;

  bool reference = false;  ///< Use the plain scalar loop. Only boards in memory can.
  const Tuning* tuning = nullptr;
  Algorithm algorithm = Algorithm::automatic;  ///< Boards heed only `dense`.

  std::uint64_t most_cells = 0;  ///< For `evolve_until_settled` on the plane. 0: the default.
};

/// Densities of live cells, in reading order.
struct Picture {
  static constexpr std::uint8_t brightest =
      15;  ///< No cell is dead. In shade 0, all are. Dying cells are dimmer.

  std::size_t rows = 0;
  std::size_t cols = 0;
  std::vector<std::uint8_t> shades{};
};

/// Owns a pattern's cells, rule, grid, edge, origin and generation. Positions are the pattern's
/// own. A universe that has been moved from can only be assigned to.
class Universe {
 public:
  /// With bounds it is a board, and with none the infinite plane. A large board holds only its live
  /// cells while they are few. The limit is as in ReadOptions. Throws std::invalid_argument if the
  /// cells disagree with the bounds.
  explicit Universe(Pattern pattern, std::size_t memory_limit = 0);

  /// As `read`, but a binary PBM or an npy that exceeds the memory limit stays on the disk. That
  /// file is never written: each run goes to a scratch file, in the folder for temporary files.
  /// A macrocell on the plane stays a tree, and may reach as far as the plane does.
  [[nodiscard]] static Universe open(const std::filesystem::path& path,
                                     const ReadOptions& options = {});
  [[nodiscard]] static Universe open(std::istream& stream, const ReadOptions& options = {});

  /// An apgcode, an object that a census names, or a classic such as "R-pentomino", "acorn",
  /// "Gosper gun" or "eater", in any letter case. Throws std::invalid_argument with the nearest
  /// names.
  [[nodiscard]] static Universe named(std::string_view name, const ReadOptions& options = {});

  /// On the infinite plane. The cells may come in any order, and more than once.
  [[nodiscard]] static Universe from_cells(std::vector<Point> cells, const Rule& rule = {},
                                           std::size_t memory_limit = 0);

  Universe(const Universe& other);
  Universe(Universe&& other) noexcept;
  Universe& operator=(Universe other) noexcept;
  ~Universe();

  /// Returns the generations completed. Throws std::invalid_argument, with nothing changed, for a
  /// run that cannot start, and what the plane's `evolve` throws as it grows. After any exception
  /// the cells are whole at `generation()`.
  ///
  /// From 2^17 generations between frames, a board or batch in memory skips whole periods once it
  /// has repeated, if the search for that fits the memory limit. The reference loop never skips.
  std::int64_t evolve(std::int64_t generations, const RunOptions& options = {});

  /// As the kernel's function of this name. Not for a batch, or a board on the disk.
  RepeatSearch evolve_until_repeat(std::int64_t most, const RunOptions& options = {});

  /// As the kernel's function of this name, but it returns the `generation()` at which it stops.
  /// A batch runs until its last board has settled. Not for a board on the disk, or a rule that is
  /// not classic.
  std::optional<std::int64_t> evolve_until_settled(std::int64_t most,
                                                   const RunOptions& options = {});

  /// What the last such call found for each board of a batch, as the kernel's `lifespans` has it.
  [[nodiscard]] const std::vector<std::int64_t>& lifespans() const { return lifespans_; }

  /// As the kernel's functions. They throw std::invalid_argument unless this is the plane.
  [[nodiscard]] std::optional<Object> identify(
      const std::function<bool(double)>& on_progress = {}) const;
  [[nodiscard]] std::optional<std::vector<Object>> objects(
      const std::function<bool(double)>& on_progress = {}) const;

  // These throw std::invalid_argument for a batch or a board on the disk, and for a cell that would
  // leave the grid. Under B0 they see the cells that `population` counts.

  /// Those that are not dead, in reading order. Throws std::length_error past the memory limit.
  [[nodiscard]] std::vector<Point> cells() const;
  [[nodiscard]] int get(Point cell) const;  ///< Its state; 0 beyond the grid.
  void set(Point cell, int state = 1);
  void set_rule(const Rule& other);  ///< It must have every state that a cell has.

  /// As in <simdlife/editing.hpp>. A result has this one's rule, grid and generation, and its
  /// states where both have a cell. The two must have one rule and, under B0, one background.
  [[nodiscard]] Universe moved(std::int64_t dx, std::int64_t dy) const;
  [[nodiscard]] Universe rotated(int quarter_turns = 1) const;
  [[nodiscard]] Universe flipped(Axis axis) const;
  [[nodiscard]] Universe cropped(Rect area) const;
  [[nodiscard]] Universe combined(const Universe& other, Overlay how) const;
  Universe operator|(const Universe& other) const { return combined(other, Overlay::either); }
  Universe operator&(const Universe& other) const { return combined(other, Overlay::both); }
  Universe operator-(const Universe& other) const { return combined(other, Overlay::first_only); }
  Universe operator^(const Universe& other) const { return combined(other, Overlay::just_one); }

  /// `evolve` and then `write`, with three gains: an output that cannot be written is refused
  /// first, a GIF or `all_frames` has the whole run, and a board on the disk runs in a PBM or npy
  /// output itself.
  std::int64_t evolve_and_write(std::int64_t generations, const Destination& to,
                                const RunOptions& run = {}, const WriteOptions& options = {});

  [[nodiscard]] std::int64_t generation() const;
  [[nodiscard]] Rule rule() const;
  [[nodiscard]] std::optional<Bounds> bounds() const;  ///< None on the plane, or a strip of it.
  [[nodiscard]] std::optional<Bounds> strip() const;
  [[nodiscard]] const std::vector<std::string>& warnings() const;

  /// For a batch, the total and none. The first throws std::overflow_error from 2^64 on.
  [[nodiscard]] std::uint64_t population() const;
  [[nodiscard]] Count exact_population() const;
  [[nodiscard]] std::optional<Rect> bounding_box() const;

  /// These two cannot do all that the others can.
  [[nodiscard]] bool is_batch() const;
  [[nodiscard]] bool is_on_disk() const;

  /// Is this a board under B0 whose cells, population and pictures are `Pattern::relative`?
  [[nodiscard]] bool is_relative() const;

  /// The time that runs have spent on stepping alone.
  [[nodiscard]] double seconds() const { return seconds_; }

  /// As `Plane::algorithm`. None with bounds, and for a pattern that no engine has held yet.
  [[nodiscard]] std::optional<Algorithm> algorithm() const;

  /// The generations that runs have passed over as whole periods.
  [[nodiscard]] std::int64_t skipped() const;

  /// A copy. Throws std::invalid_argument for a board on the disk, and as `to_runs` does.
  [[nodiscard]] Pattern to_pattern() const;

  /// A shade for each square of `side` cells in the area. Throws std::invalid_argument for a batch,
  /// a board on the disk, an area that is empty or off the plane, or a picture past 65,535 a
  /// side or 2^28 in all.
  [[nodiscard]] Picture draw(Rect area, std::int64_t side = 1) const;

  /// Throws as `check_writable` does, and std::invalid_argument if these cells cannot go there.
  /// Only `write` finds that a plane is too large to expand; a macrocell holds any plane.
  void check_writable(const Destination& to, const WriteOptions& options = {}) const;
  void write(const Destination& to, const WriteOptions& options = {}) const;

 private:
  class Film;
  class Run;

  explicit Universe(std::unique_ptr<detail::Holder> cells);
  std::optional<std::int64_t> settle_batch(std::int64_t most, const RunOptions& options);

  std::unique_ptr<detail::Holder> holder_;
  double seconds_ = 0;
  std::vector<std::int64_t> lifespans_;
};

}  // namespace simdlife::io
