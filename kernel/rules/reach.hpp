// A Larger than Life rule, but for its number of states.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/rule.hpp>

namespace simdlife::detail {

struct Reach {
  enum Shape { moore, von_neumann, circular };

  /// Numbers of live neighbours, from one to another.
  struct Span {
    std::uint32_t first;
    std::uint32_t last;
  };

  static constexpr int longest = 500;

  static bool is_one(const Rule& rule) { return rule.family_ >> 8 != 0; }

  /// Nothing for a rule on the 3 x 3 block.
  static std::optional<Reach> of(const Rule& rule);

  /// Throws std::invalid_argument if the spans are too many for a Rule.
  [[nodiscard]] Rule rule() const;

  /// How far the neighbourhood goes to each side, so many rows from its middle.
  [[nodiscard]] int half_width(int down) const;
  [[nodiscard]] std::uint32_t cells() const;  ///< With the middle one.

  int range = 1;
  Shape shape = moore;
  /// The births and the survivals. Those of a Rule are in order, and do not touch.
  std::array<std::vector<Span>, 2> lives{};
};

/// For text in lower case and with no spaces. Nothing unless it is meant as such a rule.
std::optional<Rule> parse_reach(std::string_view text);

std::string reach_text(const Reach& reach, int states);

}  // namespace simdlife::detail
