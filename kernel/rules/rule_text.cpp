// A rule's canonical spelling.
#include <simdlife/rule.hpp>

#include "rules/hensel.hpp"
#include "rules/reach.hpp"
#include "rules/spelling.hpp"

namespace simdlife {
namespace {

using namespace detail::spelling;

// Does each block have the same next state as the one that `stand_in` gives for it?
template <class StandIn>
bool is_unchanged_by(const Table& table, StandIn stand_in) {
  for (unsigned block = 0; block < 512; ++block) {
    if (table[block] != table[stand_in(block)]) return false;
  }
  return true;
}

// A block in which so many of the neighbours are alive.
unsigned block_with(int count, const Neighbourhood& neighbours) {
  unsigned block = neighbours.cells;
  while (std::popcount(block) > count) block &= block - 1;
  return block;
}

bool only_counts(const Table& table, const Neighbourhood& neighbours) {
  return is_unchanged_by(table, [&](unsigned block) {
    return block_with(neighbours.count(block), neighbours) | (block & centre);
  });
}

bool is_isotropic(const Table& table) {
  return is_unchanged_by(table, [](unsigned block) {
    return detail::hensel_block(moore.count(block), detail::hensel_letter(block)) |
           (block & centre);
  });
}

std::string mask_text(unsigned mask) {
  std::string text;
  for (; mask != 0; mask &= mask - 1)
    text += digits[static_cast<std::size_t>(std::countr_zero(mask))];
  return text;
}

// The births if `cell` is 0, and the survivals if it is `centre`.
std::string terms_text(const Table& table, unsigned cell, const Neighbourhood& neighbours) {
  std::string text;
  for (int count = 0; count <= neighbours.size(); ++count) {
    std::string only;
    std::string all_but;
    if (neighbours.cells == moore.cells) {
      for (const char letter : detail::hensel_letters(count)) {
        (table[detail::hensel_block(count, letter) | cell] ? only : all_but) += letter;
      }
    }
    if (!only.empty() && !all_but.empty()) {
      text += std::to_string(count) + (all_but.size() + 1 < only.size() ? '-' + all_but : only);
    } else if (table[block_with(count, neighbours) | cell]) {
      text += std::to_string(count);
    }
  }
  return text;
}

std::string counts_text(const Table& table, const Neighbourhood& neighbours, int states) {
  const std::string births = terms_text(table, 0, neighbours);
  const std::string survivals = terms_text(table, centre, neighbours);
  return (states == 2 ? 'B' + births + "/S" + survivals
                      : survivals + '/' + births + '/' + std::to_string(states))
      .append(neighbours.suffix);
}

std::string map_text(const Table& table, const Neighbourhood& neighbours, int states) {
  std::array<std::size_t, 86> sextets{};
  for (unsigned block = 0; block < 512; ++block) {
    const std::size_t bit = neighbours.map_bit(block);
    if (table[block]) sextets[bit / 6] |= 32U >> bit % 6;
  }
  std::string text = "MAP";
  for (std::size_t i = 0; i < neighbours.map_length(); ++i) text += base64[sextets[i]];
  return states == 2 ? text : text + '/' + std::to_string(states);
}

}  // namespace

std::string Rule::to_string() const {
  if (is_life_like()) return ("B" + mask_text(birth())).append("/S").append(mask_text(survival()));
  if (const auto reach = detail::Reach::of(*this)) return reach_text(*reach, states());
  const Table next = table();
  for (const Neighbourhood& neighbours : {moore, von_neumann, hexagonal}) {
    if (only_counts(next, neighbours)) return counts_text(next, neighbours, states());
  }
  if (is_isotropic(next)) return counts_text(next, moore, states());
  for (const Neighbourhood& neighbours :
       {von_neumann, states() == 2 ? hexagonal : fading_hexagonal}) {
    const auto seen = [&](unsigned block) { return block & (neighbours.cells | centre); };
    if (is_unchanged_by(next, seen)) return map_text(next, neighbours, states());
  }
  return map_text(next, moore, states());
}

}  // namespace simdlife
