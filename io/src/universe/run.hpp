#pragma once

#include <algorithm>
#include <chrono>
#include <exception>
#include <functional>
#include <limits>
#include <new>
#include <stdexcept>
#include <utility>

#include "universe/holder.hpp"

namespace simdlife::io {

// One call that advances a universe. It readies the cells, keeps the time, and passes on progress.
class Universe::Run {
 public:
  using Visit = std::function<void(const Universe&)>;

  Run(Universe& universe, std::int64_t generations, const RunOptions& options,
      bool searches = false)
      : universe_(universe), options_(options), start_(universe.generation()), total_(generations) {
    if (generations < 0 || options.every < 0) {
      throw std::invalid_argument("a number of generations must not be negative");
    }
    if (start_ > std::numeric_limits<std::int64_t>::max() - generations) {
      throw std::invalid_argument("the generation would pass 2^63 - 1");
    }
    const Pattern& pattern = universe.holder_->pattern;
    job_ = {{.rule = pattern.rule,
             .edge = pattern.bounds ? pattern.bounds->edge : Edge::dead,
             .backend = options.backend,
             .threads = options.threads,
             .tuning = options.tuning,
             .memory_limit =
                 options.memory_limit != 0 ? options.memory_limit : universe.holder_->memory_limit,
             .algorithm = options.algorithm},
            options.reference,
            options.most_cells,
            searches || generations >= least_to_skip};
    get_ready();
  }

  [[nodiscard]] const Options& options() const { return job_.options; }
  [[nodiscard]] std::int64_t done() const { return universe_.generation() - start_; }
  [[nodiscard]] bool going() const { return done() < total_ && !stopped_; }

  // `work(cells, job)` runs up to so many generations.
  template <class Work>
  void stretch(std::int64_t generations, Work work) {
    using Clock = std::chrono::steady_clock;
    detail::Holder& cells = *universe_.holder_;
    const std::int64_t first = cells.pattern.generation;
    std::exception_ptr error;
    reported_ = first;
    // An exception waits for the engine to stop, so that the generation is known.
    const auto report = [&](double fraction) {
      if (cells.is_whole()) {
        reported_ = cells.reached().value_or(first + detail::part_of(generations, fraction));
      }
      const std::int64_t engines = std::exchange(cells.pattern.generation, reported_);
      try {
        const double all =
            static_cast<double>(first - start_) + fraction * static_cast<double>(generations);
        stopped_ = stopped_ ||
                   !options_.on_progress(
                       total_ == 0 ? fraction : std::min(all / static_cast<double>(total_), 1.0));
      } catch (...) {
        error = std::current_exception();
        stopped_ = true;
      }
      cells.pattern.generation = engines;
      return !stopped_;
    };
    detail::Job job = job_;
    if (options_.on_progress) job.options.on_progress = std::ref(report);
    const auto begun = Clock::now();
    try {
      work(cells, job);
    } catch (...) {  // The time counts all the same.
      error = std::current_exception();
    }
    universe_.seconds_ += std::chrono::duration<double>(Clock::now() - begun).count();
    if (error) std::rethrow_exception(error);
  }

  // The whole run, with `visit`, if there is one, at each frame.
  std::int64_t play(std::int64_t every, const Visit& visit) {
    if (visit) visit(universe_);
    while (going()) {
      const std::int64_t step = visit ? std::min(every, total_ - done()) : total_;
      const std::int64_t end = done() + step;
      skip_periods(step);
      while (!stopped_ && done() < end) {
        stretch(end - done(),
                [count = end - done()](detail::Holder& cells, const detail::Job& job) {
                  cells.evolve(count, job);
                });
        if (!stopped_ && done() < end) get_ready();
      }
      if (visit) visit(universe_);
    }
    return done();
  }

 private:
  static constexpr std::int64_t least_to_skip = 1 << 17;

  void get_ready() {
    if (auto ready = universe_.holder_->ready_for(job_)) universe_.holder_ = std::move(ready);
  }

  // Takes a board or batch in memory part of the way. Once it has repeated, whole periods are
  // passed over.
  void skip_periods(std::int64_t generations) {
    // A search costs some tens of generations for each of about 8 * sqrt(most) hashes.
    const std::int64_t root = std::min<std::int64_t>(generations / 2048, 1 << 30);
    if (generations < least_to_skip || job_.reference || universe_.is_on_disk()) return;
    if (!universe_.bounds() && !universe_.is_batch()) return;
    const std::int64_t end = universe_.generation() + generations;
    // Bytes are hashed in every generation, which costs some tens of them.
    const bool on_bytes = !job_.options.rule.is_classic();
    if (on_bytes && universe_.is_batch()) return;
    const std::int64_t most = std::min(root * root, on_bytes ? generations / 256 : generations);
    stretch(most, [&](detail::Holder& cells, const detail::Job& job) {
      std::optional<Repeat> repeat;
      try {
        repeat = cells.evolve_until_repeat(most, job);
      } catch (const std::length_error&) {  // The run can do without the search.
      } catch (const std::bad_alloc&) {
      }
      if (!repeat) return;
      // A search that was stopped may end before the generation that it reported.
      const std::int64_t left = (stopped_ ? reported_ : end) - cells.pattern.generation;
      const std::int64_t skipped =
          std::max<std::int64_t>(left - 1, 0) / repeat->period * repeat->period;
      cells.pattern.generation += skipped;
      cells.skipped += skipped;
      if (stopped_ && left > 0) cells.evolve(left - skipped, job_);
    });
  }

  Universe& universe_;
  const RunOptions& options_;
  std::int64_t start_;
  std::int64_t total_;
  detail::Job job_;
  std::int64_t reported_ = 0;  // The generation that `on_progress` last saw.
  bool stopped_ = false;
};

}  // namespace simdlife::io
