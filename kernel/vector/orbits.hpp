// The arrangements of a cell's neighbours, in classes that rotations and reflections keep. Here an
// arrangement has a bit for each place of the block, in reading order from the lowest.
#pragma once

#include <cstddef>

namespace simdlife::detail {
namespace {

struct Orbit {
  unsigned neighbours;
  std::size_t size;
  unsigned members[8];
};

/// Those of one to seven neighbours, in order of that number.
struct Orbits {
  static constexpr std::size_t count = 49;
  Orbit all[count];
};

constexpr unsigned image_of(unsigned arrangement, unsigned symmetry) {
  unsigned image = 0;
  for (unsigned place = 0; place < 9; ++place) {
    const unsigned row = (symmetry & 1) != 0 ? 2 - place / 3 : place / 3;
    const unsigned col = (symmetry & 2) != 0 ? 2 - place % 3 : place % 3;
    image |= (arrangement >> place & 1) << ((symmetry & 4) != 0 ? 3 * col + row : 3 * row + col);
  }
  return image;
}

constexpr Orbits orbits = [] {
  Orbits found{};
  Orbit* next = found.all;
  bool seen[512]{};
  for (unsigned neighbours = 1; neighbours <= 7; ++neighbours) {
    for (unsigned first = 0; first < 512; ++first) {
      if ((first & 16) != 0 || seen[first] || std::popcount(first) != static_cast<int>(neighbours))
        continue;
      next->neighbours = neighbours;
      for (unsigned symmetry = 0; symmetry < 8; ++symmetry) {
        const unsigned member = image_of(first, symmetry);
        if (!seen[member]) next->members[next->size++] = member;
        seen[member] = true;
      }
      ++next;
    }
  }
  return found;
}();

/// Given the count, the live neighbours name an arrangement, and so do the dead: these are fewer.
constexpr unsigned named_places(unsigned arrangement, unsigned neighbours) {
  return neighbours <= 4 ? arrangement : 511 - 16 - arrangement;
}

}  // namespace
}  // namespace simdlife::detail
