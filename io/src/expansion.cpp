#include "expansion.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include "formats.hpp"
#include "limits.hpp"
#include "quadtree.hpp"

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
  const simdlife::detail::Quadtree tree = simdlife::detail::quadtree_of(plane);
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

// The least that RLE spends on empty space, as one count is limited.
double bytes_of_gaps(const Runs& runs, const Rect& box) {
  constexpr double bytes_a_count = 11;
  auto dead = static_cast<double>(box.height);
  Point cursor{box.x, box.y};
  runs.for_each([&](Run run) {
    dead += static_cast<double>(run.x - (run.y == cursor.y ? cursor.x : box.x));
    cursor = {run.x + run.length, run.y};
  });
  return dead / max_run_length * bytes_a_count;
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
  const std::size_t limit = is_grid(format) ? memory_limit : at_least_default(memory_limit);
  if ((is_grid(format) || format == Format::cells) &&
      !fits_memory({box.width, box.height}, limit)) {
    refuse_expansion(
        "as a " + std::to_string(box.width) + "x" + std::to_string(box.height) + " board", limit);
  }
  Runs runs = expand(plane, memory_limit);
  if (format == Format::rle && bytes_of_gaps(runs, box) > static_cast<double>(limit)) {
    refuse_expansion("as RLE", limit);
  }
  return runs;
}

}  // namespace detail

Runs to_runs(const Plane& plane) {
  return detail::expand(plane, detail::memory_limit_or_default(0));
}

}  // namespace simdlife::io
