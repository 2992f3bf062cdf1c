// The plane's face: it checks arguments, and hands over to the storage that has the cells.
#include <simdlife/plane.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "plane/cells.hpp"
#include "plane/window.hpp"

namespace simdlife {
namespace {

using detail::PlaneCells;

constexpr std::int64_t last = Plane::max_coordinate;

// Do `count` cells from `first` on lie within the coordinates?
bool fits(std::int64_t first, std::uint64_t count) {
  return first >= -last && first <= last && count <= static_cast<std::uint64_t>(last - first) + 1;
}

const detail::Rim* rim_of(const Plane& plane) {
  const PlaneCells* cells = PlaneCells::of(plane);
  return cells != nullptr && cells->tiles && cells->tiles->rim() ? &*cells->tiles->rim() : nullptr;
}

bool holds(const detail::Rim& rim, const Rect& cells) {
  return detail::box_of(cells).within(rim.box()) == detail::box_of(cells);
}

[[noreturn]] void refuse_place(Point corner, const char* limit) {
  throw std::out_of_range("the cells at (" + std::to_string(corner.x) + ", " +
                          std::to_string(corner.y) + ") reach past " + limit);
}

SIMDLIFE_ALWAYS_INLINE void check_fits(const Plane& plane, Point corner, std::uint64_t cols,
                                       std::uint64_t rows) {
  if (!fits(corner.x, cols) || !fits(corner.y, rows))
    refuse_place(corner, "the last coordinate, 2^62 - 1");
  const detail::Rim* rim = rim_of(plane);
  if (rim != nullptr && cols != 0 &&
      !holds(*rim, {corner.x, corner.y, static_cast<std::int64_t>(cols),
                    static_cast<std::int64_t>(rows)}))
    refuse_place(corner, "the bounds");
}

PlaneCells& cells_of(Plane& plane) {
  std::unique_ptr<PlaneCells>& cells = PlaneCells::of(plane);
  if (!cells)
    cells = std::make_unique<PlaneCells>(PlaneCells{std::make_unique<detail::TileMap>(), nullptr});
  return *cells;
}

}  // namespace

Plane::Plane() noexcept = default;
Plane::~Plane() = default;

Plane::Plane(const Plane& other) : generation_(other.generation_) {
  if (!other.cells_) return;
  const PlaneCells& from = *other.cells_;
  cells_ = std::make_unique<PlaneCells>();
  if (from.tiles) cells_->tiles = std::make_unique<detail::TileMap>(*from.tiles);
  if (from.tree) cells_->tree = std::make_unique<detail::Tree>(*from.tree);
  cells_->last = from.last;
}

Plane::Plane(Plane&& other) noexcept
    : cells_(std::move(other.cells_)), generation_(std::exchange(other.generation_, 0)) {}

Plane& Plane::operator=(Plane other) noexcept {
  cells_.swap(other.cells_);
  generation_ = other.generation_;
  return *this;
}

void Plane::set_bounds(const std::optional<Bounds>& bounds) {
  std::optional<detail::Rim> rim;
  if (bounds && (bounds->area.width != 0 || bounds->area.height != 0)) {
    const auto& [area, edges] = *bounds;
    detail::check_edges(edges);
    if (area.width < 0 || area.height < 0 ||
        !fits(area.x, static_cast<std::uint64_t>(area.width)) ||
        !fits(area.y, static_cast<std::uint64_t>(area.height))) {
      throw std::invalid_argument("the bounds are out of range");
    }
    if ((area.width == 0 && edges.top_bottom == Edge::alive) ||
        (area.height == 0 && edges.left_right == Edge::alive)) {
      throw std::invalid_argument("a live edge cannot be infinitely long");
    }
    rim.emplace(area, edges, false);
    if (const auto box = bounding_box(*this); box && !holds(*rim, *box)) {
      throw std::invalid_argument("a live cell lies outside the bounds");
    }
  } else if (rim_of(*this) == nullptr) {
    return;
  }
  PlaneCells& cells = cells_of(*this);
  cells.move_to_tiles(memory_limit_or_default(0));
  cells.resting.reset();
  cells.last = Algorithm::tiles;
  cells.tiles->confine(rim);
}

std::optional<Bounds> Plane::bounds() const {
  const detail::Rim* rim = rim_of(*this);
  return rim != nullptr ? std::optional(Bounds{rim->area(), rim->edges()}) : std::nullopt;
}

Algorithm Plane::algorithm() const noexcept { return cells_ ? cells_->last : Algorithm::tiles; }

std::size_t Plane::memory() const noexcept {
  if (!cells_) return 0;
  return cells_->with([](const auto& storage) { return storage.memory(); }) +
         (cells_->resting ? cells_->resting->memory() : 0);
}

bool Plane::get(Point cell) const {
  return cells_ && fits(cell.x, 1) && fits(cell.y, 1) &&
         cells_->with([&](const auto& storage) { return cell_at(storage, cell); });
}

void Plane::set(Point cell, bool alive) {
  check_fits(*this, cell, 1, 1);
  cells_of(*this).edit([&](auto& storage) { set_cell(storage, cell, alive); });
}

void Plane::paste(ConstBoardView cells, Point top_left) {
  if (cells.empty()) return;
  check_fits(*this, top_left, cells.cols(), cells.rows());
  cells_of(*this).edit([&](auto& storage) { paste_board(storage, cells, top_left); });
}

void Plane::paste(const PackedBoard& cells, Point top_left) {
  if (cells.empty()) return;
  check_fits(*this, top_left, cells.cols(), cells.rows());
  const std::size_t band_rows = cells_of(*this).tree ? 4 * detail::leaf_side : 1;
  Board band;
  for (std::size_t r = 0; r < cells.rows(); r += band.rows()) {
    const std::size_t rows = std::min(band_rows, cells.rows() - r);
    if (band.rows() != rows) band = Board(rows, cells.cols());
    cells.copy_to(band, r);
    paste(band, {top_left.x, top_left.y + static_cast<std::int64_t>(r)});
  }
}

void Plane::paste(Run run) { paste(std::span(&run, 1)); }

void Plane::paste(std::span<const Run> runs) {
  for (const Run& run : runs) {
    if (run.length < 0) throw std::invalid_argument("a run's length must not be negative");
    check_fits(*this, {run.x, run.y}, static_cast<std::uint64_t>(run.length), 1);
  }
  cells_of(*this).edit([&](auto& storage) { paste_runs(storage, runs); });
}

void Plane::copy_to(BoardView cells, Point top_left) const {
  if (cells.empty()) return;
  if (cells_) return detail::copy_window(*cells_, cells, top_left);
  for (std::size_t r = 0; r < cells.rows(); ++r) std::ranges::fill(cells.row(r), 0);
}

Board Plane::window(Rect area) const {
  if (area.width < 0 || area.height < 0) {
    throw std::invalid_argument("a window's size must not be negative");
  }
  Board board(static_cast<std::size_t>(area.height), static_cast<std::size_t>(area.width));
  copy_to(board, {area.x, area.y});
  return board;
}

void Plane::count_cells(Rect area, std::int64_t side, std::span<double> counts) const {
  if (area.width < 0 || area.height < 0 || side < 1) {
    throw std::invalid_argument(
        "an area's size must not be negative, nor its squares' side below 1");
  }
  const auto squares_in = [&](std::int64_t length) {
    return static_cast<std::uint64_t>(length == 0 ? 0 : (length - 1) / side + 1);
  };
  const std::uint64_t cols = squares_in(area.width);
  const std::uint64_t rows = squares_in(area.height);
  if (cols == 0 ? !counts.empty() : counts.size() % cols != 0 || counts.size() / cols != rows) {
    throw std::invalid_argument("the area has " + std::to_string(cols) + " by " +
                                std::to_string(rows) + " squares, but there are " +
                                std::to_string(counts.size()) + " counts");
  }
  std::ranges::fill(counts, 0);
  const detail::Squares squares{{area.x, area.y},
                                detail::box_of(area),
                                static_cast<std::uint64_t>(side),
                                static_cast<std::size_t>(cols),
                                counts};
  if (!cells_ || squares.box.empty()) return;
  cells_->with([&](const auto& storage) { add_counts(storage, squares); });
}

void Plane::for_each_cell(const std::function<void(Point)>& visit) const {
  for_each_run([&](Run run) {
    for (std::int64_t i = 0; i < run.length; ++i) visit({run.x + i, run.y});
  });
}

void Plane::for_each_run(const std::function<void(Run)>& visit) const {
  if (!cells_) return;
  detail::RunJoiner runs(visit);
  cells_->with([&](const auto& storage) { add_runs(storage, runs); });
  runs.finish();
}

bool operator==(const Plane& a, const Plane& b) {
  if (!a.cells_ || !b.cells_) return !bounding_box(a) && !bounding_box(b);
  const PlaneCells& first = a.cells_->tree ? *a.cells_ : *b.cells_;
  const PlaneCells& second = a.cells_->tree ? *b.cells_ : *a.cells_;
  if (!first.tree) return same_cells(*first.tiles, *second.tiles);
  return second.tree ? same_cells(*first.tree, *second.tree)
                     : same_cells(*first.tree, *tree_of(*second.tiles));
}

Count exact_population(const Plane& plane) {
  const PlaneCells* cells = PlaneCells::of(plane);
  return cells != nullptr ? cells->with([](const auto& storage) { return population_of(storage); })
                          : 0;
}

std::uint64_t population(const Plane& plane) {
  const Count count = exact_population(plane);
  if (count.high() == 0) return count.low();
  throw std::overflow_error("the population is " + to_string(count) +
                            ", which needs exact_population");
}

std::optional<Rect> bounding_box(const Plane& plane) {
  const PlaneCells* cells = PlaneCells::of(plane);
  if (cells == nullptr) return std::nullopt;
  return cells->with([](const auto& storage) { return box_round(storage); });
}

std::int64_t evolve(Plane& plane, std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  detail::check_generations(generations);
  const bool bounded = rim_of(plane) != nullptr;
  if (options.edge != Edge::dead) {
    throw std::invalid_argument(bounded
                                    ? "a plane's edges are those of its bounds, not of the options"
                                    : "the plane has no edges, so it cannot wrap or have walls");
  }
  if (options.algorithm == Algorithm::dense) {
    throw std::invalid_argument("the algorithm dense computes every cell, so it needs a board");
  }
  if (plane.generation() > std::numeric_limits<std::int64_t>::max() - generations) {
    throw std::invalid_argument("the plane's generation would pass 2^63 - 1");
  }
  const Algorithm algorithm = bounded ? Algorithm::tiles : options.algorithm;
  const bool automatic = algorithm == Algorithm::automatic;
  if (automatic && generations == 0) return 0;
  const std::size_t limit = memory_limit_or_default(options.memory_limit);
  detail::Progress progress(generations, options);
  PlaneCells& cells = cells_of(plane);
  std::int64_t& generation = PlaneCells::generation_of(plane);
  if (automatic) {
    cells.evolve_automatically(setup, limit, progress, generation);
    return progress.done();
  }
  algorithm == Algorithm::tiles ? cells.move_to_tiles(limit) : cells.move_to_tree(limit);
  cells.last = cells.tree ? Algorithm::hashlife : Algorithm::tiles;
  cells.ledger = {};
  cells.resting.reset();
  if (generations == 0) return 0;
  try {
    const detail::Referee count = [&](detail::Effort more, detail::Effort /*next*/) {
      cells.work += more.work;
      return std::numeric_limits<double>::infinity();
    };
    if (cells.tree) cells.tree->evolve(setup, limit, progress, generation, count);
    if (cells.tiles) {
      const std::uint64_t visits = cells.tiles->evolve(setup, limit, progress, generation);
      cells.work +=
          detail::work_of_visits(static_cast<double>(visits), static_cast<double>(generations));
    }
  } catch (const detail::Tree::Full&) {
    detail::refuse_memory(limit);
  }
  return progress.done();
}

}  // namespace simdlife
