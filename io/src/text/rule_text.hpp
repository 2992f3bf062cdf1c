// A rule as files and the command spell it, with Golly's bounded-grid suffix: "B3/S23:T80,60".
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// Which states a file's rule gives its cells.
enum class Alphabet {
  two_state,
  life_history,
  life_super,
  states,   // letters, as under Generations
  foreign,  // the file's rule is unknown and overridden, so there may be more than two
};

struct RuleText {
  std::string rule;  // what comes before the suffix
  std::optional<Bounds> bounds;
  std::optional<Bounds> strip;
  Alphabet alphabet = Alphabet::two_state;  // from "History" or "Super", which `rule` leaves out
};

// Throws std::invalid_argument for a bad suffix, with the cause.
RuleText split_rule(std::string_view text);

bool is_rule(std::string_view text);

// Whether the text is a rule, or one word that is shaped like "345/2/4".
bool looks_like_a_rule(std::string_view text);

// The inverse of split_rule. A suffix holds the size and edge of the bounds, not their position.
std::string join_rule(const Pattern& pattern);

// Warns, once however often it is called, of bounds that Golly would not take from a suffix.
void warn_of_a_long_side(Pattern& pattern);

}  // namespace simdlife::io::detail
