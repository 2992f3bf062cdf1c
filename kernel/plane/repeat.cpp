#include "plane/repeat.hpp"

#include <cstring>
#include <vector>

#include "bits/bit_rows.hpp"

namespace simdlife {
namespace detail {

Fingerprint fingerprint(const Plane& plane) {
  Fingerprint print;
  plane.for_each_run([&](Run run) {
    if (print.empty) print.anchor = {run.x, run.y};
    print.empty = false;
    const auto offset = [](std::int64_t from, std::int64_t to) {
      return static_cast<std::uint64_t>(to - from);
    };
    print.hash += mix_bits(
        mix_bits(offset(print.anchor.x, run.x) + (static_cast<std::uint64_t>(run.length) << 40)) +
        offset(print.anchor.y, run.y));
  });
  return print;
}

Fingerprint fingerprint(const PackedBoard& board) {
  Fingerprint print;
  const BitRows bits = bits_of(board);
  for (std::size_t at = 0; at < bits.rows * bits.stride; at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, bits.data + at, 8);
    print.hash += mix_bits(word + at * 0x9e3779b97f4a7c15);
    print.empty &= word == 0;
  }
  return print;
}

bool same_shape(const Plane& a, const Plane& b) {
  const auto shape = [](const Plane& plane) {
    std::vector<Run> runs;
    const Point anchor = fingerprint(plane).anchor;
    plane.for_each_run([&](Run run) {
      runs.push_back({run.x - anchor.x, run.y - anchor.y, run.length});
    });
    return runs;
  };
  return shape(a) == shape(b);
}

}  // namespace detail

RepeatSearch evolve_until_repeat(Plane& plane, std::int64_t most_generations,
                                 const Options& options) {
  return detail::search_for_repeat(plane, most_generations, options);
}

RepeatSearch evolve_until_repeat(PackedBoard& board, std::int64_t most_generations,
                                 const Options& options) {
  return detail::search_for_repeat(board, most_generations, options);
}

RepeatSearch evolve_until_repeat(BoardView board, std::int64_t most_generations,
                                 const Options& options) {
  PackedBoard packed(board);
  const RepeatSearch search = detail::search_for_repeat(packed, most_generations, options);
  if (search.generations != 0) packed.copy_to(board);
  return search;
}

}  // namespace simdlife
