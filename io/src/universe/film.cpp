#include "universe/film.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cells/limits.hpp"
#include "formats/output_size.hpp"
#include "grids/npy.hpp"
#include "pictures/action.hpp"
#include "pictures/pictures.hpp"
#include "streams/destination.hpp"
#include "universe/run.hpp"

namespace simdlife::io {
namespace {

// Odd, so that blinkers still blink.
std::int64_t default_gif_step(std::int64_t generations) {
  constexpr std::int64_t most_steps = 300;
  return ((generations - 1) / most_steps + 1) | 1;
}

// The first frame is that of the start, and the last that of the end.
void check_gif_length(std::int64_t generations, std::int64_t every) {
  constexpr std::int64_t most_steps = detail::most_gif_frames - 1;
  if (generations < 1 || every < 1) return;  // The run refuses what is negative.
  if (const std::int64_t least = (generations - 1) / most_steps + 1; every < least) {
    throw std::invalid_argument("a GIF may have " + std::to_string(detail::most_gif_frames) +
                                " frames, so for " + std::to_string(generations) +
                                " generations 'every' must be at least " + std::to_string(least));
  }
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

// Thrown to drop the npy of a run that was stopped.
struct CutShort {};

}  // namespace

// The plane has no sides, so a copy runs ahead to find what the frames will cover.
Universe Universe::Film::run_ahead(std::int64_t every, const Run::Visit& visit) {
  Universe copy = universe_;
  const RunOptions framing = for_part(options_, 0, 0.5);
  generations_ = Run(copy, generations_, framing).play(every, visit);
  rest_ = for_part(options_, 0.5, 1);
  return copy;
}

std::optional<Rect> Universe::Film::find_area(std::int64_t every,
                                              const std::function<void(const Rect&)>& on_growth) {
  if (const std::optional<Bounds> bounds = universe_.bounds()) return bounds->area;
  std::optional<Rect> area;
  run_ahead(every, [&](const Universe& now) {
    const std::optional<Rect> before = std::exchange(area, unite(area, now.bounding_box()));
    if (area && area != before) on_growth(*area);
  });
  return area;
}

std::optional<Rect> Universe::Film::find_action(std::int64_t every) {
  if (const std::optional<Bounds> bounds = universe_.bounds()) return bounds->area;
  if (!universe_.rule().is_classic()) return find_area(every, [](const Rect&) {});
  detail::Action action(universe_.rule());
  const Universe last =
      run_ahead(every, [&](const Universe& now) { action.add(*now.holder_->plane()); });
  return action.area(*last.holder_->plane());
}

std::int64_t Universe::Film::write_gif(const Destination& to, const WriteOptions& how) {
  const std::int64_t every = options_.every != 0 ? options_.every : default_gif_step(generations_);
  check_gif_length(generations_, every);
  const detail::Frame frame = detail::picture_frame(how.window ? how.window : find_action(every),
                                                    !universe_.bounds(), universe_.rule(), how);
  Run run(universe_, generations_, rest_);
  detail::write_to(to, [&](detail::Sink& sink) {
    detail::write_animation(frame, how.frame_rate, sink, [&](const detail::AddFrame& add) {
      run.play(every, [&](const Universe& now) {
        add(now.holder_->draw(frame));
        if (options_.on_frame) options_.on_frame(now);
      });
    });
  });
  return run.done();
}

std::int64_t Universe::Film::write_npy(const Destination& to) {
  if (universe_.is_on_disk()) {
    throw OptionError(OptionError::memory_limit, "frames cannot go with a board on the disk");
  }
  const std::int64_t every = std::max<std::int64_t>(options_.every, 1);
  const std::int64_t wanted = generations_;
  const auto* batch = std::get_if<Batch>(&universe_.holder_->pattern.cells);
  const auto check_size = [&](const Rect& area) {
    detail::check_frames_output(
        to, wanted / every,
        batch != nullptr ? static_cast<double>(batch->cells.size())
                         : static_cast<double>(area.width) * static_cast<double>(area.height));
  };
  const Rect area = batch != nullptr ? Rect{} : find_area(every, check_size).value_or(Rect{});
  if (generations_ != wanted) return 0;
  check_size(area);
  Run run(universe_, generations_, rest_);
  const std::size_t frames = static_cast<std::size_t>(generations_ / every) + 1;
  try {
    detail::write_to(to, [&](detail::Sink& sink) {
      if (universe_.is_batch()) {
        if (!put_batch(frames, every, run.options(), sink)) throw CutShort{};
        if (run.play(every, options_.on_frame) != wanted) throw CutShort{};
        return;
      }
      Board cells = detail::make_byte_board({area.width, area.height}, run.options().memory_limit);
      sink.put(detail::npy_header({frames, cells.rows(), cells.cols()}));
      run.play(every, [&](const Universe& now) {
        if (run.done() % every == 0) {
          now.holder_->copy_to(cells, {area.x, area.y});
          sink.put({cells.data(), cells.rows() * cells.cols()});
        }
        if (options_.on_frame) options_.on_frame(now);
      });
      if (run.done() != wanted) throw CutShort{};
    });
  } catch (const CutShort&) {
    return run.done();
  }
  return run.done();
}

// Each board's frames lie together, so a few boards at a time go through the whole run.
bool Universe::Film::put_batch(std::size_t frames, std::int64_t every, Options how,
                               detail::Sink& sink) {
  Batch& batch = std::get<Batch>(universe_.holder_->pattern.cells);
  const std::size_t cells = batch.rows * batch.cols;
  if (cells != 0 && frames > how.memory_limit / cells) {
    throw OptionError(OptionError::memory_limit, "one board's frames exceed the memory limit of " +
                                                     std::to_string(how.memory_limit) + " bytes");
  }
  sink.put(detail::npy_header({batch.count, frames, batch.rows, batch.cols}));
  constexpr std::size_t piece_bytes = 1 << 20;
  constexpr double share = 0.9;  // of the work; the batch's own run is the rest
  bool going = true;
  std::vector<std::uint8_t> bytes;
  for (std::size_t first = 0, count = 0; going && cells != 0 && first < batch.count;
       first += count) {
    count = std::min(piece_bytes / (frames * cells) + 1, batch.count - first);
    bytes.resize(count * frames * cells);
    how.on_progress = [&](double part) {
      const double boards = static_cast<double>(first) + part * static_cast<double>(count);
      going = !options_.on_progress ||
              options_.on_progress(share * boards / static_cast<double>(batch.count));
      return going;
    };
    const BatchView boards(std::span(batch.cells).subspan(first * cells), count, batch.rows,
                           batch.cols);
    trajectory(boards, BatchView(bytes, count * frames, batch.rows, batch.cols), every, how);
    sink.put(bytes);
  }
  rest_ = for_part(options_, share, 1);
  return going;
}

}  // namespace simdlife::io
