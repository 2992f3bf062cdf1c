#include <algorithm>
#include <chrono>
#include <exception>
#include <limits>
#include <stdexcept>
#include <utility>

#include <simdlife/io.hpp>
#include <simdlife/output_file.hpp>

#include "cells.hpp"
#include "destination.hpp"
#include "limits.hpp"
#include "pictures/pictures.hpp"
#include "universe/holder.hpp"

namespace simdlife::io {
namespace {

using Visit = std::function<void(const Universe&)>;

bool is_picture(Format format) { return format == Format::png || format == Format::gif; }

// Odd, so that blinkers still blink.
std::int64_t default_gif_step(std::int64_t generations) {
  constexpr std::int64_t most_steps = 300;
  return ((generations - 1) / most_steps + 1) | 1;
}

// `options`, for the part of a call's work from `first` to `last`.
RunOptions for_part(const RunOptions& options, double first, double last) {
  RunOptions part = options;
  if (options.on_progress) {
    part.on_progress = [&options, first, last](double fraction) {
      return options.on_progress(first + (last - first) * fraction);
    };
  }
  return part;
}

Universe checked(Pattern pattern, const ReadOptions& options) {
  const auto* batch = std::get_if<Batch>(&pattern.cells);
  if (batch != nullptr && options.size &&
      (std::cmp_not_equal(options.size->width, batch->cols) ||
       std::cmp_not_equal(options.size->height, batch->rows))) {
    throw OptionError(OptionError::size, "another size cannot go with a batch of boards");
  }
  return Universe(std::move(pattern), options.memory_limit);
}

}  // namespace

// One call that advances a universe. It readies the cells, keeps the time, and passes on progress.
class Universe::Run {
 public:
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
                 options.memory_limit != 0 ? options.memory_limit : universe.holder_->memory_limit},
            options.reference};
    if (auto ready = universe.holder_->ready_for(job_)) universe.holder_ = std::move(ready);
  }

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
      const std::int64_t reached = first + detail::part_of(generations, fraction);
      if (cells.is_whole()) whole = reached;
      const std::int64_t engines = std::exchange(cells.pattern.generation, whole);
      try {
        const double all =
            static_cast<double>(first - start_) + fraction * static_cast<double>(generations);
        stopped_ = stopped_ || !options_.on_progress(
                                   total_ == 0 ? fraction : all / static_cast<double>(total_));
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
    work(cells, job);
    universe_.seconds_ += std::chrono::duration<double>(Clock::now() - begun).count();
    if (error) std::rethrow_exception(error);
  }

  // The whole run, with `visit`, if there is one, at each frame.
  std::int64_t play(std::int64_t every, const Visit& visit) {
    if (visit) visit(universe_);
    while (going()) {
      const std::int64_t step = visit ? std::min(every, total_ - done()) : total_;
      stretch(step,
              [&](detail::Holder& cells, const detail::Job& job) { cells.evolve(step, job); });
      if (visit) visit(universe_);
    }
    return done();
  }

 private:
  Universe& universe_;
  const RunOptions& options_;
  std::int64_t start_;
  std::int64_t total_;
  detail::Job job_;
  bool stopped_ = false;
};

Universe::Universe(Pattern pattern, std::size_t memory_limit) {
  detail::check_bounds(pattern);
  holder_ = std::make_unique<detail::Holder>(std::move(pattern),
                                             detail::memory_limit_or_default(memory_limit));
}

Universe::Universe(std::unique_ptr<detail::Holder> cells) : holder_(std::move(cells)) {}

Universe Universe::open(const std::filesystem::path& path, const ReadOptions& options) {
  auto large = detail::on_disk(path, options);
  return large ? Universe(std::move(large)) : checked(read(path, options), options);
}

Universe Universe::open(std::istream& stream, const ReadOptions& options) {
  return checked(read(stream, options), options);
}

Universe::Universe(const Universe& other)
    : holder_(other.holder_->clone()), seconds_(other.seconds_) {}
Universe::Universe(Universe&& other) noexcept = default;
Universe::~Universe() = default;

Universe& Universe::operator=(Universe other) noexcept {
  holder_ = std::move(other.holder_);
  seconds_ = other.seconds_;
  return *this;
}

std::int64_t Universe::evolve(std::int64_t generations, const RunOptions& options) {
  if (generations == 0 && !options.on_frame) return 0;  // That needs no engine.
  return Run(*this, generations, options)
      .play(std::max<std::int64_t>(options.every, 1), options.on_frame);
}

RepeatSearch Universe::evolve_until_repeat(std::int64_t most, const RunOptions& options) {
  Run run(*this, most, options);
  std::optional<Repeat> repeat;
  run.stretch(most, [&](detail::Holder& cells, const detail::Job& job) {
    repeat = cells.evolve_until_repeat(most, job);
  });
  return {run.done(), repeat};
}

std::int64_t Universe::evolve_and_write(std::int64_t generations, const Destination& to,
                                        const RunOptions& run, const WriteOptions& options) {
  check_writable(to, options);
  const Format format = detail::output_format(to, options, holder_->pattern.format);
  if (format == Format::gif && generations != 0) {
    // The plane has no sides, so a copy runs ahead to find what the frames will cover.
    const std::int64_t every = run.every != 0 ? run.every : default_gif_step(generations);
    std::optional<Rect> area = bounds() ? std::optional(bounds()->area) : std::nullopt;
    const double framing = area ? 0 : 0.5;
    if (!area) {
      Universe copy = *this;
      generations = Run(copy, generations, for_part(run, 0, framing)).play(every, [&](auto& now) {
        area = unite(area, now.bounding_box());
      });
    }
    const detail::Frame frame = detail::picture_frame(area, options.scale);
    const RunOptions drawing = for_part(run, framing, 1);
    Run film(*this, generations, drawing);
    detail::write_to(to, [&](detail::Sink& sink) {
      detail::GifWriter gif(frame, sink);
      film.play(every, [&](const Universe& now) {
        gif.add(holder_->draw(frame));
        if (run.on_frame) run.on_frame(now);
      });
      gif.finish();
    });
    return film.done();
  }
  if (is_on_disk() && (format == Format::pbm || format == Format::npy) && !run.on_frame &&
      to.stream() == nullptr && !OutputFile::is_stream(to.path())) {
    Run passes(*this, generations, run);
    OutputFile file(to.path());
    passes.stretch(generations, [&](detail::Holder& cells, const detail::Job& job) {
      cells.evolve_into(generations, job, file.descriptor(), to.path().string(), format);
    });
    file.commit();
    return passes.done();
  }
  const std::int64_t done = evolve(generations, run);
  write(to, options);
  return done;
}

std::int64_t Universe::generation() const { return holder_->pattern.generation; }
Rule Universe::rule() const { return holder_->pattern.rule; }
std::optional<Bounds> Universe::bounds() const { return holder_->pattern.bounds; }
const std::vector<std::string>& Universe::warnings() const { return holder_->pattern.warnings; }
std::uint64_t Universe::population() const { return holder_->population(); }
std::optional<Rect> Universe::bounding_box() const { return holder_->bounding_box(); }
bool Universe::is_batch() const { return std::holds_alternative<Batch>(holder_->pattern.cells); }
bool Universe::is_on_disk() const { return holder_->is_on_disk(); }
Pattern Universe::to_pattern() const { return holder_->to_pattern(); }

Picture Universe::draw(Rect area, std::int64_t side) const {
  if (area.width < 1 || area.height < 1) throw std::invalid_argument("the area to draw is empty");
  return holder_->draw(detail::picture_frame(area, Scale{1, side})).picture();
}

void Universe::check_writable(const Destination& to, const WriteOptions& options) const {
  const Format format = detail::output_format(to, options, holder_->pattern.format);
  holder_->check_format(format);
  if (const std::optional<Bounds> own = bounds(); own && is_picture(format)) {
    static_cast<void>(detail::picture_frame(own->area, options.scale));
  }
  io::check_writable(to, options);
}

void Universe::write(const Destination& to, const WriteOptions& options) const {
  const Format format = detail::output_format(to, options, holder_->pattern.format);
  holder_->check_format(format);
  detail::write_to(to, [&](detail::Sink& sink) {
    if (!is_picture(format)) return holder_->write(format, sink);
    const std::optional<Bounds> own = bounds();
    const detail::Canvas canvas =
        holder_->draw(detail::picture_frame(own ? own->area : bounding_box(), options.scale));
    (format == Format::png ? detail::write_png : detail::write_gif)(canvas, sink);
  });
}

}  // namespace simdlife::io
