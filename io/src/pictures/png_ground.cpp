// Which pixels of a picture are alive.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "pictures/png_bitmap.hpp"

namespace simdlife::io::detail {
namespace {

// Shares of a picture's area or border.
constexpr double plain_share = 2.0 / 3;  // Patterns and ash are thinner than the rest of it.
constexpr double likely_share = 0.6;     // A glider fills 5/9 of its box.
// A colour is near another within a third of the way from black to white.
constexpr unsigned near_shade = top_shade - top_shade / 3;

Colour deep_colour(std::uint32_t rgb) {
  const auto channel = [&](unsigned shift) { return std::int64_t{(rgb >> shift) & 0xffU} * 257; };
  return {channel(16), channel(8), channel(0)};
}

Shade clamped_shade(std::int64_t shade) {
  return static_cast<Shade>(std::clamp<std::int64_t>(shade, 0, top_shade));
}

Shade lightness(const Colour& colour) {
  return clamped_shade((6968 * colour[0] + 23434 * colour[1] + 2366 * colour[2]) /
                       32768);  // sRGB's
}

// The dot product of the ways from `origin` to `a` and to `b`.
std::int64_t product_from(const Colour& origin, const Colour& a, const Colour& b) {
  std::int64_t sum = 0;
  for (std::size_t i = 0; i < origin.size(); ++i) sum += (a[i] - origin[i]) * (b[i] - origin[i]);
  return sum;
}

// How many pixels have each shade.
struct ShadeCounts {
  explicit ShadeCounts(const Bitmap& bitmap) : pixels(std::size_t{no_shade} + 1) {
    for (auto run = bitmap.shades.begin(); run != bitmap.shades.end();) {
      const auto end = std::find_if(run, bitmap.shades.end(), [&](Shade s) { return s != *run; });
      pixels[*run] += static_cast<std::uint32_t>(end - run);
      run = end;
    }
    for (unsigned shade = 0; shade <= top_shade; ++shade) {
      if (pixels[shade] == 0) continue;
      if (kinds++ == 0) lowest = shade;
      highest = shade;
    }
  }

  [[nodiscard]] unsigned middle() const { return (lowest + highest + 1) / 2; }
  [[nodiscard]] double share(unsigned least, unsigned most) const {
    return std::accumulate(pixels.begin() + least, pixels.begin() + most + 1, 0.0) /
           std::accumulate(pixels.begin(), pixels.end(), 0.0);
  }

  void warn_if_many(const std::string& alive, std::vector<std::string>& warnings) const {
    if (kinds <= (pixels[no_shade] != 0 ? 1U : 2U)) return;
    warnings.push_back("the picture has " + std::to_string(kinds) + " shades; " + alive +
                       " are read as alive");
  }

  std::vector<std::uint32_t> pixels;
  unsigned kinds = 0;  // of opaque pixels, as are these two
  unsigned lowest = 0;
  unsigned highest = 0;
};

// How much of a picture some shades cover.
struct Cover {
  double area;
  double border;

  [[nodiscard]] bool is_plain_ground() const {
    return std::min(area, border) >= plain_share || (border == 1 && area >= 0.5);
  }
  [[nodiscard]] bool surrounds() const { return border == 1 && area > 1 - plain_share; }
};

Cover cover_of(const Bitmap& bitmap, const ShadeCounts& counts, unsigned least, unsigned most) {
  double all = 0;
  double covered = 0;
  for (std::size_t y = 0; y < bitmap.height; ++y) {
    const bool whole = y == 0 || y == bitmap.height - 1 || bitmap.width == 1;
    for (std::size_t x = 0; x < bitmap.width; x += whole ? 1 : bitmap.width - 1) {
      const Shade shade = bitmap.shades[y * bitmap.width + x];
      all += 1;
      covered += shade >= least && shade <= most ? 1 : 0;
    }
  }
  return {counts.share(least, most), covered / all};
}

// A shade is how far a colour is on the way from dead to alive, as the two may be equally light.
std::optional<Figure> by_palette(std::string_view bytes, const Palette& palette, std::size_t limit,
                                 std::vector<std::string>& warnings) {
  const Colour dead = deep_colour(palette.dead);
  const Colour live = deep_colour(palette.live);
  bool seen = false;
  const auto shade_of = [&](const Colour& colour) {
    seen |= colour == dead || colour == live;
    return clamped_shade(top_shade * product_from(dead, colour, live) /
                         product_from(dead, live, live));
  };
  Bitmap bitmap = decode_png(bytes, shade_of, limit);
  if (!seen) return std::nullopt;
  const ShadeCounts counts(bitmap);
  if (counts.kinds > 2) counts.warn_if_many("those nearer the live colour", warnings);
  return Figure{std::move(bitmap), counts.kinds > 1 ? counts.middle() : top_shade / 2U};
}

// A shade is how near a colour is to the live one.
std::optional<Figure> by_colour(std::string_view bytes, std::uint32_t rgb, std::size_t limit,
                                std::vector<std::string>& warnings) {
  const auto shade_of = [live = deep_colour(rgb)](const Colour& colour) {
    const auto squared = static_cast<double>(product_from(live, colour, colour));
    return clamped_shade(top_shade - std::llround(std::sqrt(squared / 3)));
  };
  Bitmap bitmap = decode_png(bytes, shade_of, limit);
  const ShadeCounts counts(bitmap);
  if (counts.highest < near_shade) {
    warnings.emplace_back("no pixel is near the live colour, so the picture is read by its ground");
    return std::nullopt;
  }
  if (counts.kinds > 2) counts.warn_if_many("those nearer the live colour", warnings);
  return Figure{std::move(bitmap), counts.middle()};
}

Figure by_ground(std::string_view bytes, std::size_t limit, std::vector<std::string>& warnings) {
  Bitmap bitmap = decode_png(bytes, lightness, limit);
  const ShadeCounts counts(bitmap);
  const double clear = counts.share(no_shade, no_shade);
  if (counts.kinds < 2 && clear == 0) return {std::move(bitmap), no_shade};  // It is all ground.
  if (counts.kinds < 2 || clear >= 0.5) {
    counts.warn_if_many("all that are opaque", warnings);
    if (cover_of(bitmap, counts, 0, top_shade).is_plain_ground()) {
      warnings.emplace_back("opaque pixels are read as alive, but they may be the ground");
    }
    return {std::move(bitmap)};
  }
  const unsigned middle = counts.middle();
  const Cover dark = cover_of(bitmap, counts, 0, middle - 1);
  const Cover light = cover_of(bitmap, counts, middle, top_shade);
  const bool on_light =
      light.surrounds() || (!dark.surrounds() && light.area >= likely_share * (1 - clear));
  const std::string alive = on_light ? "dark" : "light";
  counts.warn_if_many("those in the " + alive + "er half of their range", warnings);
  if (!(on_light ? light : dark).is_plain_ground()) {
    warnings.push_back("neither colour is plainly the ground; " + alive +
                       " pixels are read as alive, and --live-colour, or live_colour, chooses");
  }
  return on_light ? Figure{std::move(bitmap), 0, middle - 1} : Figure{std::move(bitmap), middle};
}

}  // namespace

Figure find_figure(std::string_view bytes, const std::optional<Palette>& noted,
                   const ReadOptions& options, std::vector<std::string>& warnings) {
  if (options.live_colour.value_or(0) > 0xffffff) {
    throw std::invalid_argument("a colour must be 0xRRGGBB, with no more digits");
  }
  std::optional<Figure> figure;
  if (noted) figure = by_palette(bytes, *noted, options.memory_limit, warnings);
  if (!figure && options.live_colour) {
    figure = by_colour(bytes, *options.live_colour, options.memory_limit, warnings);
  }
  return figure ? std::move(*figure) : by_ground(bytes, options.memory_limit, warnings);
}

}  // namespace simdlife::io::detail
