// A universe's cells on a board, in a batch, and on the plane.
#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "cells/expansion.hpp"
#include "cells/limits.hpp"
#include "patterns/mc.hpp"
#include "universe/alternating.hpp"
#include "universe/holder.hpp"
#include "universe/stages.hpp"

namespace simdlife::io::detail {
namespace {

template <class Self>
class Running : public Holder {
 public:
  explicit Running(Holder& from) : Holder(std::move(from.pattern), from.memory_limit) {}

  [[nodiscard]] std::unique_ptr<Holder> clone() const override {
    return std::make_unique<Self>(static_cast<const Self&>(*this));
  }
  [[nodiscard]] std::unique_ptr<Holder> ready_for(const Job& /*job*/) override { return nullptr; }
};

class OnBoard final : public Running<OnBoard> {
 public:
  using Running::Running;

  void evolve(std::int64_t generations, const Job& job) override {
    const std::int64_t start = pattern.generation;
    pattern.generation =
        start + (job.reference ? by_reference(generations, job.options)
                 : alternates()
                     ? alternating::evolve(board(), start, generations, job.options)
                     : simdlife::evolve(board(), generations, for_a_step(job.options, start)));
  }

  std::optional<Repeat> evolve_until_repeat(std::int64_t most, const Job& job) override {
    const std::int64_t start = pattern.generation;
    RepeatSearch search;
    if (job.reference) {  // The search runs on a copy; the cells still come from the reference.
      search = search_a_copy(most, job.options);
      pattern.generation = start;
      Options silent = job.options;
      silent.on_progress = nullptr;
      by_reference(search.generations, silent);
    } else {
      search = find_repeat(board(), most, job.options);
    }
    pattern.generation = start + search.generations;
    return search.repeat;
  }

  bool evolve_until_settled(std::int64_t most, const Job& job) override {
    const std::int64_t start = pattern.generation;
    Stages stages(job.options.on_progress);
    Options options = job.options;
    options.on_progress = stages.up_to(1);
    const std::optional<std::int64_t> done =
        alternates() ? alternating::evolve_until_settled(board(), start, most, options)
                     : simdlife::evolve_until_settled(board(), most, for_a_step(options, start));
    pattern.generation = start + done.value_or(stages.stopped() ? 0 : most);
    return done.has_value();
  }

 private:
  PackedBoard& board() { return std::get<PackedBoard>(pattern.cells); }

  [[nodiscard]] bool alternates() const {
    return is_relative_board(pattern) && background_alternates(pattern.rule);
  }

  // With the rule that the cells, as they are held, follow from this generation.
  [[nodiscard]] Options for_a_step(Options options, std::int64_t generation) const {
    if (is_relative_board(pattern)) options.rule = relative_rule(pattern.rule, generation);
    return options;
  }

  RepeatSearch find_repeat(PackedBoard& cells, std::int64_t most, const Options& options) const {
    const std::int64_t start = pattern.generation;
    return alternates() ? alternating::evolve_until_repeat(cells, start, most, options)
                        : simdlife::evolve_until_repeat(cells, most, for_a_step(options, start));
  }

  RepeatSearch search_a_copy(std::int64_t most, Options options) {
    const std::size_t held = board().rows() * ((board().cols() + 63) / 64 * 8);
    options.memory_limit -= std::min(held, options.memory_limit - 1);
    PackedBoard copy = board();
    return find_repeat(copy, most, options);
  }

  std::int64_t by_reference(std::int64_t generations, const Options& options) {
    const Rect area = pattern.bounds.value_or(Bounds{}).area;
    Board bytes = make_byte_board({area.width, area.height}, options.memory_limit);
    const Backend backend = chosen_backend(options);
    board().copy_to(bytes, 0, backend);
    const std::array turns{for_a_step(options, pattern.generation),
                           for_a_step(options, pattern.generation % 2 + 1)};
    std::size_t turn = 0;
    const std::int64_t done =
        step_by_step(generations, options, [&] { reference::step(bytes, turns[turn++ % 2]); });
    board().copy_from(bytes, 0, backend);
    return done;
  }
};

class InBatch final : public Running<InBatch> {
 public:
  using Running::Running;

  void evolve(std::int64_t generations, const Job& job) override {
    const BatchView boards = std::get<Batch>(pattern.cells).view();
    const auto step = [&] {
      for (std::size_t i = 0; i < boards.count(); ++i) reference::step(boards[i], job.options);
    };
    pattern.generation += job.reference && boards.count() * boards.rows() * boards.cols() != 0
                              ? step_by_step(generations, job.options, step)
                              : evolve_batch(boards, generations, job.options);
  }

  // All the boards are one state, of one row. Copies of it run in the batch's own bytes.
  std::optional<Repeat> evolve_until_repeat(std::int64_t most, const Job& job) override {
    Batch& batch = std::get<Batch>(pattern.cells);
    const BoardView row(batch.cells, 1, batch.cells.size());
    Options quiet = job.options;
    quiet.on_progress = nullptr;
    PackedBoard state(row);
    const auto advance = [&](PackedBoard& copy, std::int64_t generations) {
      copy.copy_to(row);
      evolve_batch(batch.view(), generations, quiet);
      copy.copy_from(row);
    };
    RepeatSearch search;
    try {
      search = simdlife::evolve_until_repeat(state, most, job.options, advance);
    } catch (...) {
      state.copy_to(row);
      throw;
    }
    state.copy_to(row);
    pattern.generation += search.generations;
    return search.repeat;
  }
};

class OnPlane final : public Running<OnPlane> {
 public:
  OnPlane(Holder& from, Plane plane) : Running(from), plane_(std::move(plane)) {
    pattern.cells = Runs();
  }

  [[nodiscard]] std::unique_ptr<Holder> ready_for(const Job& job) override {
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
    simdlife::evolve(plane_, generations, job.options);
  }

  std::optional<Repeat> evolve_until_repeat(std::int64_t most, const Job& job) override {
    const Follow follow{*this};
    return simdlife::evolve_until_repeat(plane_, most, job.options).repeat;
  }

  bool evolve_until_settled(std::int64_t most, const Job& job) override {
    const Follow follow{*this};
    return simdlife::evolve_until_settled(plane_, most, job.options, job.most_cells).has_value();
  }

  [[nodiscard]] std::optional<std::vector<Object>> objects(const Options& options) const override {
    return simdlife::objects(plane_, options);
  }

  [[nodiscard]] const Plane* plane() const override { return &plane_; }
  [[nodiscard]] std::optional<std::int64_t> reached() const override { return plane_.generation(); }
  [[nodiscard]] std::optional<Algorithm> algorithm() const override { return plane_.algorithm(); }
  [[nodiscard]] Count population() const override { return exact_population(plane_); }
  [[nodiscard]] std::optional<Rect> bounding_box() const override {
    return simdlife::bounding_box(plane_);
  }
  [[nodiscard]] Pattern to_pattern() const override { return with(expand(plane_, memory_limit)); }
  [[nodiscard]] Canvas draw(const Frame& frame) const override { return {frame, plane_}; }
  void copy_to(BoardView cells, Point top_left) const override { plane_.copy_to(cells, top_left); }
  void write(Format format, Sink& sink) const override {
    if (format == Format::mc) return write_macrocell(pattern, plane_, sink);
    write_pattern(with(expand_for(format, plane_, memory_limit)), format, sink);
  }

 private:
  // Growth may throw at any generation.
  struct Follow {
    OnPlane& self;
    ~Follow() { self.pattern.generation = self.plane_.generation(); }
  };

  Plane plane_;
};

}  // namespace

std::unique_ptr<Holder> on_board(Holder& from, const Job& job) {
  if (!std::holds_alternative<PackedBoard>(from.pattern.cells)) {
    from.pattern.cells = held_board(from.pattern, job.options.memory_limit);
  }
  return std::make_unique<OnBoard>(from);
}

std::unique_ptr<Holder> in_batch(Holder& from) { return std::make_unique<InBatch>(from); }

std::unique_ptr<Holder> on_plane(Holder& from, const Job& job) {
  OnPlane::check(job);
  return std::make_unique<OnPlane>(from, to_plane(from.pattern, job.options.memory_limit));
}

std::unique_ptr<Holder> on_plane(Pattern head, Plane cells, std::size_t memory_limit) {
  cells.set_generation(head.generation);
  Holder from(std::move(head), memory_limit);
  return std::make_unique<OnPlane>(from, std::move(cells));
}

}  // namespace simdlife::io::detail
