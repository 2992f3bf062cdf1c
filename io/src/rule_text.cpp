#include "rule_text.hpp"

#include <stdexcept>

#include "cells.hpp"
#include "limits.hpp"
#include "squeezed.hpp"
#include "text.hpp"

namespace simdlife::io::detail {
namespace {

using simdlife::detail::squeezed;

std::optional<Bounds> parse_suffix(std::string_view original) {
  const auto refuse = [&](const std::string& cause) {
    return std::invalid_argument("bounded grid " + quote(original) + ": " + cause);
  };
  const std::string text = squeezed(original);
  const char kind = text.empty() ? ' ' : text[0];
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
  if (kind == 't' && text.find_first_of("+-", 2) != std::string::npos) {
    throw refuse("shifted tori are not supported");
  }
  std::string_view sides = std::string_view(text).substr(1);
  const auto width = parse_integer(take_until(sides, ','));
  const auto height = text.find(',') == std::string::npos ? width : parse_integer(sides);
  if (!width || !height) {
    throw refuse("expected :Pwidth,height or :Twidth,height");
  }
  if (*width == 0 && *height == 0) {
    return std::nullopt;  // 0 is an infinite side, so this is the plane
  }
  if (*width == 0 || *height == 0) {
    throw refuse("strips with one infinite side are not supported");
  }
  check_size({*width, *height});
  return Bounds{centred({*width, *height}), kind == 't' ? Edge::wrap : Edge::dead};
}

}  // namespace

RuleText split_rule(std::string_view text) {
  const bool has_suffix = text.find(':') != std::string_view::npos;
  RuleText result;
  result.rule = trim(take_until(text, ':'));
  if (has_suffix) {
    result.bounds = parse_suffix(text);
  }
  if (squeezed(result.rule) == "lifehistory") {
    result.rule = Rule{}.to_string();
    result.is_life_history = true;
  }
  return result;
}

std::string join_rule(const Rule& rule, const std::optional<Bounds>& bounds) {
  // No suffix says "no cells": a side of 0 would read as infinite.
  if (!bounds || bounds->area.width == 0 || bounds->area.height == 0) {
    return rule.to_string();
  }
  return rule.to_string() + (bounds->edge == Edge::wrap ? ":T" : ":P") +
         std::to_string(bounds->area.width) + "," + std::to_string(bounds->area.height);
}

}  // namespace simdlife::io::detail

simdlife::io::RuleAndBounds simdlife::io::parse_rule(std::string_view text) {
  const detail::RuleText parts = detail::split_rule(text);
  return {Rule::parse(parts.rule), parts.bounds};
}
