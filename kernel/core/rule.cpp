#include <simdlife/rule.hpp>

#include <bit>
#include <stdexcept>

namespace simdlife {
namespace {

constexpr unsigned centre = 16;

unsigned count_bit(unsigned block) { return 1U << std::popcount(block & ~centre); }

// The bit of the lookup for an entry of the table. vector/kernels.hpp draws the order.
unsigned place_of(unsigned block) {
  constexpr std::array<unsigned, 9> weights{4, 256, 32, 2, 64, 16, 1, 128, 8};  // From south-east.
  unsigned place = 0;
  for (unsigned bit = 0; bit < 9; ++bit) place += (block >> bit & 1) * weights[bit];
  return place;
}

}  // namespace

Rule::Rule(unsigned birth, unsigned survival)
    : birth_(static_cast<std::uint16_t>(birth)), survival_(static_cast<std::uint16_t>(survival)) {
  if (((birth | survival) >> 9) != 0) {
    throw std::invalid_argument("a rule's masks have only bits 0 to 8: a cell has 8 neighbours");
  }
}

Rule Rule::from_table(const std::bitset<512>& table) {
  std::array<unsigned, 2> ever_dies{};  // For a dead cell and a live one, a bit for each count.
  std::array<unsigned, 2> ever_lives{};
  for (unsigned block = 0; block < 512; ++block) {
    (table[block] ? ever_lives : ever_dies)[block / centre % 2] |= count_bit(block);
  }
  Rule rule(ever_lives[0] & ~ever_dies[0], ever_lives[1] & ~ever_dies[1]);
  rule.life_like_ = rule.birth_ == ever_lives[0] && rule.survival_ == ever_lives[1];
  for (unsigned block = 0; !rule.life_like_ && block < 512; ++block) {
    const unsigned place = place_of(block);
    if (table[block]) rule.lookup_[place / 8] |= static_cast<std::uint8_t>(1U << place % 8);
  }
  return rule;
}

std::bitset<512> Rule::table() const {
  std::bitset<512> table;
  for (unsigned block = 0; block < 512; ++block) {
    if (life_like_) {
      table[block] = (((block & centre) != 0 ? survival_ : birth_) & count_bit(block)) != 0;
    } else {
      const unsigned place = place_of(block);
      table[block] = (lookup_[place / 8] >> place % 8 & 1) != 0;
    }
  }
  return table;
}

const std::uint8_t* detail::lookup_of(const Rule& rule) noexcept { return rule.lookup_.data(); }

}  // namespace simdlife
