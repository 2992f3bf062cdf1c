#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace simdlife {

class Rule;

namespace detail {
const std::uint8_t* lookup_of(const Rule& rule) noexcept;
}

/// Any rule of two states in which a cell's next state follows from its 3 x 3 block.
class Rule {
 public:
  /// Conway's rule, B3/S23.
  constexpr Rule() noexcept = default;

  /// Bit n of each mask stands for n neighbours. Throws std::invalid_argument for a bit above 8.
  explicit Rule(unsigned birth, unsigned survival);

  /// Entry n is the next state for the block whose live cells add up to n, as in Golly's MAP rules:
  ///
  ///     256 128  64
  ///      32  16   8
  ///       4   2   1
  [[nodiscard]] static Rule from_table(const std::bitset<512>& table);
  [[nodiscard]] std::bitset<512> table() const;

  /// Reads "B36/S23", "b36s23", "S23/B36", "23/36" (survival first), Hensel's letters as in
  /// "B2-a/S12", the suffixes H (hexagonal) and V (von Neumann), or a name such as "HighLife", in
  /// any letter case and with spaces anywhere; or a MAP string. Throws std::invalid_argument for all
  /// else, which includes other families of rules and a grid suffix such as ":T100,100".
  [[nodiscard]] static Rule parse(std::string_view text);

  /// Golly's canonical spelling, in the first of these forms that can hold the rule: "B36/S23",
  /// "B13/S012V", "B2/S34H", "B2-a/S12", MAP.
  [[nodiscard]] std::string to_string() const;

  /// Does only the number of live neighbours count, and not their arrangement?
  [[nodiscard]] constexpr bool is_life_like() const noexcept { return life_like_; }

  /// Bit n is set if every arrangement of n live neighbours gives life.
  [[nodiscard]] constexpr unsigned birth() const noexcept { return birth_; }
  [[nodiscard]] constexpr unsigned survival() const noexcept { return survival_; }

  friend constexpr bool operator==(const Rule&, const Rule&) = default;

 private:
  friend const std::uint8_t* detail::lookup_of(const Rule& rule) noexcept;

  std::uint16_t birth_ = 1U << 3;
  std::uint16_t survival_ = (1U << 2) | (1U << 3);
  bool life_like_ = true;
  std::array<std::uint8_t, 64> lookup_{};  // The table in the kernels' order; 0 if Life-like.
};

}  // namespace simdlife
