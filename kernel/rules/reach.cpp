// In a Rule's 512 bits, the counts of a dead cell are followed by those of a live one. If they all
// fit, each has a bit. Otherwise there is a list of the counts, each plus one, at which the next
// state changes.
#include "rules/reach.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <stdexcept>

namespace simdlife::detail {
namespace {

constexpr std::uint32_t rule_bits = 512;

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

int Reach::half_width(int down) const {
  int half = shape == von_neumann ? range - std::abs(down) : range;
  // Golly's circle holds the cells that are nearer than the range and a half.
  while (shape == circular && half * half + down * down > range * (range + 1)) --half;
  return half;
}

std::uint32_t Reach::cells() const {
  int count = 0;
  for (int down = -range; down <= range; ++down) count += 2 * half_width(down) + 1;
  return static_cast<std::uint32_t>(count);
}

Rule Reach::rule() const {
  const std::uint32_t each = cells();
  std::vector<std::uint32_t> changes;
  for (const std::uint32_t alive : {0U, 1U}) {
    std::vector<Span> spans = lives[alive];
    std::ranges::sort(spans, {}, &Span::first);
    for (const auto [first, last] : spans) {
      if (changes.empty() || changes.back() < alive * each + first)
        changes.insert(changes.end(), 2, alive * each + first);
      changes.back() = std::max(changes.back(), alive * each + last + 1);
    }
  }
  Rule made(0, 0);
  made.family_ = static_cast<std::uint64_t>(range) << 8 | static_cast<std::uint64_t>(shape) << 24;
  const auto set = [&](std::size_t bit) { made.bits_[bit / 64] |= std::uint64_t{1} << bit % 64; };
  const auto width = static_cast<std::size_t>(std::bit_width(2 * each + 1));
  if (2 * each > rule_bits && changes.size() * width > rule_bits) {
    throw std::invalid_argument("at this range a rule may have " +
                                std::to_string(rule_bits / width / 2) + " intervals in all");
  }
  for (std::size_t i = 0; i < changes.size(); ++i) {
    for (std::size_t bit = 0; 2 * each > rule_bits && bit < width; ++bit) {
      if (((changes[i] + 1) >> bit & 1) != 0) set(i * width + bit);
    }
    if (2 * each > rule_bits || i % 2 != 0) continue;
    for (std::size_t count = changes[i]; count < changes[i + 1]; ++count) set(count);
  }
  return made;
}

std::optional<Reach> Reach::of(const Rule& rule) {
  if (!is_one(rule)) return std::nullopt;
  Reach reach{rule.range(), static_cast<Shape>(rule.family_ >> 24)};
  const std::uint32_t each = reach.cells();
  const auto field = [&](std::uint32_t first, std::uint32_t count) {
    std::uint32_t value = 0;
    for (std::uint32_t bit = first + count; bit-- > first;)
      value = 2 * value + (rule.bits_[bit / 64] >> bit % 64 & 1);
    return value;
  };
  const auto add = [&](std::uint32_t begin, std::uint32_t end) {
    if (begin < each) reach.lives[0].push_back({begin, std::min(end, each) - 1});
    if (end > each) reach.lives[1].push_back({std::max(begin, each) - each, end - each - 1});
  };
  if (2 * each <= rule_bits) {
    for (std::uint32_t begin = 0, end = 0; begin < 2 * each; begin = ++end) {
      while (field(end, 1) != 0) ++end;
      if (end != begin) add(begin, end);
    }
    return reach;
  }
  const auto width = static_cast<std::uint32_t>(std::bit_width(2 * each + 1));
  for (std::uint32_t at = 0; at + 2 * width <= rule_bits && field(at, width) != 0; at += 2 * width)
    add(field(at, width) - 1, field(at + width, width) - 1);
  return reach;
}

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

// Older versions of Golly know only the form with M.
std::string reach_text(const Reach& reach, int states) {
  const auto& [births, survivals] = reach.lives;
  const std::string start = ("R" + std::to_string(reach.range)).append(",C");
  const std::string shape{',', 'N', "MNC"[reach.shape]};
  if (births.size() <= 1 && survivals.size() == 1) {
    // A dead cell's total is never all of them.
    const std::uint32_t all = reach.cells();
    const Reach::Span dead = births.empty() ? Reach::Span{all, all} : births[0];
    return start + std::to_string(states == 2 ? 0 : states) + ",M1,S" +
           std::to_string(survivals[0].first + 1) + ".." + std::to_string(survivals[0].last + 1) +
           ",B" + std::to_string(dead.first) + ".." +
           std::to_string(dead.last + 1 == all ? all : dead.last) + shape;
  }
  const auto list = [](const std::vector<Reach::Span>& spans) {
    std::string text;
    for (const auto [first, last] : spans) {
      text.append(text.empty() ? "" : ",").append(std::to_string(first));
      if (last != first) text.append("-").append(std::to_string(last));
    }
    return text;
  };
  return start + std::to_string(states) + ",S" + list(survivals) + ",B" + list(births) +
         (reach.shape == Reach::moore ? "" : shape);
}

}  // namespace simdlife::detail
