#include "core/table_circuit.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>

namespace simdlife::detail {
namespace {

constexpr unsigned own_cell = 16;

// The blocks round a dead cell, by their number of live neighbours.
struct Arrangements {
  std::array<std::array<std::uint16_t, 70>, 9> blocks{};
  std::array<std::size_t, 9> counts{};
};

constexpr Arrangements arrangements = [] {
  Arrangements all;
  for (std::uint16_t block = 0; block < 512; ++block) {
    const auto neighbours = static_cast<std::size_t>(std::popcount(block));
    if ((block & own_cell) == 0) all.blocks[neighbours][all.counts[neighbours]++] = block;
  }
  return all;
}();

// Given the count, the live neighbours name an arrangement, and so do the dead. It takes the fewer.
void add_term(TableCircuit& circuit, unsigned block, unsigned neighbours) {
  for (unsigned named = neighbours <= 4 ? block : 511 - own_cell - block; named != 0;
       named &= named - 1) {
    circuit.places[circuit.inputs++] = static_cast<std::uint8_t>(8 - std::countr_zero(named));
  }
}

}  // namespace

TableCircuit circuit_of(const Rule& rule) {
  TableCircuit circuit{};
  std::copy_n(lookup_of(rule), sizeof circuit.lookup, circuit.lookup);
  const std::bitset<512> table = rule.table();
  for (const unsigned cell : {0U, 1U}) {
    for (unsigned neighbours = 0; neighbours <= 8; ++neighbours) {
      const auto blocks =
          std::span(arrangements.blocks[neighbours]).first(arrangements.counts[neighbours]);
      const auto lives = [&](unsigned block) { return table[block + cell * own_cell]; };
      const auto living = static_cast<std::size_t>(std::ranges::count_if(blocks, lives));
      const bool usual = 2 * living > blocks.size();
      if (usual) (cell == 0 ? circuit.nearest.birth : circuit.nearest.survival) |= 1U << neighbours;
      const std::size_t terms = usual ? blocks.size() - living : living;
      if (terms == 0) continue;

      TableCircuit::Group& group = circuit.groups[circuit.group_count++];
      group.neighbours = neighbours;
      group.terms = terms;
      const unsigned digits = cell | (neighbours + cell) << 1;
      for (unsigned bit = 0; bit < 4; ++bit)
        group.opposite[bit] = std::uint64_t{digits >> bit & 1} - 1;
      for (const unsigned block : blocks) {
        if (lives(block) != usual) add_term(circuit, block, neighbours);
      }
    }
  }
  return circuit;
}

}  // namespace simdlife::detail
