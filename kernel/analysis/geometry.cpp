#include "analysis/geometry.hpp"

#include <array>
#include <bitset>
#include <cstdlib>
#include <utility>

namespace simdlife::detail {
namespace {

// The least turn of the square, of the hexagon that lacks the north-east and south-west, and of its
// mirror image.
constexpr std::array<Symmetry, 3> least_turns{
    {{{0, 1}, {-1, 0}}, {{1, 1}, {-1, 0}}, {{1, -1}, {1, 0}}}};

std::vector<Symmetry> turns_and_reflections(const Symmetry& turn) {
  std::vector<Symmetry> all;
  for (Symmetry way{{1, 0}, {0, 1}}; all.empty() || way.across != Point{1, 0};
       way = {turn(way.across), turn(way.down)}) {
    all.push_back(way);
    all.push_back({way.down, way.across});
  }
  return all;
}

unsigned cells_that_count(const std::bitset<512>& table) {
  unsigned cells = bit_of_neighbour({0, 0});
  for (unsigned block = 0; block < 512; ++block) {
    for (unsigned bit = 1; bit < 512; bit *= 2)
      cells |= table[block] != table[block ^ bit] ? bit : 0;
  }
  return cells;
}

bool keeps_table(const Symmetry& way, const std::bitset<512>& table, unsigned neighbourhood) {
  std::array<unsigned, 512> images{};  // Of each block, less the cells that do not count.
  for (unsigned place = 0; place < 9; ++place) {
    const unsigned bit = 1U << place;
    const Point to = way({1 - std::int64_t{place % 3}, 1 - std::int64_t{place / 3}});
    const bool counts = (neighbourhood & bit) != 0;
    if (counts && (std::abs(to.x) > 1 || std::abs(to.y) > 1)) return false;
    for (unsigned block = bit; block < 2 * bit; ++block)
      images[block] = images[block - bit] | (counts ? bit_of_neighbour(to) : 0);
  }
  for (unsigned block = 0; block < 512; ++block) {
    if (table[block] != table[images[block]]) return false;
  }
  return true;
}

}  // namespace

RuleGeometry::RuleGeometry(const Rule& own) : rule(own) {
  if (rule.is_life_like()) {
    symmetries = turns_and_reflections(least_turns[0]);
    return;
  }
  const std::bitset<512> table = rule.table();
  neighbourhood = cells_that_count(table);
  for (const Symmetry& turn : least_turns) {
    std::vector<Symmetry> ways = turns_and_reflections(turn);
    std::erase_if(ways,
                  [&](const Symmetry& way) { return !keeps_table(way, table, neighbourhood); });
    if (ways.size() > symmetries.size()) symmetries = std::move(ways);
  }
}

}  // namespace simdlife::detail
