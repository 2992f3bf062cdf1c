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
  std::int64_t length = 0;
  bool reversed = false;
  std::optional<std::int32_t> shift{};
};

// "10", "10*", "10+3" or "10*+1". A missing number is 0, and a shift counts modulo the length.
std::optional<GridSide> parse_grid_side(std::string_view text) {
  const auto take_number = [&] {
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return digits.empty() ? std::optional<std::int64_t>(0) : parse_integer(digits);
  };
  const auto take = [&](char wanted) {
    const bool there = text.starts_with(wanted);
    text.remove_prefix(there ? 1 : 0);
    return there;
  };
  const auto length = take_number();
  if (!length) return std::nullopt;
  GridSide side{*length, take('*')};
  if (const int sign = take('+') ? 1 : take('-') ? -1 : 0; sign != 0) {
    const auto shift = take_number();
    if (!shift) return std::nullopt;
    side.shift =
        static_cast<std::int32_t>(sign * (*shift % std::clamp<std::int64_t>(*length, 1, max_side)));
  }
  return text.empty() ? std::optional(side) : std::nullopt;
}

// The rules are Golly's. A side of 0 is infinite.
std::optional<Bounds> parse_suffix(std::string_view original) {
  const auto refuse_if = [&](bool wrong, const char* cause) {
    if (wrong) throw std::invalid_argument("bounded grid " + quote(original) + ": " + cause);
  };
  const std::string text = squeezed(original);
  // To Golly, a suffix that stops before its size is the plane.
  if (text.size() <= 1 && trim_left(text, "ptkcs").empty()) return std::nullopt;
  const char kind = text[0];
  refuse_if(text.substr(1).starts_with('-') || text.find(",-") != text.npos,
            "a side must be from 1 up, or 0 for an infinite one");
  std::string_view sides = std::string_view(text).substr(1);
  const std::optional<GridSide> first = parse_grid_side(take_until(sides, ','));
  const std::optional<GridSide> second = parse_grid_side(sides);
  refuse_if(!first || !second || std::string_view("ptkcs").find(kind) == std::string_view::npos,
            "expected P, T, K, C or S and a size, as in :T80,60 or :K80*,60");
  const GridSide across = first.value_or(GridSide{});
  const GridSide down = sides.empty() ? GridSide{across.length} : second.value_or(GridSide{});
  const Size size{across.length, down.length};
  const bool infinite = size.width == 0 || size.height == 0;
  const bool shifts = across.shift || down.shift;
  const std::int32_t shift_x = across.shift.value_or(0);
  const std::int32_t shift_y = down.shift.value_or(0);
  refuse_if(kind != 'k' && (across.reversed || down.reversed),
            "only a Klein bottle has a twist, '*'");
  refuse_if(across.reversed && down.reversed, "a Klein bottle has only one pair of sides twisted");
  refuse_if(shifts && kind != 't' && kind != 'k',
            "only a torus or a Klein bottle can have a shift");
  refuse_if(kind == 'k' && ((across.shift && !across.reversed) || (down.shift && !down.reversed)),
            "a Klein bottle's shift must be on its twisted sides");
  refuse_if(shift_x != 0 && down.shift, "only one pair of sides can have a shift");
  refuse_if(infinite && ((across.shift && size.width == 0) || (down.shift && size.height == 0) ||
                         (shift_x | shift_y) != 0),
            "a grid with an infinite side cannot have a shift");
  refuse_if(infinite && kind != 'p' && kind != 't', "only :P and :T can have an infinite side, 0");
  refuse_if(kind == 's' && text.find(',') != text.npos, "a sphere has just one side, as in :S30");
  if (size.width == 0 && size.height == 0) return std::nullopt;
  check_size({std::max<std::int64_t>(size.width, 1), std::max<std::int64_t>(size.height, 1)});

  using enum Edges::Join;
  // Any shift of a Klein bottle is one of 1, and of none on sides of odd length.
  const auto by_one = [](std::int32_t shift, std::int64_t length) {
    return shift != 0 && length % 2 == 0 ? 1 : 0;
  };
  return Bounds{centred(size),
                kind == 'p'   ? Edges(Edge::dead)
                : kind == 't' ? Edges(torus, shift_x, shift_y)
                : kind == 'c' ? Edges(cross)
                : kind == 's' ? Edges(sphere)
                              : Edges(across.reversed ? klein_top : klein_side,
                                      by_one(shift_x, size.width), by_one(shift_y, size.height))};
}

std::string suffix_for(const Bounds& bounds) {
  using enum Edges::Join;
  const Edges& edges = bounds.edge;
  const auto side = [&](std::int64_t length, Edges::Join klein, std::int32_t shift) {
    return std::to_string(length) + (edges.join == klein ? "*" : "") + (shift > 0 ? "+" : "") +
           (shift != 0 ? std::to_string(shift) : "");
  };
  const char kind = edges == Edge::dead ? 'P' : "TKKCS"[static_cast<std::size_t>(edges.join)];
  std::string text = std::string{':', kind} + side(bounds.area.width, klein_top, edges.shift_x);
  return edges.join == sphere ? text
                              : text + "," + side(bounds.area.height, klein_side, edges.shift_y);
}

}  // namespace

RuleText split_rule(std::string_view text) {
  const bool has_suffix = text.find(':') != std::string_view::npos;
  RuleText result;
  result.rule = trim(take_until(text, ':'));
  if (has_suffix) {
    const std::optional<Bounds> grid = parse_suffix(text);
    (grid && (grid->area.width == 0 || grid->area.height == 0) ? result.strip : result.bounds) =
        grid;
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

std::string join_rule(const Pattern& pattern) {
  // No suffix says "no cells": a side of 0 would read as infinite.
  const bool has_cells =
      pattern.bounds && pattern.bounds->area.width != 0 && pattern.bounds->area.height != 0;
  const std::optional<Bounds>& grid = has_cells ? pattern.bounds : pattern.strip;
  return pattern.rule.to_string() + (grid ? suffix_for(*grid) : "");
}

void warn_of_a_long_side(Pattern& pattern) {
  constexpr std::int64_t longest_in_golly = 2'000'000'000;
  if (!pattern.bounds) return;
  const auto [shorter, longer] =
      std::minmax(pattern.bounds->area.width, pattern.bounds->area.height);
  const int range = pattern.rule.range();
  const std::string_view warning =
      longer > longest_in_golly ? "Golly cuts a side to 2,000,000,000 cells, so it opens an RLE or "
                                  "macrocell of this board as a smaller one"
      : range > 1 && shorter < std::int64_t{2} * range
          ? "Golly widens a side to twice the rule's range, so it runs this board as a larger one"
          : "";
  if (shorter > 0 && !warning.empty() && std::ranges::count(pattern.warnings, warning) == 0) {
    pattern.warnings.emplace_back(warning);
  }
}

}  // namespace simdlife::io::detail

namespace simdlife::io {

RuleAndBounds parse_rule(std::string_view text) {
  const detail::RuleText parts = detail::split_rule(text);
  return {Rule::parse(parts.rule), parts.bounds, parts.strip};
}

void RuleAndBounds::apply_to(ReadOptions& options) const {
  options.rule = rule;
  if (options.infinite || (!bounds && !strip)) return;
  if (!options.edge) options.edge = (bounds ? bounds : strip).value_or(Bounds{}).edge;
  if (!options.size && bounds) options.size = Size{bounds->area.width, bounds->area.height};
  if (!options.size) options.strip = strip;
}

std::optional<std::string> suffix_of(const Bounds& bounds) {
  if (bounds.edge != Edge::dead &&
      (bounds.edge.top_bottom != Edge::wrap || bounds.edge.left_right != Edge::wrap))
    return std::nullopt;
  return detail::suffix_for(bounds);
}

}  // namespace simdlife::io
