// A universe's cells on the plane. So are those of a strip, and of a large grid that has few.
#include <stdexcept>
#include <utility>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "cells/expansion.hpp"
#include "cells/limits.hpp"
#include "patterns/mc.hpp"
#include "universe/holder.hpp"

namespace simdlife::io::detail {
namespace {

// The memory from which a grid is better off as a board, even if all its tiles are awake. Nothing
// if it cannot be one.
std::optional<std::size_t> most_for_tiles(const Pattern& pattern, const Job& job) {
  constexpr std::size_t least_sparse_board = 1 << 16;
  constexpr std::size_t largest_searched_board = 1 << 26;  // A search cannot change over.
  if (!pattern.bounds) return std::nullopt;
  const Size size{pattern.bounds->area.width, pattern.bounds->area.height};
  if (job.reference || job.options.algorithm == Algorithm::dense ||
      (background_lives(pattern.rule, 1) && !pattern.relative))
    return 0;
  if (!fits_memory(size, job.options.memory_limit)) return std::nullopt;
  const auto bytes = static_cast<std::size_t>(size.width * size.height / 8);
  const bool board = bytes < least_sparse_board || background_lives(pattern.rule, 1) ||
                     (job.searches && bytes <= largest_searched_board);
  return board ? 0 : bytes / 4;
}

class OnPlane final : public Running<OnPlane> {
 public:
  OnPlane(Holder& from, Plane plane) : Running(from), plane_(std::move(plane)) {
    pattern.cells = Runs();
  }

  [[nodiscard]] std::unique_ptr<Holder> ready_for(const Job& job) override {
    if (const auto most = most_for_tiles(pattern, job);
        most && (outgrown_ || plane_.memory() > *most)) {
      Holder runs(to_pattern(), memory_limit);
      runs.skipped = skipped;
      return on_board(runs, job);
    }
    check(job);
    // Most of the memory may be a tree's results, which a run can give up.
    if (plane_.algorithm() == Algorithm::tiles && plane_.memory() > job.options.memory_limit) {
      simdlife::evolve(plane_, 0, {.backend = job.options.backend, .algorithm = Algorithm::tiles});
      check_plane_memory(plane_.memory(), job.options.memory_limit);
    }
    return nullptr;
  }

  static void check(const Job& job) {
    if (job.reference) {
      throw OptionError(OptionError::size,
                        "the reference loop runs only boards, not the infinite plane");
    }
  }

  void evolve(std::int64_t generations, const Job& job) override {
    const Follow follow{*this};
    Options options = options_for(job);
    const std::optional<std::size_t> most = most_for_tiles(pattern, job);
    options.memory_limit = std::max<std::size_t>(most.value_or(options.memory_limit), 1);
    try {
      simdlife::evolve(plane_, generations, options);
    } catch (const std::length_error&) {
      if (!most) throw;
      outgrown_ = true;
    }
  }

  std::optional<Repeat> evolve_until_repeat(std::int64_t most, const Job& job) override {
    const Follow follow{*this};
    return simdlife::evolve_until_repeat(plane_, most, options_for(job)).repeat;
  }

  bool evolve_until_settled(std::int64_t most, const Job& job) override {
    const Follow follow{*this};
    return simdlife::evolve_until_settled(plane_, most, options_for(job), job.most_cells)
        .has_value();
  }

  [[nodiscard]] std::uint8_t get(Point cell) const override { return plane_.get(cell) ? 1 : 0; }
  void set(Point cell, std::uint8_t state) override { plane_.set(cell, state != 0); }

  [[nodiscard]] const Plane* plane() const override { return &plane_; }
  [[nodiscard]] std::optional<std::int64_t> reached() const override { return plane_.generation(); }
  [[nodiscard]] std::optional<Algorithm> algorithm() const override {
    return pattern.bounds ? std::nullopt : std::optional(plane_.algorithm());
  }
  [[nodiscard]] Count population() const override { return exact_population(plane_); }
  [[nodiscard]] std::optional<Rect> bounding_box() const override {
    return simdlife::bounding_box(plane_);
  }
  [[nodiscard]] Pattern to_pattern() const override { return with(expand(plane_, memory_limit)); }
  [[nodiscard]] Canvas draw(const Frame& frame) const override { return {frame, plane_}; }
  void copy_to(BoardView cells, Point top_left) const override { plane_.copy_to(cells, top_left); }
  void write(Format format, Sink& sink) const override {
    if (pattern.bounds) return Holder(to_pattern(), memory_limit).write(format, sink);
    if (format == Format::mc) return write_macrocell(pattern, plane_, sink);
    write_pattern(with(expand_for(format, plane_, memory_limit)), format, sink);
  }

 private:
  // The plane has the edges.
  static Options options_for(const Job& job) {
    Options options = job.options;
    options.edge = Edge::dead;
    return options;
  }

  // Growth may throw at any generation.
  struct Follow {
    OnPlane& self;
    ~Follow() { self.pattern.generation = self.plane_.generation(); }
  };

  Plane plane_;
  bool outgrown_ = false;
};

}  // namespace

bool starts_sparse(const Pattern& pattern, const Job& job) {
  constexpr std::size_t tiles_over_runs = 4;  // At least, in memory.
  const auto* runs = std::get_if<Runs>(&pattern.cells);
  return runs != nullptr &&
         tiles_over_runs * runs->memory() < most_for_tiles(pattern, job).value_or(SIZE_MAX);
}

std::unique_ptr<Holder> on_plane(Holder& from, const Job& job) {
  OnPlane::check(job);
  Plane plane = to_plane(from.pattern, job.options.memory_limit);
  if (from.pattern.bounds) plane.set_bounds(from.pattern.bounds);
  return std::make_unique<OnPlane>(from, std::move(plane));
}

std::unique_ptr<Holder> on_plane(Pattern head, Plane cells, std::size_t memory_limit) {
  cells.set_generation(head.generation);
  Holder from(std::move(head), memory_limit);
  return std::make_unique<OnPlane>(from, std::move(cells));
}

}  // namespace simdlife::io::detail
