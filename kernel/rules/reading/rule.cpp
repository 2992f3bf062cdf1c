#include <simdlife/rule.hpp>

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "base/text.hpp"
#include "rules/hensel.hpp"
#include "rules/reach.hpp"
#include "rules/spelling.hpp"

namespace simdlife {
namespace {

using namespace detail::spelling;

constexpr std::array<std::pair<std::string_view, std::string_view>, 38> named_rules{{
    {"life", "b3/s23"},
    {"conway", "b3/s23"},
    {"conway'slife", "b3/s23"},
    {"gameoflife", "b3/s23"},
    {"conway'sgameoflife", "b3/s23"},
    {"highlife", "b36/s23"},
    {"seeds", "b2/s"},
    {"dayandnight", "b3678/s34678"},
    {"day&night", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"},
    {"replicator", "b1357/s1357"},
    {"2x2", "b36/s125"},
    {"34life", "b34/s34"},
    {"3-4life", "b34/s34"},
    {"antilife", "b0123478/s01234678"},
    {"fredkin", "b1357/s02468"},
    {"longlife", "b345/s5"},
    {"persianrug", "b234/s"},
    {"serviettes", "b234/s"},
    {"plowworld", "b378/s012345678"},
    {"diamoeba", "b35678/s5678"},
    {"drylife", "b37/s23"},
    {"maze", "b3/s12345"},
    {"mazectric", "b3/s1234"},
    {"morley", "b368/s245"},
    {"move", "b368/s245"},
    {"anneal", "b4678/s35678"},
    {"tlife", "b3/s2-i34q"},
    {"justfriends", "b2-a/s12"},
    {"leaplife", "b2n3/s23-q"},
    {"salad", "b2i34c/s2-i3"},
    {"snowflakes", "b2ci3ai4c8/s02ae3eijkq4iz5ar6i7e"},
    {"brian'sbrain", "/2/3"},
    {"briansbrain", "/2/3"},
    {"starwars", "345/2/4"},
    {"bosco", "r5,c2,s33-57,b34-45"},
    {"bosco'srule", "r5,c2,s33-57,b34-45"},
    {"bugs", "r5,c2,s33-57,b34-45"},
}};

constexpr std::string_view white_space = " \t\n\v\f\r";

[[noreturn]] void refuse(const std::string& cause) { throw std::invalid_argument(cause); }

[[noreturn]] void refuse_family(const std::string& family) {
  refuse("it is " + family + ", and those are not supported");
}

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool made_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

bool take(std::string_view& text, char wanted) {
  if (!text.starts_with(wanted)) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_until_any(std::string_view& text, std::string_view stops) {
  const std::string_view taken = text.substr(0, text.find_first_of(stops));
  text.remove_prefix(taken.size());
  return taken;
}

// What a rule says of one number of neighbours.
struct Term {
  enum class Kind { none, all, only, all_but };

  Kind kind = Kind::none;
  std::string letters;

  [[nodiscard]] bool includes(unsigned block) const {
    if (letters.empty()) return kind != Kind::none;
    return (letters.find(detail::hensel_letter(block)) != std::string::npos) ==
           (kind == Kind::only);
  }
};

using Terms = std::array<Term, 9>;

// The births or the survivals: "2-i34q".
Terms parse_terms(std::string_view text, const Neighbourhood& neighbours) {
  Terms terms;
  while (!text.empty()) {
    if (!is_digit(text[0])) refuse("a letter or '-' must follow a number of neighbours");
    const int count = text[0] - '0';
    if (count > neighbours.size()) {
      refuse("a cell has at most " + std::to_string(neighbours.size()) + " neighbours");
    }
    text.remove_prefix(1);
    const bool minus = take(text, '-');
    const std::string_view letters = take_until_any(text, digits);
    const std::string_view known = detail::hensel_letters(count);
    if (!made_of(letters, known)) {
      refuse("after " + std::to_string(count) + " may come " +
             (known.empty() ? "no letters" : "only the letters " + std::string(known)));
    }
    using enum Term::Kind;
    const Term::Kind kind = letters.empty() ? all : minus ? all_but : only;
    Term& term = terms[static_cast<std::size_t>(count)];
    if (term.kind != none && (term.kind == only) != (kind == only)) {
      refuse("it gives " + std::to_string(count) + " neighbours twice, in ways that disagree");
    }
    term.kind = kind;
    term.letters += letters;
  }
  return terms;
}

// The births and the survivals, in that order. Where no 'b' or 's' tells, survival is written
// first.
std::pair<std::string_view, std::string_view> split_parts(std::string_view text) {
  const bool b_first = take(text, 'b');
  const bool s_first = !b_first && take(text, 's');
  const std::string_view first = take_until_any(text, "/_bs");
  const bool slash = take(text, '/') || take(text, '_');
  const bool b_second = !b_first && take(text, 'b');
  const bool s_second = !b_second && !s_first && take(text, 's');
  const std::string_view second = take_until_any(text, "/_bs");
  const bool two_parts = slash || b_second || s_second;
  if (!text.empty() || !(two_parts || ((b_first || s_first) && !first.empty()))) {
    refuse("it needs one birth part and one survival part, like B3/S23");
  }
  return b_first || s_second ? std::pair(first, second) : std::pair(second, first);
}

Rule parse_counts(std::string_view text) {
  const Neighbourhood& neighbours = text.ends_with('h')   ? hexagonal
                                    : text.ends_with('v') ? von_neumann
                                                          : moore;
  text.remove_suffix(neighbours.suffix.size());
  if (neighbours.cells != moore.cells && !made_of(text, "0123456789/_bs")) {
    refuse_family("a " + std::string(neighbours.name) + " rule with letters");
  }
  const auto [births, survivals] = split_parts(text);
  const std::array terms{parse_terms(births, neighbours), parse_terms(survivals, neighbours)};
  if (neighbours.cells == moore.cells && made_of(text, "0123456789/_bs")) {  // It needs no table.
    std::array<unsigned, 2> masks{};
    for (unsigned i = 0; i < 18; ++i)
      masks[i / 9] |= terms[i / 9][i % 9].includes(0) ? 1U << i % 9 : 0;
    return Rule(masks[0], masks[1]);
  }
  Table table;
  for (unsigned block = 0; block < 512; ++block) {
    const auto count = static_cast<std::size_t>(neighbours.count(block));
    table[block] = terms[block / centre % 2][count].includes(block);
  }
  return Rule::from_table(table);
}

int parse_states(std::string_view text) {
  if (text.empty() || !made_of(text, digits)) {
    refuse("a Generations rule needs its number of states, like 345/2/4");
  }
  return text.size() > 6 ? 0 : std::stoi(std::string(text));
}

// What follows "MAP". The characters have '/' among them, so only their number tells where they
// end.
Rule parse_map(std::string_view text) {
  for (const Neighbourhood& shape : {von_neumann, hexagonal, moore}) {
    const std::string_view map = text.substr(0, shape.map_length());
    std::string_view rest = text.substr(map.size());
    if (rest.starts_with("==")) rest.remove_prefix(2);
    const bool fades =
        rest.size() > 1 && rest.size() < 5 && take(rest, '/') && made_of(rest, digits);
    if (map.size() != shape.map_length() || !made_of(map, base64) || (!fades && !rest.empty()))
      continue;
    const Neighbourhood& neighbours =
        fades && shape.cells == hexagonal.cells ? fading_hexagonal : shape;
    Table table;
    for (unsigned block = 0; block < 512; ++block) {
      const std::size_t bit = neighbours.map_bit(block);
      table[block] = (base64.find(map[bit / 6]) & (32U >> bit % 6)) != 0;
    }
    return Rule::from_table(table).with_states(fades ? parse_states(rest) : 2);
  }
  refuse("a MAP rule needs 6, 22 or 86 base64 characters");
}

// Lets only such squeezed text pass as is meant to be births and survivals.
void refuse_other_families(std::string_view text) {
  if (text.size() > 1 && text[0] == 'w' && made_of(text.substr(1), digits)) {
    refuse_family("a one-dimensional Wolfram rule");
  }
  const std::string_view start = text.substr(text[0] == 'b' || text[0] == 's' ? 1 : 0, 1);
  const bool has_digit = std::ranges::any_of(text, is_digit);
  if (made_of(start, "0123456789/_bs")) {
    const std::string_view body = text.substr(0, text.size() - 1);
    if (text.ends_with('h') && made_of(body, "0123456789/_-bsaceijknqrtwyzomp")) return;
    if (made_of(text.ends_with('v') ? body : text, "0123456789/_-bsaceijknqrtwyz") &&
        (has_digit || made_of(text, "/_bsv"))) {
      return;
    }
    if (has_digit && text.find('l') != text.npos && made_of(text, "0123456789/bsxyzleivo")) {
      refuse_family("a triangular rule");
    }
  }
  refuse("it is neither like B3/S23 nor a known name, and rule tables are not supported");
}

// Takes the number of states out of "345/2/4", "b2/s/c3v" or "g4b2s345".
int take_states(std::string& rule) {
  std::size_t begin = 0;
  std::size_t first = 1;
  if (rule.size() < 2 || rule[0] != 'g' || !is_digit(rule[1])) {
    if (std::ranges::count(rule, '/') != 2) return 2;
    begin = rule.rfind('/');
    first = begin + (rule[begin + 1] == 'c' || rule[begin + 1] == 'g' ? 2 : 1);
  }
  const std::size_t end = std::min(rule.find_first_not_of(digits, first), rule.size());
  const int states = parse_states(std::string_view(rule).substr(first, end - first));
  if (first != 1 && !made_of(std::string_view(rule).substr(end), "hvl")) parse_states("");
  rule.erase(begin, end - begin + (first == 1 && rule[end] == '/' ? 1 : 0));
  if (rule.empty()) refuse("it needs one birth part and one survival part, like B3/S23");
  return states;
}

Rule parse_any(std::string_view text) {
  std::string plain = detail::squeezed(text);
  if (plain.empty()) refuse("it is empty; write it like B3/S23");
  if (plain.find(':') != std::string::npos) refuse("a rule takes no grid suffix here");
  if (plain.starts_with("map")) {
    const std::size_t start = text.find_first_of("Pp") + 1;
    return parse_map(text.substr(start, text.find_last_not_of(white_space) + 1 - start));
  }
  for (const auto& [name, counts] : named_rules) {
    if (plain == name) plain = counts;
  }
  if (const std::optional<Rule> far = detail::parse_reach(plain)) return *far;
  const int states = take_states(plain);
  refuse_other_families(plain);
  return parse_counts(plain).with_states(states);
}

}  // namespace

Rule Rule::parse(std::string_view text) {
  try {
    return parse_any(text);
  } catch (const std::invalid_argument& cause) {
    refuse("bad rule '" + detail::escape_bytes(text.substr(0, 100)) +
           "': " + detail::escape_bytes(cause.what()));
  }
}

}  // namespace simdlife
