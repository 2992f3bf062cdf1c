// What a picture shows, how large, and in which colours.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// Shade 0 has no live cell, and the last has no dead one.
inline constexpr std::size_t shade_count = Picture::brightest + 1;

struct Palette {
  std::uint32_t live = 0xf0f6fc;
  std::uint32_t dead = 0x10141c;
  int states = 2;

  // Enough to give each state its own. The last is that of a live cell.
  [[nodiscard]] std::size_t size() const { return states <= int{shade_count} ? shade_count : 256; }
  [[nodiscard]] std::array<std::uint8_t, 3> colour(std::size_t shade) const;  // red, green, blue
  friend bool operator==(const Palette&, const Palette&) = default;
};

// The part of the universe that a picture shows. `area` is never empty.
struct Frame {
  Rect area{0, 0, 1, 1};
  Scale scale{};
  std::int64_t margin = 0;  // the cells on each side of `area` that only surround the subject
  Palette palette{};
  bool is_for_a_file = true;  // Its densest sample is brightest. If not, shades are a Picture's.

  [[nodiscard]] std::size_t cols() const { return samples(area.width); }
  [[nodiscard]] std::size_t rows() const { return samples(area.height); }
  [[nodiscard]] std::size_t zoom() const { return static_cast<std::size_t>(scale.pixels); }
  [[nodiscard]] std::size_t width() const { return cols() * zoom(); }
  [[nodiscard]] std::size_t height() const { return rows() * zoom(); }
  [[nodiscard]] std::size_t samples(std::int64_t length) const {
    return static_cast<std::size_t>((length - 1) / scale.cells + 1);
  }
};

// Throws std::invalid_argument for options that no picture can have.
void check_picture_options(const WriteOptions& options);

// The options' window, or else `subject`, or else one dead cell. Only a subject on the plane has a
// margin by default. Throws as above, and if the picture would be too large.
Frame picture_frame(const std::optional<Rect>& subject, bool on_plane, const Rule& rule,
                    const WriteOptions& options);

// Its sides are 0 or less if there is none.
Rect overlap(const Rect& a, const Rect& b);

// With `margin` more cells on each side, but for those off the plane.
Rect grown(const Rect& area, std::int64_t margin);

}  // namespace simdlife::io::detail
