#include "analysis/repeat_states.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/arithmetic.hpp"
#include "board/bit_rows.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
namespace {

// A shape that has moved across a bounded axis is nearer to an edge, and so no repeat.
Point along_open_axes(const Plane& plane, Point cell) {
  const Rect area = plane.bounds().value_or(Bounds{}).area;
  return {area.width != 0 ? 0 : cell.x, area.height != 0 ? 0 : cell.y};
}

}  // namespace

Fingerprint fingerprint(const Plane& plane) {
  Fingerprint print;
  Point first;
  plane.for_each_run([&](Run run) {
    if (print.empty) first = along_open_axes(plane, {run.x, run.y});
    print.empty = false;
    const auto offset = [](std::int64_t from, std::int64_t to) {
      return static_cast<std::uint64_t>(to - from);
    };
    const std::uint64_t span = offset(first.x, run.x) + (offset(0, run.length) << 40);
    print.hash += mix_two_words(span ^ golden_key, offset(first.y, run.y) + 3 * golden_key);
  });
  return print;
}

Fingerprint fingerprint(const PackedBoard& board) {
  const BitRows bits = bits_of(board);
  const std::size_t words = bits.rows * bits.stride / 8;
  const auto word = [&](std::size_t i) {
    std::uint64_t value = 0;
    std::memcpy(&value, bits.data + 8 * i, 8);
    return value;
  };
  std::uint64_t hash = words % 2 != 0 ? mix_bits(word(words - 1)) : 0;
  std::uint64_t key = 0;
  SIMDLIFE_UNROLL(4)
  for (std::size_t i = 0; i < words / 2; ++i) {
    key += golden_key;
    hash += mix_two_words(word(2 * i) ^ key, word(2 * i + 1) + key);
  }
  std::size_t blank = 0;
  while (blank < words && word(blank) == 0) ++blank;
  return {hash, blank == words};
}

bool same_shape(const Plane& a, const Plane& b) {
  if (population(a) != population(b)) return false;
  const Point from = anchor_of(a);
  const Point to = anchor_of(b);
  if (from == to) return a == b;
  const auto shape = [](const Plane& plane, Point anchor) {
    std::vector<Run> runs;
    plane.for_each_run([&](Run run) {
      runs.push_back({run.x - anchor.x, run.y - anchor.y, run.length});
    });
    return runs;
  };
  return shape(a, from) == shape(b, to);
}

Point anchor_of(const Plane& plane) {
  const Rect box = bounding_box(plane).value_or(Rect{});
  return along_open_axes(plane, {box.x, box.y});
}

std::size_t bytes_held(const PackedBoard& board) {
  const BitRows bits = bits_of(board);
  return bits.rows * bits.stride;
}

void overwrite(PackedBoard& to, const PackedBoard& from) {
  std::copy_n(bits_of(from).data, bytes_held(from), bits_of(to).data);
}

}  // namespace simdlife::detail
