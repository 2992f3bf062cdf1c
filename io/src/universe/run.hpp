#pragma once

#include <algorithm>
#include <chrono>
#include <exception>
#include <functional>
#include <limits>
#include <stdexcept>
#include <utility>

#include "universe/holder.hpp"
#include "universe/skipping.hpp"

namespace simdlife::io {

// One call that advances a universe. It readies the cells, keeps the time, and passes on progress.
class Universe::Run {
 public:
  using Visit = std::function<void(const Universe&)>;

  Run(Universe& universe, std::int64_t generations, const RunOptions& options)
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
            options.most_cells};
    if (auto ready = universe.holder_->ready_for(job_)) universe.holder_ = std::move(ready);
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
    std::int64_t whole = first;
    // An exception waits for the engine to stop, so that the generation is known.
    const auto report = [&](double fraction) {
      if (cells.is_whole()) {
        whole = cells.reached().value_or(first + detail::part_of(generations, fraction));
      }
      const std::int64_t engines = std::exchange(cells.pattern.generation, whole);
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
      if (!job_.reference) {
        detail::skip_periods(*universe_.holder_, step, job_.options.memory_limit,
                             [this](std::int64_t count) { return advance(count); });
      }
      if (!stopped_) advance(end - done());
      if (visit) visit(universe_);
    }
    return done();
  }

 private:
  bool advance(std::int64_t generations) {
    stretch(generations,
            [&](detail::Holder& cells, const detail::Job& job) { cells.evolve(generations, job); });
    return !stopped_;
  }

  Universe& universe_;
  const RunOptions& options_;
  std::int64_t start_;
  std::int64_t total_;
  detail::Job job_;
  bool stopped_ = false;
};

}  // namespace simdlife::io
