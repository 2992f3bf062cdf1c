#include "cells/expansion.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "cells/limits.hpp"
#include "formats/formats.hpp"

namespace simdlife::io {
namespace detail {
namespace {

constexpr const char* macrocell_advice = "; the format mc can hold it";

[[noreturn]] void refuse_expansion(const std::string& form, std::size_t limit) {
  throw OptionError(OptionError::format, form + ", the pattern exceeds the memory limit of " +
                                             std::to_string(limit) + " bytes" + macrocell_advice);
}

Rect box_in_reach(const Plane& plane) {
  const Rect box = bounding_box(plane).value_or(Rect{});
  if (std::min(box.x, box.y) < -max_coordinate ||
      std::max(box.x + box.width, box.y + box.height) - 1 > max_coordinate) {
    throw std::out_of_range(
        std::string("a live cell lies beyond 10^18, the last coordinate of a pattern") +
        macrocell_advice);
  }
  return box;
}

// At two bits for each cell of every 32x32 square that has a live one. Tiles take no less.
bool fits_expanded(const Plane& plane, std::size_t limit) {
  constexpr int square_level = 5;
  constexpr std::size_t square_cells = 1024;
  const std::size_t room = limit / (square_cells / 4);
  const Count cells = exact_population(plane);
  if (cells <= room) return true;
  if (static_cast<double>(cells) / square_cells > static_cast<double>(room)) return false;
  const Quadtree tree = quadtree_of(plane);
  std::vector<Count> squares(tree.size());
  for (std::size_t i = 1; i < tree.size(); ++i) {
    if (tree[i].level <= square_level) {
      squares[i] = 1;
    } else {
      for (const std::uint32_t child : tree[i].children) squares[i] += squares[child];
    }
  }
  return squares.back() <= room;
}

// What is not the cells' own memory may pass a lower limit, but not the default.
std::size_t at_least_default(std::size_t limit) {
  return std::max(limit, memory_limit_or_default(0));
}

}  // namespace

Runs expand(const Plane& plane, std::size_t memory_limit) {
  box_in_reach(plane);
  const bool is_tree = plane.algorithm() == Algorithm::hashlife;
  if (is_tree && !fits_expanded(plane, memory_limit)) refuse_expansion("expanded", memory_limit);
  const std::size_t most = is_tree ? at_least_default(memory_limit) : SIZE_MAX;
  Runs runs;
  plane.for_each_run([&](Run run) {
    runs.append(run);
    if (runs.memory() > most) refuse_expansion("expanded", most);
  });
  return runs;
}

Runs expand_for(Format format, const Plane& plane, std::size_t memory_limit) {
  const Rect box = box_in_reach(plane);
  if (is_grid(format) && !fits_memory({box.width, box.height}, memory_limit)) {
    refuse_expansion(
        "as a " + std::to_string(box.width) + "x" + std::to_string(box.height) + " board",
        memory_limit);
  }
  return expand(plane, memory_limit);
}

}  // namespace detail

Runs to_runs(const Plane& plane) { return detail::expand(plane, memory_limit_or_default(0)); }

}  // namespace simdlife::io
