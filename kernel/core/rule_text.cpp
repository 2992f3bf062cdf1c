#include <simdlife/rule.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>
#include <utility>

#include "shared/squeezed.hpp"

namespace simdlife {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 18> named_rules{{
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conway'slife", "b3/s23"},
    {"highlife", "b36/s23"},
    {"seeds", "b2/s"},
    {"dayandnight", "b3678/s34678"},
    {"day&night", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"replicator", "b1357/s1357"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"diamoeba", "b35678/s5678"},
    {"drylife", "b37/s23"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"anneal", "b4678/s35678"},
}};

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

unsigned take_counts(std::string_view& text) {
  unsigned mask = 0;
  for (; !text.empty() && text[0] >= '0' && text[0] <= '8'; text.remove_prefix(1)) {
    mask |= 1U << (text[0] - '0');
  }
  return mask;
}

std::optional<Rule> parse_counts(std::string_view text) {
  const bool birth_first = take(text, 'b');
  const bool lettered = birth_first || take(text, 's');
  const unsigned first = take_counts(text);
  const bool slash = take(text, '/') || (lettered && take(text, '_'));
  const bool letter = lettered && take(text, birth_first ? 's' : 'b');
  const unsigned second = take_counts(text);
  if (!text.empty() || !(slash || letter)) return std::nullopt;
  return birth_first ? Rule(first, second) : Rule(second, first);
}

// Why squeezed text that is not a Life-like rule was refused.
std::string diagnose(std::string_view text) {
  const auto made_of = [text](std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
  };
  const auto unsupported = [](const std::string& family) {
    return "it is " + family + "; only two-state Life-like rules such as B3/S23 are supported";
  };
  if (text.empty()) return "it is empty; write it like B3/S23";
  if (text.find(':') != std::string_view::npos) return "a rule takes no grid suffix here";
  if (text.size() > 1 && text[0] == 'r' && is_digit(text[1]) && text.find(",c") != text.npos) {
    return unsupported("a Larger than Life rule");
  }
  if (text.starts_with("map")) return unsupported("a non-totalistic MAP rule");
  if (text.size() > 1 && text[0] == 'w' && made_of("w0123456789")) {
    return unsupported("a one-dimensional Wolfram rule");
  }
  if (std::ranges::any_of(text, is_digit) && made_of("0123456789/_-bscekainyqjrtwzghv")) {
    if (std::ranges::count(text, '/') == 2 || text[0] == 'g') {
      return unsupported("a Generations rule");
    }
    if (text.ends_with('h')) return unsupported("a hexagonal rule");
    if (text.ends_with('v')) return unsupported("a von Neumann rule");
    if (made_of("0123456789/_bs")) {
      return text.find('9') != std::string_view::npos
                 ? "a cell has at most 8 neighbours"
                 : "it needs one birth part and one survival part, like B3/S23";
    }
    if (text[0] == 'b' || text[0] == 's' || text[0] == '/' || is_digit(text[0])) {
      return unsupported("a non-totalistic rule");
    }
  }
  return "it is neither like B3/S23 nor a known name, and rule tables are not supported";
}

}  // namespace

Rule Rule::parse(std::string_view text) {
  std::string plain = detail::squeezed(text);
  for (const auto& [name, counts] : named_rules) {
    if (plain == name) plain = counts;
  }
  if (const auto rule = parse_counts(plain)) return *rule;
  throw std::invalid_argument("bad rule '" + std::string(text.substr(0, 80)) +
                              "': " + diagnose(plain));
}

std::string Rule::to_string() const {
  const auto counts = [](unsigned mask) {
    std::string digits;
    for (int n = 0; n <= 8; ++n) {
      if (((mask >> n) & 1) != 0) digits += static_cast<char>('0' + n);
    }
    return digits;
  };
  return std::string("B").append(counts(birth_)).append("/S").append(counts(survival_));
}

}  // namespace simdlife
