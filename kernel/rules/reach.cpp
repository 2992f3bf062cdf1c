// In a Rule's 512 bits, the counts of a dead cell are followed by those of a live one. If they all
// fit, each has a bit. Otherwise there is a list of the counts, each plus one, at which the next
// state changes.
#include "rules/reach.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <stdexcept>

namespace simdlife::detail {
namespace {

constexpr std::uint32_t rule_bits = 512;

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
