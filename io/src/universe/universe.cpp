#include <algorithm>
#include <stdexcept>
#include <utility>

#include <simdlife/io.hpp>
#include <simdlife/io/output_file.hpp>

#include "cells/background.hpp"
#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "cells/states.hpp"
#include "formats/formats.hpp"
#include "formats/output_size.hpp"
#include "formats/reading.hpp"
#include "pictures/pictures.hpp"
#include "streams/destination.hpp"
#include "text/rule_text.hpp"
#include "text/text.hpp"
#include "universe/film.hpp"
#include "universe/run.hpp"
#include "universe/stages.hpp"

namespace simdlife::io {
namespace {

std::unique_ptr<detail::Holder> holder_of(Pattern pattern, std::size_t memory_limit) {
  detail::check_bounds(pattern);
  return std::make_unique<detail::Holder>(std::move(pattern),
                                          memory_limit_or_default(memory_limit));
}

// `read` is read_file or read_stream.
template <class Read, class Input>
std::unique_ptr<detail::Holder> read_holder(Read read, Input& input, const ReadOptions& options) {
  std::optional<Plane> tree;
  Pattern pattern = read(input, options, &tree);
  if (tree && !pattern.rule.is_classic()) {
    pattern.cells = to_runs(*tree);
  } else if (tree) {
    return detail::on_plane(std::move(pattern), std::move(*tree),
                            memory_limit_or_default(options.memory_limit));
  }
  detail::check_batch_size(pattern, options);
  return holder_of(std::move(pattern), options.memory_limit);
}

// `search` is `objects` or `identify`.
template <class Search>
auto search_plane(const detail::Holder& cells, const std::function<bool(double)>& on_progress,
                  Search search) {
  const Pattern& pattern = cells.pattern;
  if (pattern.bounds || pattern.strip || std::holds_alternative<Batch>(pattern.cells)) {
    throw std::invalid_argument(
        "objects are told apart on the infinite plane, and not on a board or a strip");
  }
  if (!pattern.rule.is_classic()) {
    throw std::invalid_argument(
        "objects are told apart under two states on the 3x3 block, not the rule " +
        pattern.rule.to_string());
  }
  const Options options{
      .rule = pattern.rule, .memory_limit = cells.memory_limit, .on_progress = on_progress};
  return cells.plane() != nullptr ? search(*cells.plane(), options)
                                  : search(to_plane(pattern, cells.memory_limit), options);
}

// What it is written as by default.
Format own_format(const Pattern& pattern) {
  return pattern.rule.states() > 2 && !detail::holds_states(pattern.format) ? Format::rle
                                                                            : pattern.format;
}

}  // namespace

Universe::Universe(Pattern pattern, std::size_t memory_limit)
    : Universe(holder_of(std::move(pattern), memory_limit)) {}

Universe::Universe(std::unique_ptr<detail::Holder> cells) : holder_(std::move(cells)) {
  detail::warn_of_a_long_side(holder_->pattern);
}

Universe Universe::open(const std::filesystem::path& path, const ReadOptions& options) {
  auto large = detail::on_disk(path, options);
  return Universe(large ? std::move(large) : read_holder(detail::read_file, path, options));
}

Universe Universe::open(std::istream& stream, const ReadOptions& options) {
  return Universe(read_holder(detail::read_stream, stream, options));
}

Universe::Universe(const Universe& other)
    : holder_(other.holder_->clone()), seconds_(other.seconds_), lifespans_(other.lifespans_) {}
Universe::Universe(Universe&& other) noexcept = default;
Universe::~Universe() = default;

Universe& Universe::operator=(Universe other) noexcept {
  holder_ = std::move(other.holder_);
  seconds_ = other.seconds_;
  lifespans_ = std::move(other.lifespans_);
  return *this;
}

std::int64_t Universe::evolve(std::int64_t generations, const RunOptions& options) {
  if (generations == 0 && !options.on_frame) return 0;  // That needs no engine.
  return Run(*this, generations, options)
      .play(std::max<std::int64_t>(options.every, 1), options.on_frame);
}

RepeatSearch Universe::evolve_until_repeat(std::int64_t most, const RunOptions& options) {
  if (is_batch()) {
    throw std::invalid_argument("a search for a repeat cannot go with a batch of boards");
  }
  Run run(*this, most, options, true);
  std::optional<Repeat> repeat;
  run.stretch(most, [&](detail::Holder& cells, const detail::Job& job) {
    repeat = cells.evolve_until_repeat(most, job);
  });
  return {run.done(), repeat};
}

std::optional<std::int64_t> Universe::evolve_until_settled(std::int64_t most,
                                                           const RunOptions& options) {
  if (options.reference && (bounds() || is_batch())) {
    throw std::invalid_argument("a search for ash cannot go with the reference loop");
  }
  if (is_batch()) return settle_batch(most, options);
  bool settled = false;
  Run(*this, most, options, true).stretch(most, [&](detail::Holder& cells, const detail::Job& job) {
    settled = cells.evolve_until_settled(most, job);
  });
  return settled ? std::optional(generation()) : std::nullopt;
}

std::optional<std::int64_t> Universe::settle_batch(std::int64_t most, const RunOptions& options) {
  detail::Stages stages(options.on_progress);
  Options search = Run(*this, most, options).options();
  search.on_progress = stages.up_to(0.75);
  const ConstBatchView boards = std::get<Batch>(holder_->pattern.cells).view();
  std::vector<std::int64_t> counts(boards.count());
  simdlife::lifespans(boards, most, counts, search);
  if (stages.stopped()) return std::nullopt;
  const bool settles = std::ranges::count(counts, -1) == 0;
  const std::int64_t generations = !settles ? most : counts.empty() ? 0 : std::ranges::max(counts);
  lifespans_ = std::move(counts);
  RunOptions rest = options;
  rest.on_progress = stages.up_to(1);
  rest.on_frame = nullptr;
  return evolve(generations, rest) == generations && settles ? std::optional(generation())
                                                             : std::nullopt;
}

std::optional<std::vector<Object>> Universe::objects(
    const std::function<bool(double)>& on_progress) const {
  return search_plane(*holder_, on_progress, simdlife::objects);
}

std::optional<Object> Universe::identify(const std::function<bool(double)>& on_progress) const {
  return search_plane(*holder_, on_progress, simdlife::identify);
}

std::int64_t Universe::evolve_and_write(std::int64_t generations, const Destination& to,
                                        const RunOptions& run, const WriteOptions& options) {
  check_writable(to, options);
  const Format format = detail::output_format(to, options, own_format(holder_->pattern));
  if (options.all_frames) return Film(*this, generations, run).write_npy(to);
  if (format == Format::gif && generations != 0) {
    return Film(*this, generations, run).write_gif(to, options);
  }
  if (is_on_disk() && (format == Format::pbm || format == Format::npy) && !run.on_frame &&
      to.stream() == nullptr && !OutputFile::is_stream(to.path()) &&
      !detail::names_gzip(to.path())) {
    Run passes(*this, generations, run);
    detail::fill_file(to, [&](OutputFile& file) {
      passes.stretch(generations, [&](detail::Holder& cells, const detail::Job& job) {
        cells.evolve_into(generations, job, file.descriptor(), detail::name_of(to.path()), format);
      });
    });
    return passes.done();
  }
  const std::int64_t done = evolve(generations, run);
  write(to, options);
  return done;
}

std::int64_t Universe::generation() const { return holder_->pattern.generation; }
Rule Universe::rule() const { return holder_->pattern.rule; }
std::optional<Bounds> Universe::bounds() const { return holder_->pattern.bounds; }
std::optional<Bounds> Universe::strip() const { return holder_->pattern.strip; }
const std::vector<std::string>& Universe::warnings() const { return holder_->pattern.warnings; }
Count Universe::exact_population() const { return holder_->population(); }
std::optional<Algorithm> Universe::algorithm() const { return holder_->algorithm(); }
std::int64_t Universe::skipped() const { return holder_->skipped; }
std::optional<Rect> Universe::bounding_box() const { return holder_->bounding_box(); }
bool Universe::is_batch() const { return std::holds_alternative<Batch>(holder_->pattern.cells); }
bool Universe::is_on_disk() const { return holder_->is_on_disk(); }
bool Universe::is_relative() const { return detail::is_relative_board(holder_->pattern); }
Pattern Universe::to_pattern() const { return holder_->to_pattern(); }

std::uint64_t Universe::population() const {
  const Count count = exact_population();
  if (count.high() != 0) {
    throw std::overflow_error("the population exceeds 64 bits; exact_population() gives it");
  }
  return count.low();
}

Picture Universe::draw(Rect area, std::int64_t side) const {
  const WriteOptions options{.scale = Scale{1, side}, .window = area};
  detail::Frame frame = detail::picture_frame(area, false, rule(), options);
  frame.is_for_a_file = false;
  return holder_->draw(frame).picture();
}

void Universe::check_writable(const Destination& to, const WriteOptions& options) const {
  const Format format = detail::output_format(to, options, own_format(holder_->pattern));
  holder_->check_format(format);
  if (const std::optional<Bounds> own = bounds(); own && detail::is_picture(format)) {
    static_cast<void>(detail::picture_frame(own->area, false, rule(), options));
  }
  if (const std::optional<Bounds> own = bounds()) {
    detail::check_board_output(to, format, {own->area.width, own->area.height});
  }
  io::check_writable(to, options);
}

void Universe::write(const Destination& to, const WriteOptions& options) const {
  const Format format = detail::output_format(to, options, own_format(holder_->pattern));
  holder_->check_format(format);
  detail::check_output_size(
      to, format, holder_->pattern, [&] { return bounding_box(); },
      [&] { return exact_population(); });
  detail::write_to(to, [&](detail::Sink& sink) {
    if (!detail::is_picture(format)) return holder_->write(format, sink);
    const std::optional<Bounds> own = bounds();
    const detail::Canvas canvas = holder_->draw(
        detail::picture_frame(own ? own->area : bounding_box(), !own, rule(), options));
    (format == Format::png ? detail::write_png : detail::write_gif)(canvas, sink);
  });
}

}  // namespace simdlife::io
