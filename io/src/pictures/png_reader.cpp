// A PNG as a board.
#include <png.h>

#include <algorithm>
#include <array>
#include <bitset>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "grids/grid.hpp"
#include "limits.hpp"
#include "pictures/frame.hpp"
#include "pictures/png.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

struct Pixel {
  std::uint8_t grey;
  std::uint8_t alpha;

  [[nodiscard]] bool opaque() const { return alpha >= 128; }
};

struct Bitmap {
  std::size_t width = 0;
  std::size_t height = 0;
  std::vector<Pixel> pixels;
};

// What our text chunk says, in cells. The picture may have been edited since.
struct Note {
  std::int64_t cols = 0;
  std::int64_t rows = 0;
  std::int64_t margin = 0;
  Palette palette{};
};

Note read_note(std::string_view bytes) {
  const std::size_t start = bytes.find(png_note_start);
  if (start == std::string_view::npos) return {};
  std::string_view text = bytes.substr(start + png_note_start.size());
  if (text.starts_with(png_shrunk_note)) {
    throw std::invalid_argument(
        "the picture was drawn with several cells to a pixel, so it does not hold the cells");
  }
  const auto number = [&](char end) { return parse_integer(take_until(text, end)).value_or(-1); };
  Note note{number('x'), number(' ')};
  if (take_until(text, ' ') != "cells") return note;
  const std::int64_t margin = number(' ');
  const std::int64_t live = number(' ');
  const std::int64_t dead = number(' ');
  if (std::min({margin, live, dead}) < 0 || std::max({margin, live, dead}) > 0xffffff ||
      live == dead) {
    return note;
  }
  return {note.cols,
          note.rows,
          margin,
          {static_cast<std::uint32_t>(live), static_cast<std::uint32_t>(dead)}};
}

// Each two pixels hold a colour and its alpha. They become one, whose grey is how far the colour is
// on the way from dead to alive, as two colours may be equally light.
void grade(std::vector<Pixel>& pixels, const Palette& palette) {
  const auto dead = palette.colour(0);
  const auto live = palette.colour(shade_count - 1);
  const auto along = [&](const std::array<std::uint8_t, 3>& colour) {
    int sum = 0;
    for (std::size_t i = 0; i < colour.size(); ++i) {
      sum += (colour[i] - dead[i]) * (live[i] - dead[i]);
    }
    return sum;
  };
  const int whole = along(live);
  for (std::size_t at = 0; at < pixels.size() / 2; ++at) {
    const auto [red, green] = pixels[2 * at];
    const auto [blue, alpha] = pixels[2 * at + 1];
    const int grey = std::clamp(255 * along({red, green, blue}) / whole, 0, 255);
    pixels[at] = {static_cast<std::uint8_t>(grey), alpha};
  }
  pixels.resize(pixels.size() / 2);
}

void require_png_memory(std::size_t bytes, std::size_t limit) {
  if (bytes > limit) {
    throw std::invalid_argument("the picture exceeds the memory limit of " + std::to_string(limit) +
                                " bytes");
  }
}

Bitmap decode_png(std::string_view bytes, const Palette& palette, std::size_t memory_limit) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
  const auto require = [](bool sound, const char* cause) {
    if (!sound) throw std::invalid_argument(std::string("cannot read the PNG: ") + cause);
  };
  require(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) != 0, image.message);
  const std::size_t count = std::size_t{image.width} * image.height;
  require(count <= most_picture_pixels, "it has more than 2^28 pixels");
  constexpr std::size_t most_pixels_a_byte = std::size_t{8} * 1032;  // deflate's best
  require(count / most_pixels_a_byte <= bytes.size(), "it is cut short");
  const bool coloured = palette != Palette{};
  const std::size_t room = coloured ? 2 * count : count;
  require_png_memory(bytes.size() + room * sizeof(Pixel), memory_limit);
  Bitmap bitmap{image.width, image.height, std::vector<Pixel>(room)};
  image.format = coloured ? PNG_FORMAT_RGBA : PNG_FORMAT_GA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
  require(png_image_finish_read(&image, nullptr, bitmap.pixels.data(), 0, nullptr) != 0,
          image.message);
  if (coloured) grade(bitmap.pixels, palette);
  return bitmap;
}

// The least grey of an opaque pixel that is alive.
unsigned least_live_grey(const Bitmap& bitmap, std::vector<std::string>& warnings) {
  std::bitset<256> greys;
  unsigned darkest = 255;
  unsigned lightest = 0;
  bool transparent = false;
  for (const Pixel pixel : bitmap.pixels) {
    transparent |= !pixel.opaque();
    if (!pixel.opaque()) continue;
    greys.set(pixel.grey);
    darkest = std::min<unsigned>(darkest, pixel.grey);
    lightest = std::max<unsigned>(lightest, pixel.grey);
  }
  if (greys.count() > (transparent ? 1U : 2U)) {
    warnings.emplace_back("the picture has " + std::to_string(greys.count()) +
                          " shades; those in the lighter half of their range are read as alive");
  }
  if (darkest < lightest) return (darkest + lightest + 1) / 2;
  return transparent ? 0 : 128;
}

// The side of the largest squares, each all dead or all alive, that tile the picture.
template <class Alive>
std::size_t square_side(const Bitmap& bitmap, Alive alive) {
  std::size_t side = std::gcd(bitmap.width, bitmap.height);
  for (std::size_t y = 0; y < bitmap.height && side > 1; ++y) {
    for (std::size_t x = 0; x < bitmap.width; ++x) {
      if (x > 0 && alive(x, y) != alive(x - 1, y)) side = std::gcd(side, x);
      if (y > 0 && alive(x, y) != alive(x, y - 1)) side = std::gcd(side, y);
    }
  }
  return side;
}

// The pixels to a cell's side, if the picture has our note and still agrees with it.
std::optional<std::size_t> noted_zoom(const Note& note, const Bitmap& bitmap, std::size_t square) {
  const std::int64_t cols = note.cols;
  const std::int64_t rows = note.rows;
  if (cols < 1 || rows < 1) return std::nullopt;
  const std::size_t zoom = bitmap.width / static_cast<std::size_t>(cols);
  const bool agrees = zoom != 0 && square % zoom == 0 &&
                      std::cmp_equal(bitmap.width / zoom, cols) &&
                      std::cmp_equal(bitmap.height / zoom, rows);
  return agrees ? std::optional(zoom) : std::nullopt;
}

// The noted margin in pixels, unless a cell has been drawn in it since.
template <class Alive>
std::size_t empty_margin(const Note& note, std::size_t zoom, const Bitmap& bitmap, Alive alive) {
  if (2 * note.margin >= std::min(note.cols, note.rows)) return 0;
  const std::size_t margin = static_cast<std::size_t>(note.margin) * zoom;
  for (std::size_t y = 0; y < bitmap.height && margin != 0; y += zoom) {
    for (std::size_t x = 0; x < bitmap.width; x += zoom) {
      if (alive(x, y) && std::min({x, y, bitmap.width - 1 - x, bitmap.height - 1 - y}) < margin) {
        return 0;
      }
    }
  }
  return margin;
}

}  // namespace

Pattern read_png(Source& source, const ReadOptions& options) {
  std::string bytes;
  for (std::string_view block = source.peek(); !block.empty(); block = source.peek()) {
    require_png_memory(bytes.size() + block.size(), options.memory_limit);
    bytes += block;
    source.skip(block.size());
  }
  const Note note = read_note(bytes);
  const Bitmap bitmap = decode_png(bytes, note.palette, options.memory_limit);
  std::vector<std::string> warnings;
  const unsigned least = least_live_grey(bitmap, warnings);
  const auto alive = [&](std::size_t x, std::size_t y) {
    const Pixel pixel = bitmap.pixels[y * bitmap.width + x];
    return pixel.opaque() && pixel.grey >= least;
  };
  const std::size_t square = square_side(bitmap, alive);
  const std::optional<std::size_t> noted = noted_zoom(note, bitmap, square);
  const std::size_t zoom = noted.value_or(1);
  const std::size_t margin = noted ? empty_margin(note, zoom, bitmap, alive) : 0;
  PackedBoard board = make_board({static_cast<std::int64_t>((bitmap.width - 2 * margin) / zoom),
                                  static_cast<std::int64_t>((bitmap.height - 2 * margin) / zoom)},
                                 options.memory_limit);
  std::size_t live = 0;
  for (std::size_t row = 0; row < board.rows(); ++row) {
    for (std::size_t col = 0; col < board.cols(); ++col) {
      if (!alive(margin + col * zoom, margin + row * zoom)) continue;
      board.set(row, col);
      ++live;
    }
  }
  if (!noted && live != 0 && square > 1) {
    warnings.emplace_back("each pixel is read as a cell, but the picture may be enlarged " +
                          std::to_string(square) + " times");
  }
  if (!noted && least != 0 && 3 * live > 2 * bitmap.pixels.size()) {
    warnings.emplace_back("light pixels are read as alive, but the picture may be dark on light");
  }
  Pattern pattern = grid_pattern(std::move(board), options);
  pattern.warnings = std::move(warnings);
  return pattern;
}

}  // namespace simdlife::io::detail
