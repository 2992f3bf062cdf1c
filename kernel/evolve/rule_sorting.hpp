// Finds the boards of a batch that have the same rule.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <simdlife/rule.hpp>

namespace simdlife::detail {

/// False only if no Life-like rule is that of `count` boards. Much quicker than sorting them.
bool may_share_a_rule(std::span<const Rule> rules, std::size_t count);

/// The numbers of the boards, with those of each rule together and in rising order.
struct BoardsByRule {
  /// Takes time in proportion to the number of boards, however many rules there are.
  explicit BoardsByRule(std::span<const Rule> rules);

  [[nodiscard]] std::size_t rule_count() const { return ends_.size(); }
  [[nodiscard]] std::span<const std::size_t> boards_of(std::size_t rule) const {
    const std::size_t begin = rule == 0 ? 0 : ends_[rule - 1];
    return std::span(boards_).subspan(begin, ends_[rule] - begin);
  }

 private:
  std::vector<std::size_t> boards_;
  std::vector<std::size_t> ends_;
};

}  // namespace simdlife::detail
