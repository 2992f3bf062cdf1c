#include "rules/table_circuit.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>

#include "vector/compiler.hpp"
#include "vector/orbits.hpp"

namespace simdlife::detail {
namespace {

// From an arrangement, whose lowest bit is the first place, to its entry in the table.
std::size_t entry_of(unsigned arrangement, unsigned cell) {
  std::size_t entry = 0;
  for (unsigned place = 0; place < 9; ++place) entry = 2 * entry + (arrangement >> place & 1);
  return entry + std::size_t{16} * cell;
}

// Settles one state of the cell and one count, whose arrangements are those of `own`.
void add_case(TableCircuit& circuit, const std::bitset<512>& table, unsigned cell,
              std::span<const Orbit> own, std::size_t& used) {
  const unsigned neighbours = own.front().neighbours;
  const auto lives = [&](unsigned member) { return table[entry_of(member, cell)]; };
  const auto members = [](const Orbit& orbit) { return std::span(orbit.members, orbit.size); };
  std::ptrdiff_t balance = 0;
  for (const Orbit& orbit : own) {
    balance += 2 * std::ranges::count_if(members(orbit), lives) - std::ssize(members(orbit));
  }
  const bool usual = balance > 0;
  if (usual) (cell == 0 ? circuit.nearest.birth : circuit.nearest.survival) |= 1U << neighbours;

  TableCircuit::Case one_case{neighbours, 0, 0, {}};
  const auto is_exception = [&](unsigned member) { return lives(member) != usual; };
  const std::size_t inputs = std::min(neighbours, 8 - neighbours);
  for (const Orbit& orbit : own) {
    if (std::ranges::all_of(members(orbit), is_exception)) {
      circuit.list[used++] = static_cast<std::uint8_t>(&orbit - orbits.all);
      circuit.cost += 2 + orbit.size * inputs / 2;
      ++one_case.orbits;
    }
  }
  for (const Orbit& orbit : own) {
    if (std::ranges::all_of(members(orbit), is_exception)) continue;
    for (const unsigned member : members(orbit)) {
      if (!is_exception(member)) continue;
      for (unsigned named = named_places(member, neighbours); named != 0; named &= named - 1) {
        circuit.list[used++] = static_cast<std::uint8_t>(std::countr_zero(named));
      }
      circuit.cost += inputs;
      ++one_case.terms;
    }
  }
  if (one_case.orbits + one_case.terms == 0) return;
  const unsigned digits = cell | (neighbours + cell) << 1;
  for (unsigned bit = 0; bit < 4; ++bit)
    one_case.opposite[bit] = std::uint64_t{digits >> bit & 1} - 1;
  circuit.cost += 4;
  circuit.cases[circuit.case_count++] = one_case;
}

}  // namespace

void write_lookup(const Rule& rule, std::uint8_t* bytes) {
  for (std::uint64_t word : lookup_of(rule)) {
    word = little_endian(word);
    std::memcpy(bytes, &word, sizeof word);
    bytes += sizeof word;
  }
}

TableCircuit circuit_of(const Rule& rule) {
  TableCircuit circuit{};
  circuit.nearest = {rule.birth(), rule.survival()};
  write_lookup(rule, circuit.lookup);
  const std::bitset<512> table = rule.table();
  std::size_t used = 0;
  for (unsigned neighbours = 1; neighbours <= 7; ++neighbours) {
    const std::span own(std::ranges::lower_bound(orbits.all, neighbours, {}, &Orbit::neighbours),
                        std::ranges::upper_bound(orbits.all, neighbours, {}, &Orbit::neighbours));
    for (const unsigned cell : {0U, 1U}) add_case(circuit, table, cell, own, used);
  }
  return circuit;
}

}  // namespace simdlife::detail
