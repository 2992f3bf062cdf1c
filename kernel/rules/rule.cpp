// A Rule's 512 bits. The blocks fall into 18 classes, by the cell and its count of live neighbours.
// The first 18 bits are the entries of each class's first block. The rest say where the other
// blocks differ from that, each in its place in the kernels' order; those whose places are among
// the first 18 take the places that the first blocks have left free.
#include <simdlife/rule.hpp>

#include <bit>
#include <stdexcept>

namespace simdlife {
namespace {

using Bits = std::array<std::uint64_t, 8>;

constexpr unsigned class_count = 18;

constexpr bool bit_at(const Bits& bits, unsigned place) {
  return (bits[place / 64] >> place % 64 & 1) != 0;
}

constexpr void flip_if(bool wanted, Bits& bits, unsigned place) {
  bits[place / 64] ^= (wanted ? std::uint64_t{1} : 0) << place % 64;
}

// The place in the kernels' order of an entry of the table. vector/kernels.hpp draws that.
constexpr unsigned place_of(unsigned entry) {
  constexpr std::array<unsigned, 9> weights{4, 256, 32, 2, 64, 16, 1, 128, 8};  // From south-east.
  unsigned place = 0;
  for (unsigned bit = 0; bit < 9; ++bit) place += (entry >> bit & 1) * weights[bit];
  return place;
}

struct Layout {
  std::array<std::uint16_t, 512> places{};
  std::array<Bits, class_count> members{};
  std::array<unsigned, class_count> firsts{};
  std::array<unsigned, class_count> refuges{};  // For each of the first 18 places.
};

constexpr Layout layout = [] {
  Layout made;
  for (unsigned place = 512; place-- > 0;) {
    const unsigned own = 9 * (place >> 6 & 1) + static_cast<unsigned>(std::popcount(place & ~64U));
    made.places[place] = static_cast<std::uint16_t>(place_of(place));
    flip_if(true, made.members[own], place);
    made.firsts[own] = place;
  }
  // A first block never differs, so it needs no refuge, and keeps its own place.
  unsigned free = 0;
  for (unsigned place = 0; place < class_count; ++place) {
    made.refuges[place] = place;
    if (place == made.firsts[static_cast<unsigned>(std::popcount(place))]) continue;
    while (made.firsts[free] < class_count) ++free;
    made.refuges[place] = made.firsts[free++];
  }
  return made;
}();

// Flips every block of each class whose bit is set.
void flip_classes(Bits& bits, std::uint64_t classes) {
  for (; classes != 0; classes &= classes - 1) {
    const Bits& members = layout.members[static_cast<unsigned>(std::countr_zero(classes))];
    for (std::size_t word = 0; word < bits.size(); ++word) bits[word] ^= members[word];
  }
}

// Between the first 18 places and their refuges, either way.
void swap_refugees(Bits& bits) {
  for (unsigned place = 0; place < class_count; ++place) {
    const bool differ = bit_at(bits, place) != bit_at(bits, layout.refuges[place]);
    flip_if(differ, bits, place);
    flip_if(differ, bits, layout.refuges[place]);
  }
}

}  // namespace

Rule::Rule(unsigned birth, unsigned survival) : bits_{birth | survival << 9} {
  if (((birth | survival) >> 9) != 0) {
    throw std::invalid_argument("a rule's masks have only bits 0 to 8: a cell has 8 neighbours");
  }
}

Rule Rule::from_table(const std::bitset<512>& table) {
  Rule rule(0, 0);
  for (unsigned entry = 0; entry < 512; ++entry)
    flip_if(table[entry], rule.bits_, layout.places[entry]);
  std::uint64_t firsts = 0;
  for (unsigned i = 0; i < class_count; ++i)
    firsts |= bit_at(rule.bits_, layout.firsts[i]) ? 1U << i : 0;
  flip_classes(rule.bits_, firsts);
  swap_refugees(rule.bits_);
  rule.bits_[0] |= firsts;
  return rule;
}

Bits detail::lookup_of(const Rule& rule) noexcept {
  Bits bits = rule.bits_;
  const std::uint64_t firsts = bits[0] % (1U << class_count);
  bits[0] -= firsts;
  swap_refugees(bits);
  flip_classes(bits, firsts);
  return bits;
}

Rule Rule::with_states(int states) const {
  if (states < 2 || states > 256) throw std::invalid_argument("a rule has from 2 to 256 states");
  Rule rule = *this;
  rule.family_ = family_ >> 8 << 8 | static_cast<std::uint64_t>(states - 2);
  return rule;
}

std::bitset<512> Rule::table() const {
  if (family_ >> 8 != 0)
    throw std::invalid_argument("this call cannot take the Larger than Life rule " + to_string());
  const Bits bits = detail::lookup_of(*this);
  std::bitset<512> table;
  for (unsigned entry = 0; entry < 512; ++entry) table[entry] = bit_at(bits, layout.places[entry]);
  return table;
}

unsigned Rule::unanimous_counts() const noexcept {
  if (family_ >> 8 != 0) return 0;
  const Bits bits = detail::lookup_of(*this);
  unsigned counts = 0;
  for (unsigned i = 0; i < class_count; ++i) {
    std::uint64_t dying = 0;
    for (std::size_t word = 0; word < bits.size(); ++word)
      dying |= layout.members[i][word] & ~bits[word];
    counts |= dying == 0 ? 1U << i : 0;
  }
  return counts;
}

}  // namespace simdlife
