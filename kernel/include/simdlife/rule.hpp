#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

#include <simdlife/detail/language.hpp>

namespace simdlife {

class Rule;

namespace detail {
struct Reach;

/// The table in the kernels' order, from the first word's lowest bit on.
std::array<std::uint64_t, 8> lookup_of(const Rule& rule) noexcept;
}  // namespace detail

/// Any rule in which a cell's next state follows from its 3 x 3 block, or one of Larger than Life,
/// which counts the live cells within a range. Either may have dying states, as in Generations.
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
  [[nodiscard]] std::bitset<512> table() const;  ///< Throws for Larger than Life.

  /// Reads "B36/S23", "b36s23", "S23/B36", "23/36" (survival first), Hensel's letters as in
  /// "B2-a/S12", the suffixes H (hexagonal) and V (von Neumann), or a name such as "HighLife", in
  /// any letter case and with spaces anywhere; or a MAP string. Generations is "345/2/4",
  /// "B2/S/C3" or "g4b2s345", and Larger than Life "R5,C2,S33-57,B34-45" or
  /// "R5,C0,M1,S34..58,B34..45,NM". Throws std::invalid_argument for all else, which includes other
  /// families of rules and a grid suffix such as ":T100,100".
  [[nodiscard]] static Rule parse(std::string_view text);

  /// Golly's canonical spelling, in the first of these forms that can hold the rule: "B36/S23",
  /// "B13/S012V", "B2/S34H", "B2-a/S12", MAP. With more states it is as "345/2/4".
  [[nodiscard]] std::string to_string() const;

  /// From 2 to 256. With more than 2, a byte is the whole state: 0 is dead and 1 is alive, and a
  /// cell that does not survive goes through the others in turn, neither counting nor being born.
  [[nodiscard]] constexpr int states() const noexcept {
    return static_cast<int>(family_ & 255) + 2;
  }
  [[nodiscard]] Rule with_states(int states) const;  ///< Throws std::invalid_argument.

  /// How far a cell sees: from 1 to 500.
  [[nodiscard]] constexpr int range() const noexcept {
    return family_ >> 8 == 0 ? 1 : static_cast<int>(family_ >> 8 & 0xffff);
  }

  /// Is it neither Generations nor Larger than Life? Calls that hold a bit a cell take no other.
  [[nodiscard]] constexpr bool is_classic() const noexcept { return family_ == 0; }

  /// Is it classic, and does only the number of live neighbours count, and not their arrangement?
  [[nodiscard]] constexpr bool is_life_like() const noexcept {
    return (bits_[0] >> 18 | bits_[1] | bits_[2] | bits_[3] | bits_[4] | bits_[5] | bits_[6] |
            bits_[7] | family_) == 0;
  }

  /// Bit n is set if every arrangement of n live neighbours gives life. 0 for Larger than Life.
  [[nodiscard]] constexpr unsigned birth() const noexcept { return counts() & 511; }
  [[nodiscard]] constexpr unsigned survival() const noexcept { return counts() >> 9; }

  friend constexpr bool operator==(const Rule&, const Rule&) = default;

 private:
  friend struct detail::Reach;
  friend std::array<std::uint64_t, 8> detail::lookup_of(const Rule& rule) noexcept;

  [[nodiscard]] constexpr unsigned counts() const noexcept {
    return is_life_like() ? static_cast<unsigned>(bits_[0]) : unanimous_counts();
  }
  [[nodiscard]] unsigned unanimous_counts() const noexcept;

  // The 512 entries, recoded so that a Life-like rule is just its two masks.
  std::array<std::uint64_t, 8> bits_{1U << 3 | (1U << 2 | 1U << 3) << 9};
  std::uint64_t family_ = 0;  // From the lowest byte: dying states, range (two bytes) and shape.
};

}  // namespace simdlife
