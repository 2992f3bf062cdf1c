#include "rules/reach.hpp"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace simdlife::detail {
namespace {

// Takes the parts of a rule from the front of its text.
struct ReachReader {
  std::string_view text;

  bool take(std::string_view word) {
    const bool there = text.starts_with(word);
    text.remove_prefix(there ? word.size() : 0);
    return there;
  }

  [[nodiscard]] bool has_digit(std::size_t at = 0) const {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  }

  static void require(bool holds) {
    if (holds) return;
    throw std::invalid_argument(
        "a Larger than Life rule is like R5,C2,S33-57,B34-45 or R5,C0,M1,S34..58,B34..45,NM");
  }

  int number(std::string_view before = "") {
    require(take(before) && has_digit());
    int value = 1 << 30;  // Too many digits leave it so.
    text = {std::from_chars(text.data(), text.data() + text.size(), value).ptr,
            text.data() + text.size()};
    return value;
  }

  std::vector<Reach::Span> spans(std::string_view before) {
    require(take(before));
    std::vector<Reach::Span> list;
    while (has_digit() || (!list.empty() && has_digit(1) && take(","))) {
      const auto first = static_cast<std::uint32_t>(number());
      list.push_back(
          {first, take("..") || take("-") ? static_cast<std::uint32_t>(number()) : first});
    }
    return list;
  }

  Reach::Shape shape() {
    if (text.empty() || text == "," || text == ",nm") return Reach::moore;
    if (text == ",nn") return Reach::von_neumann;
    if (text == ",nc") return Reach::circular;
    require(take(",n") && !text.empty());
    constexpr std::string_view letters = "+x*#2bdh3alg@wf";
    constexpr std::array names{"cross",
                               "saltire",
                               "star",
                               "hash",
                               "L2",
                               "checkerboard",
                               "aligned checkerboard",
                               "hexagonal",
                               "tripod",
                               "asterisk",
                               "triangular",
                               "Gaussian",
                               "custom",
                               "weighted",
                               "far corners"};
    require(letters.find(text[0]) != letters.npos);
    throw std::invalid_argument(std::string("the ") + names[letters.find(text[0])] +
                                " neighbourhood is not supported; Moore's (NM), von Neumann's (NN) "
                                "and the circular (NC) are");
  }
};

// Checks the spans, and takes the middle cell out of them if it was counted.
void to_neighbours(Reach& reach, std::uint32_t middle) {
  const std::uint32_t most = reach.cells() - 1;
  for (const std::uint32_t alive : {0U, 1U}) {
    std::vector<Reach::Span> kept;
    for (const auto [first, last] : reach.lives[alive]) {
      if (first > last || last > most + middle) {
        throw std::invalid_argument("each count must be at most " + std::to_string(most + middle) +
                                    ", and an interval must start with its lowest");
      }
      const std::uint32_t own = alive * middle;
      if (last >= own && first <= most + own)
        kept.push_back({std::max(first, own) - own, std::min(last - own, most)});
    }
    reach.lives[alive] = kept;
  }
}

}  // namespace

std::optional<Rule> parse_reach(std::string_view text) {
  ReachReader reader{text};
  const bool evans = reader.has_digit() && std::ranges::count(text, ',') == 4;
  if (!evans && !(text.starts_with('r') && reader.has_digit(1) && text.find(',') != text.npos))
    return std::nullopt;
  Reach reach{reader.number(evans ? "" : "r")};
  if (reach.range < 1 || reach.range > Reach::longest) {
    throw std::invalid_argument("the range must be from 1 to " + std::to_string(Reach::longest));
  }
  int states = 2;
  int middle = 1;
  if (evans) {  // Kellie Evans's: the range, and the least and most for a birth and for survival.
    for (auto& spans : reach.lives) {
      spans = {{static_cast<std::uint32_t>(reader.number(",")),
                static_cast<std::uint32_t>(reader.number(","))}};
    }
  } else {
    states = std::max(reader.number(",c"), 2);
    middle = reader.text.starts_with(",m") ? reader.number(",m") : 0;
    ReachReader::require(middle <= 1);
    const bool births_first = reader.text.starts_with(",b");
    for (const bool births : {births_first, !births_first})
      reach.lives[births ? 0 : 1] = reader.spans(births ? ",b" : ",s");
  }
  reach.shape = reader.shape();
  to_neighbours(reach, static_cast<std::uint32_t>(middle));
  return reach.rule().with_states(states);
}

}  // namespace simdlife::detail
