#include "watch.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <thread>

#include "terminal.hpp"

namespace simdlife::cli {
namespace {

using io::detail::Canvas;
using io::detail::Frame;

// The alternate screen, with no cursor.
constexpr terminal::Mode full_screen{"\033[?1049h\033[?25l", "\033[0m\033[?25h\033[?1049l"};

std::string grey(const char* layer, unsigned shade) {
  constexpr std::size_t black = 232;  // the first of 24 greys
  return layer + std::to_string(black + shade * 23 / (io::detail::shade_count - 1)) + "m";
}

// Cells are drawn in the terminal's own colours, and densities in greys.
std::string text_row(const Canvas& canvas, std::size_t row) {
  constexpr std::array blocks{" ", "\u2580", "\u2584", "\u2588"};  // none, upper, lower, both
  const Frame& frame = canvas.frame();
  std::string text;
  std::string colours;
  for (std::size_t col = 0; col < frame.cols(); ++col) {
    const unsigned upper = canvas.shade(row, col);
    const unsigned lower = row + 1 < frame.rows() ? canvas.shade(row + 1, col) : 0U;
    if (frame.scale.cells == 1) {
      text += blocks[(upper != 0 ? 1U : 0U) + (lower != 0 ? 2U : 0U)];
      continue;
    }
    if (const std::string wanted = grey("\033[38;5;", upper) + grey("\033[48;5;", lower);
        wanted != colours) {
      text += colours = wanted;
    }
    text += blocks[1];
  }
  return text + "\033[0m";
}

}  // namespace

Watch::~Watch() { terminal::restore(); }

// On the plane the view stays still until a cell leaves it, and then centres on the live cells.
Frame Watch::frame_for(const State& state, io::Size samples) {
  if (const std::optional<Rect> area = state.area()) {
    const Rect shown = io::detail::picture_frame(area, std::nullopt).area;
    return {shown, {1, io::detail::shrink_to_fit(shown, samples)}};
  }
  const std::optional<Rect> live = state.bounding_box();
  if (!view_ || io::detail::unite(view_, live) != view_) {
    const Rect box = live.value_or(Rect{0, 0, 1, 1});
    const std::int64_t side = io::detail::shrink_to_fit(box, samples);
    const io::Size size{side * samples.width, side * samples.height};
    view_ = Rect{box.x - (size.width - box.width) / 2, box.y - (size.height - box.height) / 2,
                 size.width, size.height};
  }
  return {*view_, {1, io::detail::shrink_to_fit(*view_, samples)}};
}

void Watch::show(const State& state, std::int64_t generation) {
  // The last line is for the status, and the last column stays free so that no line wraps.
  const io::Size screen = terminal::size();
  const io::Size samples{std::max<std::int64_t>(screen.width - 1, 1),
                         2 * std::max<std::int64_t>(screen.height - 1, 1)};
  const Frame frame = frame_for(state, samples);
  const Canvas canvas = state.draw(frame);

  std::string text = "\033[H";
  for (std::size_t row = 0; row < frame.rows(); row += 2) {
    text += text_row(canvas, row) + "\033[K\r\n";
  }
  std::string status = "generation " + std::to_string(generation) + "  population " +
                       std::to_string(state.population());
  if (frame.scale.cells != 1) {
    status += "  scale 1/" + std::to_string(frame.scale.cells);
  }
  status += "  Ctrl-C stops";
  text += status.substr(0, static_cast<std::size_t>(samples.width)) + "\033[J";
  terminal::draw(full_screen, text);

  std::this_thread::sleep_until(last_shown_ + std::chrono::milliseconds(50));
  last_shown_ = std::chrono::steady_clock::now();
}

}  // namespace simdlife::cli
