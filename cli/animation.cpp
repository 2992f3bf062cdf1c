#include "animation.hpp"

#include <optional>

#include "output.hpp"
#include "pictures/pictures.hpp"
#include "watch.hpp"

namespace simdlife::cli {
namespace {

// Odd, so that blinkers still blink.
std::int64_t default_gif_step(std::int64_t generations) {
  constexpr std::int64_t most_steps = 300;
  return ((generations - 1) / most_steps + 1) | 1;
}

// The plane has no sides, so a copy runs ahead to find what the frames will cover.
std::optional<Rect> area_of_run(const State& state, std::int64_t generations, std::int64_t every,
                                Runner& runner) {
  std::optional<Rect> area = state.area();
  if (!area) {
    const auto copy = state.clone();
    runner.evolve_in_steps(*copy, generations, every, "Framing", [&](std::int64_t) {
      area = io::detail::unite(area, copy->bounding_box());
    });
  }
  return area;
}

}  // namespace

bool makes_gif(const RunArguments& run) {
  return run.writes_cells() && named_format(run.output) == io::Format::gif;
}

void animate(State& state, std::int64_t generations, Runner& runner, const RunArguments& run) {
  const std::int64_t every = run.every.value_or(makes_gif(run) ? default_gif_step(generations) : 1);
  const auto play = [&](const std::function<void()>& record) {
    Watch watch;
    runner.evolve_in_steps(state, generations, every, run.watch ? "" : "Drawing",
                           [&](std::int64_t generation) {
                             record();
                             if (run.watch) {
                               watch.show(state, generation);
                             }
                           });
  };
  if (!makes_gif(run)) {
    play([] {});
    return;
  }
  const io::detail::Frame frame =
      io::detail::picture_frame(area_of_run(state, generations, every, runner), run.scale);
  write_output(run.output, [&](io::detail::Sink& sink) {
    io::detail::GifWriter gif(frame, sink);
    play([&] { gif.add(state.draw(frame)); });
    gif.finish();
  });
}

}  // namespace simdlife::cli
