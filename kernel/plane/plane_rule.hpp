// A rule as the plane runs it.
//
// Under B0 all of the empty plane is born. As in Golly, the cells held are then the complement of
// the true ones wherever the background is alive: always if a full block survives, and otherwise
// in the odd generations. That takes one rule, or two by turns, and each leaves the void empty.
#pragma once

#include <array>
#include <memory>

#include "rules/table_circuit.hpp"

namespace simdlife::detail {

class PlaneRule {
 public:
  PlaneRule() = default;

  /// `odd_phase` is the phase of the tiles that holds the odd generations.
  PlaneRule(const Rule& rule, unsigned odd_phase) : rule_(rule), odd_phase_(odd_phase) {
    const bool b0 = (rule.birth() & 1) != 0;
    const Rule single = b0 ? complemented(rule, true, true) : rule;
    masks_ = {single.birth(), single.survival()};
    if (alternates(rule)) {
      std::array rules{complemented(rule, false, true), complemented(rule, true, false)};
      circuits_ = std::make_shared<const Pair>(
          Pair{circuit_of(rules[odd_phase == 0]), circuit_of(rules[odd_phase == 1])});
    } else if (!single.is_life_like()) {
      const TableCircuit circuit = circuit_of(single);
      circuits_ = std::make_shared<const Pair>(Pair{circuit, circuit});
    }
  }

  [[nodiscard]] bool is(const Rule& rule, unsigned odd_phase) const {
    return rule_ == rule && (odd_phase_ == odd_phase || !alternates(rule));
  }

  /// For a PlaneSweep.
  [[nodiscard]] RuleMasks masks() const { return masks_; }
  [[nodiscard]] const TableCircuit* circuits() const {
    return circuits_ ? circuits_->data() : nullptr;
  }

 private:
  using Pair = std::array<TableCircuit, 2>;

  static Rule complemented(const Rule& rule, bool before, bool after) {
    const std::bitset<512> table = rule.table();
    std::bitset<512> result;
    for (std::size_t block = 0; block < 512; ++block) {
      result[block] = table[before ? 511 - block : block] != after;
    }
    return Rule::from_table(result);
  }

  Rule rule_{0, 0};
  unsigned odd_phase_ = 0;
  RuleMasks masks_{};
  std::shared_ptr<const Pair> circuits_;
};

}  // namespace simdlife::detail
