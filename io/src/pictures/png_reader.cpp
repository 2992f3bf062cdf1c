// A PNG as a board.
#include <algorithm>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "cells/limits.hpp"
#include "grids/grid.hpp"
#include "pictures/frame.hpp"
#include "pictures/png.hpp"
#include "pictures/png_bitmap.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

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
  if (text.starts_with(png_states_note)) {
    throw std::invalid_argument(
        "the picture shows more than two states, which are not read back; keep them as RLE");
  }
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
  std::vector<std::string> warnings;
  const Figure figure = find_figure(
      bytes, note.cols > 0 ? std::optional(note.palette) : std::nullopt, options, warnings);
  const Bitmap& bitmap = figure.bitmap;
  const auto alive = [&](std::size_t x, std::size_t y) { return figure.alive(x, y); };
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
  Pattern pattern = grid_pattern(std::move(board), options);
  pattern.warnings = std::move(warnings);
  return pattern;
}

}  // namespace simdlife::io::detail
