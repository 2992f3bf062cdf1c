// A universe's cells on a board, and in a batch.
#include <algorithm>
#include <array>
#include <utility>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "universe/alternating.hpp"
#include "universe/holder.hpp"
#include "universe/stages.hpp"

namespace simdlife::io::detail {
namespace {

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
  [[nodiscard]] Options for_a_step(const Options& options, std::int64_t generation) const {
    return is_relative_board(pattern) ? relative_options(options, generation) : options;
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

}  // namespace

std::unique_ptr<Holder> on_board(Holder& from, const Job& job) {
  if (!std::holds_alternative<PackedBoard>(from.pattern.cells)) {
    from.pattern.cells = held_board(from.pattern, job.options.memory_limit);
  }
  return std::make_unique<OnBoard>(from);
}

std::unique_ptr<Holder> in_batch(Holder& from) { return std::make_unique<InBatch>(from); }

}  // namespace simdlife::io::detail
