// What a number means as a cell, in every grid format: 0 is dead, and one positive value is alive.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <simdlife/rule.hpp>

namespace simdlife::io::detail {

// Counted from 0, as an array is indexed.
struct CellPlace {
  std::uint64_t row = 0;
  std::uint64_t column = 0;
  std::optional<std::uint64_t> board{};  // in a batch
};

bool is_state(double value, int states);

// Under a rule of more than two states. Throws std::invalid_argument unless the value is one.
std::uint8_t state_of(double value, std::string_view text, const CellPlace& place,
                      const Rule& rule);

class LiveValue {
 public:
  // 0 until there is one.
  [[nodiscard]] double value() const { return value_; }

  // Takes a cell that is neither 0 nor the live value so far, and `text`, which spells it. Throws
  // std::invalid_argument unless it is the first such cell, and is positive and finite.
  void take(double value, std::string_view text, const CellPlace& place);

 private:
  double value_ = 0;
  std::string first_;  // "row 0, column 1 is 1"
};

}  // namespace simdlife::io::detail
