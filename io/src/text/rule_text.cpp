#include "text/rule_text.hpp"

#include <algorithm>
#include <stdexcept>

#include "cells/cells.hpp"
#include "cells/limits.hpp"
#include "text/text.hpp"

namespace simdlife::io::detail {
namespace {

std::string squeezed(std::string_view text) {
  std::string result = lower(text);
  std::erase_if(result, [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); });
  return result;
}

struct GridSide {
  std::int64_t length;
  bool shifted;
};

// "10", or on a torus "10+3". A missing number is 0, and a shift counts modulo the length.
std::optional<GridSide> parse_grid_side(std::string_view text, bool may_shift) {
  const auto number = [](std::string_view digits) {
    return digits.empty() ? std::optional<std::int64_t>(0) : parse_integer(digits);
  };
  const std::size_t sign = may_shift ? text.find_first_of("+-", 1) : text.npos;
  const std::string_view moved = sign == text.npos ? "" : text.substr(sign + 1);
  const auto length = number(text.substr(0, sign));
  const auto shift = number(moved);
  if (!length || !shift || moved.find_first_of("+-") != moved.npos) return std::nullopt;
  return GridSide{*length, sign != text.npos && (*length == 0 || *shift % *length != 0)};
}

std::optional<Bounds> parse_suffix(std::string_view original) {
  const auto refuse = [&](const std::string& cause) {
    return std::invalid_argument("bounded grid " + quote(original) + ": " + cause);
  };
  const std::string text = squeezed(original);
  // To Golly, a suffix that stops before its size is the plane.
  if (text.size() <= 1 && trim_left(text, "ptkcs").empty()) return std::nullopt;
  const char kind = text[0];
  if (kind == 'k') {
    throw refuse("Klein bottles are not supported");
  }
  if (kind == 'c') {
    throw refuse("cross-surfaces are not supported");
  }
  if (kind == 's') {
    throw refuse("spheres are not supported");
  }
  if (kind != 'p' && kind != 't') {
    throw refuse("expected :Pwidth,height or :Twidth,height");
  }
  std::string_view sides = std::string_view(text).substr(1);
  const auto across = parse_grid_side(take_until(sides, ','), kind == 't');
  const auto down = sides.empty() ? across : parse_grid_side(sides, kind == 't');
  if (!across || !down) {
    throw refuse("expected :Pwidth,height or :Twidth,height");
  }
  if (across->shifted || down->shifted) {
    throw refuse("shifted tori are not supported");
  }
  const Size size{across->length, down->length};
  if (size.width == 0 && size.height == 0) {
    return std::nullopt;  // 0 is an infinite side, so this is the plane
  }
  if (size.width == 0 || size.height == 0) {
    throw refuse("strips with one infinite side are not supported");
  }
  check_size(size);
  return Bounds{centred(size), kind == 't' ? Edge::wrap : Edge::dead};
}

}  // namespace

RuleText split_rule(std::string_view text) {
  const bool has_suffix = text.find(':') != std::string_view::npos;
  RuleText result;
  result.rule = trim(take_until(text, ':'));
  if (has_suffix) {
    result.bounds = parse_suffix(text);
  }
  const std::string rule = squeezed(result.rule);
  if (rule.starts_with("map")) return result;
  const bool is_super = rule.ends_with("super");
  const std::string_view ending = is_super ? "super" : "history";
  if (rule.size() > ending.size() && rule.ends_with(ending)) {
    result.alphabet = is_super ? Alphabet::life_super : Alphabet::life_history;
    result.rule = rule.substr(0, rule.size() - ending.size());
  }
  return result;
}

bool is_rule(std::string_view text) {
  try {
    static_cast<void>(parse_rule(text));
    return true;
  } catch (const std::invalid_argument&) {
    return false;
  }
}

bool looks_like_a_rule(std::string_view text) {
  text = trim(text);
  // One that we do not run must still be refused.
  return is_rule(text) ||
         (text.find_first_of("0123456789") < 3 && text.find('/') != std::string_view::npos &&
          text.find_first_of(blanks) == std::string_view::npos);
}

std::string join_rule(const Rule& rule, const std::optional<Bounds>& bounds) {
  // No suffix says "no cells": a side of 0 would read as infinite.
  if (!bounds || bounds->area.width == 0 || bounds->area.height == 0) {
    return rule.to_string();
  }
  return rule.to_string() + (bounds->edge == Edge::wrap ? ":T" : ":P") +
         std::to_string(bounds->area.width) + "," + std::to_string(bounds->area.height);
}

void warn_of_a_long_side(Pattern& pattern) {
  constexpr std::int64_t longest_in_golly = 2'000'000'000;
  constexpr std::string_view warning =
      "Golly cuts a side to 2,000,000,000 cells, so it opens an RLE or macrocell of this board as "
      "a smaller one";
  if (!pattern.bounds) return;
  const auto [shorter, longer] =
      std::minmax(pattern.bounds->area.width, pattern.bounds->area.height);
  if (shorter > 0 && longer > longest_in_golly &&
      std::ranges::count(pattern.warnings, warning) == 0) {
    pattern.warnings.emplace_back(warning);
  }
}

}  // namespace simdlife::io::detail

simdlife::io::RuleAndBounds simdlife::io::parse_rule(std::string_view text) {
  const detail::RuleText parts = detail::split_rule(text);
  return {Rule::parse(parts.rule), parts.bounds};
}
