#include "pictures/frame.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "cells/limits.hpp"

namespace simdlife::io::detail {
namespace {

constexpr std::int64_t plane_reach = Plane::max_coordinate;  // so that no difference overflows

Scale default_scale(const Rect& area) {
  constexpr std::int64_t most_side = 1024;
  constexpr std::int64_t most_zoom = 16;
  const std::int64_t side = std::max(area.width, area.height);
  return {std::clamp<std::int64_t>(most_side / side, 1, most_zoom), (side - 1) / most_side + 1};
}

Palette palette_of(const WriteOptions& options) {
  const Palette usual;
  const auto against = [&](std::uint32_t other) {
    const std::uint32_t light = 3 * (other >> 16) + 6 * (other >> 8 & 0xff) + (other & 0xff);
    return light < 10 * 110 ? usual.live : usual.dead;
  };
  const std::uint32_t live =
      options.live_colour.value_or(against(options.dead_colour.value_or(usual.dead)));
  return {live, options.dead_colour.value_or(against(live))};
}

// The widest margin that lies on the plane.
std::int64_t room_round(const Rect& area) {
  return plane_reach -
         std::max({-area.x, -area.y, area.x + area.width - 1, area.y + area.height - 1});
}

bool fits_a_picture(const Frame& frame) {
  constexpr std::size_t most_side = 65535;  // GIF's
  return std::max(frame.cols(), frame.rows()) <= most_side / frame.zoom() &&
         frame.width() * frame.height() <= most_picture_pixels;
}

// It never costs a picture its cells, by shrinking it or by making it too large.
Frame with_default_margin(const Frame& bare, bool scale_is_given) {
  const Rect& area = bare.area;
  Frame frame = bare;
  frame.margin =
      std::min(std::max<std::int64_t>(std::max(area.width, area.height) / 32, 2), room_round(area));
  frame.area = grown(area, frame.margin);
  if (const Scale scale = default_scale(frame.area); !scale_is_given) {
    frame.scale = {scale.pixels, bare.scale.cells == 1 ? 1 : scale.cells};
  }
  return fits_a_picture(frame) ? frame : bare;
}

}  // namespace

std::array<std::uint8_t, 3> Palette::colour(std::size_t shade) const {
  // Between the usual colours, dying cells cool through orange, crimson and violet.
  const bool glows = states > 2 && Palette{live, dead} == Palette{};
  const std::array<std::uint32_t, 5> stops{dead, glows ? 0x432c8c : live, 0xc8407e, 0xfca14a, live};
  const std::size_t last = size() - 1;
  const std::size_t along = shade * (glows ? 4 : 1);
  const std::size_t stop = shade == 0 ? 0 : (along - 1) / last;
  const auto mix = [&](unsigned shift) {
    const std::size_t part = along - stop * last;
    return static_cast<std::uint8_t>((((stops[stop] >> shift) & 0xffU) * (last - part) +
                                      ((stops[stop + 1] >> shift) & 0xffU) * part) /
                                     last);
  };
  return {mix(16), mix(8), mix(0)};
}

void check_picture_options(const WriteOptions& options) {
  const auto require = [](bool sound, const char* cause) {
    if (!sound) throw std::invalid_argument(cause);
  };
  if (options.scale && std::min(options.scale->pixels, options.scale->cells) < 1) {
    throw OptionError(OptionError::scale, "a picture's scale must be of positive numbers");
  }
  if (const std::optional<Rect>& area = options.window) {
    require(std::min(area->width, area->height) > 0, "the window to draw is empty");
    require(std::min(area->x, area->y) >= -plane_reach &&
                area->x <= plane_reach - area->width + 1 &&
                area->y <= plane_reach - area->height + 1,
            "the window to draw reaches beyond coordinate 2^62 - 1");
  }
  require(options.margin.value_or(0) >= 0, "a picture's margin must not be negative");
  const Palette palette = palette_of(options);
  require(std::max(palette.live, palette.dead) <= 0xffffff,
          "a colour must be 0xRRGGBB, with no more digits");
  require(palette.live != palette.dead, "live and dead cells must have different colours");
  require(options.frame_rate == 0 || (options.frame_rate >= 0.01 && options.frame_rate <= 50),
          "a GIF's frame rate must be from 0.01 to 50 frames a second");
}

Frame picture_frame(const std::optional<Rect>& subject, bool on_plane, const Rule& rule,
                    const WriteOptions& options) {
  check_picture_options(options);
  Frame frame{.palette = palette_of(options)};
  frame.palette.states = rule.states();
  if (const std::optional<Rect>& area = options.window ? options.window : subject;
      area && area->width > 0 && area->height > 0) {
    frame.area = *area;
  }
  if (options.margin) {
    if (*options.margin > room_round(frame.area)) {
      throw std::invalid_argument("the picture's margin reaches beyond coordinate 2^62 - 1");
    }
    frame.area = grown(frame.area, *options.margin);
    frame.margin = options.window ? 0 : *options.margin;
  }
  frame.scale = options.scale.value_or(default_scale(frame.area));
  if (!fits_a_picture(frame)) {
    throw OptionError(OptionError::scale,
                      "at this scale, " + std::to_string(frame.area.width) + "x" +
                          std::to_string(frame.area.height) +
                          " cells exceed a picture's 65535 pixels a side or 2^28 in all");
  }
  return on_plane && !options.window && !options.margin
             ? with_default_margin(frame, options.scale.has_value())
             : frame;
}

Rect overlap(const Rect& a, const Rect& b) {
  const Point first{std::max(a.x, b.x), std::max(a.y, b.y)};
  return {first.x, first.y, std::min(a.x + a.width, b.x + b.width) - first.x,
          std::min(a.y + a.height, b.y + b.height) - first.y};
}

Rect grown(const Rect& area, std::int64_t margin) {
  const auto before = [&](std::int64_t first) { return std::min(margin, plane_reach + first); };
  const auto after = [&](std::int64_t end) { return std::min(margin, plane_reach - (end - 1)); };
  return {area.x - before(area.x), area.y - before(area.y),
          area.width + before(area.x) + after(area.x + area.width),
          area.height + before(area.y) + after(area.y + area.height)};
}

}  // namespace simdlife::io::detail
