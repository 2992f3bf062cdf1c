#include "evolve/rule_sorting.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <numeric>

#include "base/arithmetic.hpp"

namespace simdlife::detail {
namespace {

using RuleWords = std::array<std::uint64_t, 9>;

// The high bits are the good ones.
std::uint64_t hash_of_rule(const Rule& rule) {
  std::uint64_t hash = 0;
  std::uint64_t factor = golden_key;
  for (const std::uint64_t word : std::bit_cast<RuleWords>(rule)) {
    hash += word * factor;
    factor *= golden_key;
  }
  return (hash ^ hash >> 32) * golden_key;
}

}  // namespace

bool may_share_a_rule(std::span<const Rule> rules, std::size_t count) {
  // Different rules put about four boards in a bin.
  const auto bin_bits = static_cast<unsigned>(std::bit_width(rules.size() / 4 + 1));
  std::vector<std::size_t> bins(std::size_t{1} << bin_bits);
  for (const Rule& rule : rules) {
    const std::uint64_t hash = (rule.birth() | rule.survival() << 9) * golden_key;
    if (++bins[static_cast<std::size_t>(hash >> (64 - bin_bits))] >= count) return true;
  }
  return false;
}

BoardsByRule::BoardsByRule(std::span<const Rule> rules) : boards_(rules.size()) {
  // A slot is 0, or one more than the first board of a rule. Most stay free.
  const auto slot_bits = static_cast<unsigned>(std::bit_width(rules.size())) + 1;
  std::vector<std::size_t> slots(std::size_t{1} << slot_bits);
  std::vector<std::size_t> rule_of(rules.size());
  for (std::size_t board = 0; board < rules.size(); ++board) {
    auto at = static_cast<std::size_t>(hash_of_rule(rules[board]) >> (64 - slot_bits));
    while (slots[at] != 0 && rules[slots[at] - 1] != rules[board]) {
      at = (at + 1) & (slots.size() - 1);
    }
    if (slots[at] == 0) {
      slots[at] = board + 1;
      rule_of[board] = ends_.size();
      ends_.push_back(1);
    } else {
      rule_of[board] = rule_of[slots[at] - 1];
      ++ends_[rule_of[board]];
    }
  }
  // Each rule's size becomes its beginning, and then moves on to its end.
  std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::size_t{0});
  for (std::size_t board = 0; board < rules.size(); ++board) {
    boards_[ends_[rule_of[board]]++] = board;
  }
}

}  // namespace simdlife::detail
