#include "watch.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <thread>
#include <utility>

#include "terminal.hpp"

namespace simdlife::cli {
namespace {

// The alternate screen, with no cursor.
constexpr terminal::Mode full_screen{"\033[?1049h\033[?25l", "\033[0m\033[?25h\033[?1049l"};

std::string grey(const char* layer, unsigned shade) {
  constexpr std::size_t black = 232;  // the first of 24 greys
  return layer + std::to_string(black + shade * 23 / io::Picture::brightest) + "m";
}

// Cells are drawn in the terminal's own colours, and densities and states in greys.
std::string text_row(const io::Picture& picture, std::size_t row, bool shrunk) {
  constexpr std::array blocks{" ", "\u2580", "\u2584", "\u2588"};  // none, upper, lower, both
  std::string text;
  std::string colours;
  for (std::size_t col = 0; col < picture.cols; ++col) {
    const unsigned upper = picture.shades[row * picture.cols + col];
    const unsigned lower =
        row + 1 < picture.rows ? picture.shades[(row + 1) * picture.cols + col] : 0U;
    if (!shrunk) {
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

// The fewest cells to a sample's side at which the area fits.
std::int64_t shrink_to_fit(const Rect& area, io::Size samples) {
  return std::max((area.width - 1) / samples.width, (area.height - 1) / samples.height) + 1;
}

// On one axis: the start and length of so many samples round the cells, kept on the plane.
std::pair<std::int64_t, std::int64_t> centre_on(std::int64_t start, std::int64_t length,
                                                std::int64_t side, std::int64_t samples) {
  constexpr std::int64_t last = Plane::max_coordinate;
  constexpr std::int64_t all = 2 * last + 1;
  const std::int64_t shown = side > all / samples ? all : side * samples;
  return {std::clamp(start - (shown - length) / 2, -last, last - shown + 1), shown};
}

}  // namespace

Watch::~Watch() { terminal::restore(); }

// On the plane the view stays still until a cell leaves it, and then centres on the live cells.
Rect Watch::area_for(const io::Universe& universe, io::Size samples) {
  if (const std::optional<io::Bounds> bounds = universe.bounds()) {
    return std::min(bounds->area.width, bounds->area.height) > 0 ? bounds->area : Rect{0, 0, 1, 1};
  }
  const std::optional<Rect> live = universe.bounding_box();
  if (!view_ || unite(view_, live) != view_) {
    const Rect box = live.value_or(Rect{0, 0, 1, 1});
    const std::int64_t side = shrink_to_fit(box, samples);
    const auto [x, width] = centre_on(box.x, box.width, side, samples.width);
    const auto [y, height] = centre_on(box.y, box.height, side, samples.height);
    view_ = Rect{x, y, width, height};
  }
  return *view_;
}

void Watch::show(const io::Universe& universe) {
  // The last line is for the status, and the last column stays free so that no line wraps.
  const io::Size screen = terminal::size();
  const io::Size samples{std::max<std::int64_t>(screen.width - 1, 1),
                         2 * std::max<std::int64_t>(screen.height - 1, 1)};
  const Rect area = area_for(universe, samples);
  const std::int64_t side = shrink_to_fit(area, samples);
  const io::Picture picture = universe.draw(area, side);

  std::string text = "\033[H";
  for (std::size_t row = 0; row < picture.rows; row += 2) {
    text += text_row(picture, row, side != 1 || universe.rule().states() > 2) + "\033[K\r\n";
  }
  std::string status = "generation " + std::to_string(universe.generation()) + "  population " +
                       to_string(universe.exact_population());
  if (side != 1) {
    status += "  scale 1/" + std::to_string(side);
  }
  status += "  Ctrl-C stops";
  text += status.substr(0, static_cast<std::size_t>(samples.width)) + "\033[J";
  terminal::draw(full_screen, text);

  std::this_thread::sleep_until(last_shown_ + std::chrono::milliseconds(50));
  last_shown_ = std::chrono::steady_clock::now();
}

}  // namespace simdlife::cli
