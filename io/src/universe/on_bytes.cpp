// A universe's cells under Generations or Larger than Life: on a board of bytes, or a StatePlane.
#include <array>
#include <stdexcept>
#include <string>
#include <unordered_map>

#include "cells/limits.hpp"
#include "cells/states.hpp"
#include "universe/holder.hpp"
#include "universe/stages.hpp"
#include "universe/state_plane.hpp"

namespace simdlife::io::detail {
namespace {

bool stays_empty(const Options& options) {
  Board lone(1, 1);
  step(lone, {.rule = options.rule, .backend = options.backend});
  return lone(0, 0) == 0 && !options.edge.has(Edge::alive);
}

Bounds grid_of(const Pattern& pattern) {
  return pattern.bounds.value_or(pattern.strip.value_or(Bounds{}));
}

bool needs_a_board(const Job& job) {
  return job.reference || job.options.algorithm == Algorithm::dense;
}

bool is_better_sparse(const Pattern& pattern, const Job& job) {
  constexpr double smallest_grid = 1 << 24;
  constexpr double cells_for_a_live_one = 1 << 14;
  const auto [area, edge] = grid_of(pattern);
  const double cells = static_cast<double>(area.width) * static_cast<double>(area.height);
  return (edge == Edge::dead || edge == Edge::wrap) && !needs_a_board(job) &&
         stays_empty(job.options) && cells >= smallest_grid &&
         (cells > static_cast<double>(job.options.memory_limit) ||
          cells > cells_for_a_live_one * static_cast<double>(live_count(pattern)));
}

class OnBytes final : public Running<OnBytes> {
 public:
  OnBytes(Holder& from, std::optional<Board> board, StatePlane plane)
      : Running(from),
        is_board_(board.has_value()),
        board_(std::move(board).value_or(Board())),
        plane_(std::move(plane)) {
    pattern.cells = Runs();
    pattern.states = {};
  }

  [[nodiscard]] std::unique_ptr<Holder> ready_for(const Job& job) override {
    check(pattern, job);
    if (is_board_ || !pattern.bounds || !needs_a_board(job)) return nullptr;
    Holder runs(to_pattern(), memory_limit);
    return on_bytes(runs, job);
  }

  static void check(const Pattern& pattern, const Job& job) {
    const auto refuse_if = [&](bool wrong, const std::string& what) {
      if (wrong)
        throw std::invalid_argument(what + " cannot run the rule " + pattern.rule.to_string());
    };
    refuse_if(job.options.algorithm == Algorithm::hashlife,
              "hashlife takes two states on the 3x3 block, and");
    refuse_if(pattern.strip && !suffix_of(grid_of(pattern)), "a strip with walls");
    if (pattern.bounds) return;
    refuse_if(job.reference, "the reference loop needs a board, so on the plane it");
    refuse_if(job.options.algorithm == Algorithm::dense,
              "the algorithm dense needs a board, so on the plane it");
    refuse_if(!stays_empty(job.options),
              "births with no neighbours need a board: the infinite plane");
  }

  void evolve(std::int64_t generations, const Job& job) override {
    const Options& options = job.options;
    if (is_board_) {
      pattern.generation += job.reference ? step_by_step(generations, options,
                                                         [&] { reference::step(board_, options); })
                                          : simdlife::evolve(board_, generations, options);
      return;
    }
    for (std::int64_t done = 0; done < generations;) {
      const std::int64_t more = plane_.advance(generations - done, options);
      pattern.generation += more;
      done += more;
      if (!goes_on(options, done, generations)) return;
    }
  }

  // Every generation is hashed, and a match is confirmed by running a copy on for the period.
  std::optional<Repeat> evolve_until_repeat(std::int64_t most, const Job& job) override {
    constexpr std::size_t bytes_a_hash = 64;
    Job quiet = job;
    quiet.options.on_progress = nullptr;
    const bool can_die_out = stays_empty(job.options);
    std::unordered_multimap<std::size_t, std::int64_t> seen;
    for (std::int64_t done = 0;; ++done) {
      const Look now = look();
      if (can_die_out && now.cells.find_first_not_of('\0') == std::string::npos)
        return Repeat{.died_out = true};
      const std::size_t hash = std::hash<std::string>()(now.cells);
      for (auto [match, end] = seen.equal_range(hash); match != end; ++match) {
        OnBytes copy = *this;
        copy.evolve(done - match->second, quiet);
        if (const Look later = copy.look(); later.cells == now.cells)
          return Repeat{done - match->second, later.corner.x - now.corner.x,
                        later.corner.y - now.corner.y};
      }
      if (done == most || (done != 0 && !goes_on(job.options, done, most))) return std::nullopt;
      if (seen.size() >= job.options.memory_limit / bytes_a_hash) {
        throw std::length_error("the search for a repeat exceeds the memory limit of " +
                                std::to_string(job.options.memory_limit) + " bytes");
      }
      seen.emplace(hash, done);
      evolve(1, quiet);
    }
  }

  bool evolve_until_settled(std::int64_t /*most*/, const Job& /*job*/) override {
    throw std::invalid_argument(
        "a search for ash takes two states on the 3x3 block, not the rule " +
        pattern.rule.to_string() + "; a search for a repeat takes any");
  }

  [[nodiscard]] Count population() const override {
    std::uint64_t count = 0;
    for_each_row([&](Point, Row cells) {
      count += simdlife::population({cells, 1, cells.size()}, pattern.rule);
    });
    return count;
  }

  [[nodiscard]] std::optional<Rect> bounding_box() const override {
    std::optional<Rect> box;
    for_each_row([&](Point start, Row cells) {
      if (const auto own = simdlife::bounding_box({cells, 1, cells.size()}, pattern.rule))
        box = unite(box, Rect{start.x + own->x, start.y, own->width, 1});
    });
    return box;
  }

  [[nodiscard]] Pattern to_pattern() const override {
    Pattern whole = pattern;
    for_each_row([&](Point start, Row cells) { append_row(whole, start, cells); });
    return whole;
  }

  [[nodiscard]] Canvas draw(const Frame& frame) const override { return {frame, to_pattern()}; }

  void copy_to(BoardView cells, Point top_left) const override {
    if (!is_board_) return plane_.copy_to(cells, top_left);
    for (std::size_t r = 0; r < cells.rows(); ++r)
      std::ranges::copy(board_.row(r), cells.row(r).begin());
  }

  void write(Format format, Sink& sink) const override {
    write_pattern(to_pattern(), format, sink);
  }

  [[nodiscard]] std::uint8_t get(Point cell) const override {
    if (is_board_) return board_(row_of(cell), col_of(cell));
    Board one(1, 1);
    plane_.copy_to(one, cell);
    return one(0, 0);
  }

  void set(Point cell, std::uint8_t state) override {
    if (is_board_) {
      board_(row_of(cell), col_of(cell)) = state;
      return;
    }
    check_coordinates({cell.x, cell.y, 1});
    plane_.fill({cell.x, cell.y, 1}, state, memory_limit);
  }

 private:
  using Row = std::span<const std::uint8_t>;

  // Along an infinite axis, the cells are counted from their box's corner.
  struct Look {
    std::string cells;
    Point corner{};
  };

  static bool goes_on(const Options& options, std::int64_t done, std::int64_t all) {
    return !options.on_progress ||
           options.on_progress(static_cast<double>(done) / static_cast<double>(all));
  }

  template <class Visit>
  void for_each_row(Visit visit) const {
    plane_.for_each_row(visit);
    const Point origin = board_origin(pattern);
    for (std::size_t r = 0; r < board_.rows(); ++r)
      visit(Point{origin.x, origin.y + static_cast<std::int64_t>(r)}, board_.row(r));
  }

  [[nodiscard]] Look look() const {
    if (is_board_) return {{board_.data(), board_.data() + board_.rows() * board_.cols()}};
    Rect box = bounding_box().value_or(Rect{});
    if (grid_of(pattern).area.width != 0) box.x = 0;
    if (grid_of(pattern).area.height != 0) box.y = 0;
    Look look{"", {box.x, box.y}};
    for_each_row([&](Point start, Row cells) {
      for (const std::uint8_t state : cells) {
        const std::array<std::int64_t, 3> cell{start.x++ - box.x, start.y - box.y, state};
        if (state != 0) look.cells.append(reinterpret_cast<const char*>(cell.data()), sizeof cell);
      }
    });
    return look;
  }

  bool is_board_;
  Board board_;  // One of the two is empty.
  StatePlane plane_;
};

}  // namespace

std::unique_ptr<Holder> on_bytes(Holder& from, const Job& job) {
  const Pattern& pattern = from.pattern;
  OnBytes::check(pattern, job);
  const std::size_t limit = job.options.memory_limit;
  StatePlane plane(pattern.rule, grid_of(pattern));
  if (pattern.bounds && !is_better_sparse(pattern, job))
    return std::make_unique<OnBytes>(from, to_bytes(pattern, std::nullopt, limit), plane);
  try {
    for_each_state_run(pattern,
                       [&](Run run, std::uint8_t state) { plane.fill(run, state, limit); });
  } catch (const std::length_error& error) {
    throw std::invalid_argument(error.what());  // The run cannot start.
  }
  return std::make_unique<OnBytes>(from, std::nullopt, std::move(plane));
}

}  // namespace simdlife::io::detail
