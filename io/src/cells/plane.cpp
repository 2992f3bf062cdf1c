// Patterns onto the infinite plane.
#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <utility>

#include <simdlife/io.hpp>

#include "cells/cells.hpp"
#include "cells/limits.hpp"

namespace simdlife::io {

Plane to_plane(const Pattern& pattern, std::size_t memory_limit) {
  // A plane keeps two generations of a whole tile's height under each cell of a run.
  constexpr std::size_t least_bytes_a_column = 8;
  // Runs go a few at a time, and long ones in pieces, so that the limit is never passed by much.
  constexpr std::int64_t piece = 256;
  constexpr std::size_t pieces_at_once = 32;

  detail::check_bounds(pattern);
  const std::size_t limit = memory_limit_or_default(memory_limit);
  Plane plane;
  plane.set_generation(pattern.generation);
  plane.set_bounds(pattern.strip);
  std::array<Run, pieces_at_once> pieces;
  std::size_t count = 0;
  const auto paste = [&] {
    plane.paste(std::span(pieces).first(std::exchange(count, 0)));
    detail::check_plane_memory(plane.memory(), limit);
  };
  detail::for_each_run(pattern, [&](Run run) {
    const auto columns = std::min<std::uint64_t>(static_cast<std::uint64_t>(run.length),
                                                 UINT64_MAX / least_bytes_a_column);
    detail::check_plane_memory(columns * least_bytes_a_column, limit);
    for (std::int64_t done = 0; done < run.length; done += piece) {
      pieces[count++] = {run.x + done, run.y, std::min(piece, run.length - done)};
      if (count == pieces.size()) paste();
    }
  });
  paste();
  return plane;
}

}  // namespace simdlife::io
