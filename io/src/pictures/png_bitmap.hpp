// The steps from a PNG's bytes to its live pixels.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pictures/frame.hpp"

namespace simdlife::io::detail {

using Colour = std::array<std::int64_t, 3>;  // red, green and blue, each up to 65535
using Shade = std::uint16_t;

inline constexpr Shade top_shade = 65534;
inline constexpr Shade no_shade = 65535;  // of a pixel that is more transparent than opaque

struct Bitmap {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Shade> shades;
};

// These throw std::invalid_argument.
void require_png_memory(std::uint64_t bytes, std::size_t limit);
Bitmap decode_png(std::string_view bytes, const std::function<Shade(const Colour&)>& shade_of,
                  std::size_t memory_limit);

// A picture, and the shades in it that are alive.
struct Figure {
  Bitmap bitmap;
  unsigned least = 0;
  unsigned most = top_shade;

  [[nodiscard]] bool is_live(Shade shade) const { return shade >= least && shade <= most; }
  [[nodiscard]] bool alive(std::size_t x, std::size_t y) const {
    return is_live(bitmap.shades[y * bitmap.width + x]);
  }
};

// By the `noted` colours if the picture has one of them, or else by options.live_colour if it has
// one near that, or else by its ground.
Figure find_figure(std::string_view bytes, const std::optional<Palette>& noted,
                   const ReadOptions& options, std::vector<std::string>& warnings);

}  // namespace simdlife::io::detail
