#include "evolve/panel_count.hpp"

#include <algorithm>

namespace simdlife::detail {
namespace {

// Place n is at offset n % `length` of slab n / `length`. These slabs have `offset` in `places`.
Interval slabs_within(Interval places, std::size_t length, std::size_t offset) {
  return {(places.begin + length - 1 - offset) / length,
          (places.end + length - 1 - offset) / length};
}

// The next offset at which those slabs change.
std::size_t next_cut(Interval places, std::size_t length, std::size_t offset) {
  const auto cut = [&](std::size_t place) {
    return place % length > offset ? place % length : length;
  };
  return std::min(cut(places.begin), cut(places.end));
}

std::uint64_t bits_below(std::size_t bit) {
  return bit < 64 ? (std::uint64_t{1} << bit) - 1 : ~std::uint64_t{0};
}

}  // namespace

PanelCount::PanelCount(Panel& panel, std::span<const PanelRegion> regions) : panel_(panel) {
  const auto width = static_cast<std::size_t>(panel.width_);
  const std::size_t height = panel.height_;
  for (Interval lines{0, width}; lines.begin < width; lines = {lines.end, width}) {
    for (Interval vectors{0, height}; vectors.begin < height; vectors = {vectors.end, height}) {
      LaneMasks masks{};
      for (const auto& [rows, cols] : regions) {
        const Interval places{rows.begin + panel.first_place_, rows.end + panel.first_place_};
        lines.end = std::min(lines.end, next_cut(cols, width, lines.begin));
        vectors.end = std::min(vectors.end, next_cut(places, height, vectors.begin));
        const Interval lanes = slabs_within(cols, width, lines.begin);
        const Interval bits = slabs_within(places, height, vectors.begin);
        for (std::size_t lane = lanes.begin; lane < lanes.end; ++lane)
          masks[lane] |= bits_below(bits.end) ^ bits_below(bits.begin);
      }
      if (masks == LaneMasks{}) continue;
      Rectangle& rectangle = rectangles_[size_++];
      rectangle.lines = lines;
      rectangle.vectors = vectors;
      rectangle.masks = masks;
    }
  }
}

std::uint64_t PanelCount::after(std::int64_t generations) {
  if (panel_.compared_lines_ != 0) {
    panel_.advance_in_parts([&](Interval lines, std::ptrdiff_t moved) { add(lines, moved); });
  } else {
    panel_.advance(generations);
    add({0, SIZE_MAX}, 0);
  }
  std::uint64_t total = 0;
  for (Rectangle& rectangle : std::span(rectangles_, size_))
    total += rectangle.count.finish(panel_.kernels_, rectangle.masks);
  return total;
}

// The live cells of these lines or, unless `moved` is 0, those that differ so many bytes on.
void PanelCount::add(Interval lines, std::ptrdiff_t moved) {
  for (Rectangle& own : std::span(rectangles_, size_)) {
    const std::size_t begin = std::max(own.lines.begin, lines.begin);
    const std::size_t end = std::min(own.lines.end, lines.end);
    if (begin >= end) continue;
    const std::size_t height = own.vectors.end - own.vectors.begin;
    std::uint8_t* first =
        panel_.line(static_cast<std::ptrdiff_t>(begin)) + own.vectors.begin * panel_.vector_bytes_;
    own.count.add(panel_.kernels_,
                  {first, static_cast<std::size_t>(panel_.line_step_), end - begin, height, nullptr,
                   0, moved != 0 ? first + moved : nullptr},
                  (own.lines.end - own.lines.begin) * height);
  }
}

}  // namespace simdlife::detail
