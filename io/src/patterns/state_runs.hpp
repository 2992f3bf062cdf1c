#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "patterns/pattern_builder.hpp"

namespace simdlife::io::detail {

// Reads runs whose states are letters, as RLE and MCell have them: '.' is 0 and 'A' to 'X' are 1 to
// 24, and each letter before those, from `first_prefix` on, adds 24 more.
class StateRuns {
 public:
  StateRuns(PatternBuilder& builder, char first_prefix, Point origin, const Rule& rule)
      : builder_(builder),
        rule_(rule),
        first_prefix_(first_prefix),
        origin_(origin),
        cursor_(origin) {}

  // Returns how much it used: all, unless a line or the pattern ends there.
  std::size_t read(std::string_view text);

  [[nodiscard]] Point cursor() const { return cursor_; }

 private:
  PatternBuilder& builder_;
  Rule rule_;
  char first_prefix_;
  Point origin_;
  Point cursor_;
  std::int64_t count_ = 0;
  int prefix_ = 0;
};

}  // namespace simdlife::io::detail
