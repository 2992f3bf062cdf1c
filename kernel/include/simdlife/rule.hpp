#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace simdlife {

/// A Life-like rule: the numbers of live neighbours with which a cell is born, and survives.
class Rule {
 public:
  /// Conway's rule, B3/S23.
  constexpr Rule() noexcept = default;

  /// Bit n of each mask stands for n neighbours. Throws std::invalid_argument for a bit above 8.
  explicit Rule(unsigned birth, unsigned survival);

  /// Reads "B36/S23", "b36s23", "S23/B36", "23/36" (survival first) or a name such as "HighLife",
  /// in any letter case and with spaces anywhere. Throws std::invalid_argument for all else, which
  /// includes other families of rules and a grid suffix such as ":T100,100".
  [[nodiscard]] static Rule parse(std::string_view text);

  /// The form "B36/S23".
  [[nodiscard]] std::string to_string() const;

  [[nodiscard]] constexpr unsigned birth() const noexcept { return birth_; }
  [[nodiscard]] constexpr unsigned survival() const noexcept { return survival_; }

  friend constexpr bool operator==(const Rule&, const Rule&) = default;

 private:
  std::uint16_t birth_ = 1U << 3;
  std::uint16_t survival_ = (1U << 2) | (1U << 3);
};

}  // namespace simdlife
