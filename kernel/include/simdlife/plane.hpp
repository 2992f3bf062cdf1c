#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include <simdlife/board.hpp>
#include <simdlife/count.hpp>
#include <simdlife/geometry.hpp>
#include <simdlife/options.hpp>
#include <simdlife/packed_board.hpp>

namespace simdlife {

namespace detail {
struct PlaneCells;
}

/// A bounded grid: where it lies, and what is beyond its sides.
struct Bounds {
  Rect area{};
  Edges edge = Edge::dead;

  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// A universe with no boundary, unless it is given one. Its cells lie on tiles, where memory
/// follows the live area and time the changing area, or in a tree, where both follow the number of
/// different squares.
///
/// An edit that reaches beyond `max_coordinate` throws std::out_of_range and changes nothing; out
/// there all reads as dead. Any number of threads may read a plane that none changes.
class Plane {
 public:
  /// Coordinates run from minus this to this, so that every width fits a Rect.
  static constexpr std::int64_t max_coordinate = (std::int64_t{1} << 62) - 1;

  /// Empty, at generation 0. So is a plane that has been moved from.
  Plane() noexcept;
  Plane(const Plane& other);
  Plane(Plane&& other) noexcept;
  Plane& operator=(Plane other) noexcept;
  ~Plane();

  [[nodiscard]] bool get(Point cell) const;
  void set(Point cell, bool alive = true);

  /// Replaces the rectangle that the board covers, its dead cells included.
  void paste(ConstBoardView cells, Point top_left = {});
  void paste(const PackedBoard& cells, Point top_left = {});

  /// Brings the runs' cells to life. Throws std::invalid_argument for a negative length.
  void paste(Run run);
  void paste(std::span<const Run> runs);

  /// Fills the view, with 0 and 1, from the window of its size.
  void copy_to(BoardView cells, Point top_left = {}) const;

  /// A new board of that window. Throws std::invalid_argument for a negative size.
  [[nodiscard]] Board window(Rect area) const;

  /// The view from afar: the live cells in each square of `side` cells in the area, in reading
  /// order. The last of a row or column ends with the area. Throws std::invalid_argument for a
  /// negative size, a side below 1, or other than one count for each square.
  void count_cells(Rect area, std::int64_t side, std::span<double> counts) const;

  /// Both go top to bottom and left to right, and `visit` must not change the plane.
  /// No two runs touch.
  void for_each_cell(const std::function<void(Point)>& visit) const;
  void for_each_run(const std::function<void(Run)>& visit) const;

  /// The runs of each cluster, in reading order. Cells of different clusters share no neighbour.
  void for_each_cluster(const std::function<void(std::span<const Run>)>& visit) const;

  /// Makes this a bounded grid that holds only its live cells, on tiles. A side of 0 is infinite,
  /// which gives a strip or a tube. An edit beyond the bounds throws std::out_of_range. Under B0
  /// the background lies beyond a dead edge, as in Golly. Throws std::invalid_argument for a live
  /// cell outside, or for edges that such a grid cannot have.
  void set_bounds(const std::optional<Bounds>& bounds);
  [[nodiscard]] std::optional<Bounds> bounds() const;

  /// A counter that `evolve` adds to.
  [[nodiscard]] std::int64_t generation() const noexcept { return generation_; }
  void set_generation(std::int64_t generation) noexcept { generation_ = generation; }

  /// `tiles` or `hashlife`: the one that ran the last generation, or else that holds the cells.
  [[nodiscard]] Algorithm algorithm() const noexcept;

  /// The bytes held, as `Options::memory_limit` counts them.
  [[nodiscard]] std::size_t memory() const noexcept;

  /// The same live cells, whatever the generations.
  friend bool operator==(const Plane& a, const Plane& b);

 private:
  friend struct detail::PlaneCells;

  std::unique_ptr<detail::PlaneCells> cells_;  // Null until the first edit.
  std::int64_t generation_ = 0;
};

/// Returns the generations completed: all, unless `options.on_progress` stopped the run. It uses
/// `options.threads` while enough tiles are changing. `on_progress` is called on the calling
/// thread, and may read the plane. A named `options.algorithm` takes the cells over even for 0
/// generations.
///
/// A B0 rule runs as in Golly: the cells are those that differ from the background. That is alive
/// throughout if the rule has S8, and otherwise in the odd values of `generation()`.
///
/// Throws std::invalid_argument, with nothing changed, for a negative count, a generation past
/// 2^63 - 1, `Algorithm::dense`, or an `options.edge` that is not dead. Growth throws
/// std::length_error past `options.memory_limit` (by default half of what the process may have),
/// std::out_of_range past `max_coordinate`, or std::bad_alloc. The plane is then whole at its
/// `generation()`, and can go on from there.
std::int64_t evolve(Plane& plane, std::int64_t generations, const Options& options = {});

/// The first throws std::overflow_error from 2^64 on.
[[nodiscard]] std::uint64_t population(const Plane& plane);
[[nodiscard]] Count exact_population(const Plane& plane);

[[nodiscard]] std::optional<Rect> bounding_box(const Plane& plane);

}  // namespace simdlife
