#include "values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <locale>
#include <optional>
#include <stdexcept>
#include <utility>

namespace simdlife::cli {
namespace {

using io::parse_integer;

[[noreturn]] void refuse(std::string_view text, const std::string& expected) {
  throw std::invalid_argument("expected " + expected + ", not " + io::quote(text));
}

std::string lower(std::string_view text) {
  std::string result(text);
  std::use_facet<std::ctype<char>>(std::locale::classic())
      .tolower(result.data(), result.data() + result.size());
  return result;
}

std::optional<double> parse_real(std::string_view text) {
  return io::parse_decimal(text.substr(std::min(text.find_first_not_of(" +"), text.size())));
}

// factor * base^exponent, if it fits.
std::optional<std::uint64_t> scaled(std::uint64_t factor, std::uint64_t base,
                                    std::uint64_t exponent) {
  constexpr std::uint64_t enough = 64;  // to overflow, unless nothing grows
  for (std::uint64_t i = 0; i < std::min(exponent, enough); ++i) {
    if (base != 0 && factor > std::numeric_limits<std::uint64_t>::max() / base) return std::nullopt;
    factor *= base;
  }
  return factor;
}

std::optional<std::uint64_t> parse_digits(std::string_view text) {
  std::uint64_t value = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, value);
  return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

// "2^40" or "2^63-1".
std::optional<std::uint64_t> parse_power(std::string_view text, std::size_t caret) {
  const std::size_t minus = text.find('-', caret);
  const auto base = parse_digits(text.substr(0, caret));
  const auto exponent = parse_digits(text.substr(0, minus).substr(caret + 1));
  const auto less = parse_digits(minus == std::string_view::npos ? "0" : text.substr(minus + 1));
  if (!base || !exponent || !less) return std::nullopt;
  const auto power = scaled(1, *base, *exponent);
  return power && *power >= *less ? std::optional(*power - *less) : std::nullopt;
}

// "1e12", "1e+12" or "2.5e9".
std::optional<std::uint64_t> parse_scientific(std::string_view text, std::size_t e) {
  const auto exponent = parse_digits(text.substr(e + (text.substr(e + 1, 1) == "+" ? 2 : 1)));
  std::string digits(text.substr(0, e));
  std::size_t decimals = 0;
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(digits.find_last_not_of('0') + 1).erase(point, 1);
    decimals = digits.size() - point;
  }
  const auto factor = parse_digits(digits);
  if (!factor || !exponent || *exponent < decimals) return std::nullopt;
  return scaled(*factor, 10, *exponent - decimals);
}

// Exactly: a double would round "9007199254740993e0".
std::optional<std::int64_t> parse_large(std::string_view text) {
  const std::size_t mark = text.find_first_of("^eE");
  if (mark == std::string_view::npos) return parse_integer(text);
  const auto value = text[mark] == '^' ? parse_power(text, mark) : parse_scientific(text, mark);
  if (!value || !std::in_range<std::int64_t>(*value)) return std::nullopt;
  return static_cast<std::int64_t>(*value);
}

std::int64_t parse_positive(std::string_view text, const char* expected) {
  const auto count = parse_large(text);
  if (!count || *count < 1) refuse(text, expected);
  return *count;
}

}  // namespace

std::string parse_path(std::string_view text) {
  if (text.empty()) {
    refuse(text, "a file name");
  }
  return std::string(text);
}

std::int64_t parse_generations(std::string_view text) {
  const auto count = parse_large(text);
  if (!count || *count < 0) {
    refuse(text, "a whole number from 0 to 2^63 - 1, such as 1000, 1e12 or 2^40");
  }
  return *count;
}

std::int64_t parse_every(std::string_view text) {
  return parse_positive(text, "a number of generations, at least 1");
}

std::size_t parse_count(std::string_view text) {
  const auto count = parse_integer(text);
  if (!count || *count < 1 || *count > io::Size::max_side) {
    refuse(text, "a number of boards from 1 to " + std::to_string(io::Size::max_side));
  }
  return static_cast<std::size_t>(*count);
}

io::Scale parse_scale(std::string_view text) {
  const bool shrinks = text.starts_with("1/");
  const auto factor = parse_integer(text.substr(shrinks ? 2 : 0));
  if (!factor || *factor < 1) {
    refuse(text, "the pixels to a cell's side, such as 4 or 1/8");
  }
  return shrinks ? io::Scale{1, *factor} : io::Scale{*factor, 1};
}

Addition parse_addition(std::string_view text) {
  const std::size_t at = text.rfind('@');
  if (at == text.npos) return {parse_path(text), {}};
  const std::size_t comma = std::min(text.find(',', at), text.size() - 1);
  const auto x = parse_integer(text.substr(at + 1, comma - at - 1));
  const auto y = parse_integer(text.substr(comma + 1));
  if (!x || !y) refuse(text, "a file or a name, and a place, such as eater@30,20");
  return {parse_path(text.substr(0, at)), {*x, *y}};
}

Rect parse_window(std::string_view text) {
  std::array<std::int64_t, 4> numbers{};
  std::string_view rest = text;
  const std::array<std::string_view, 4> ends{",", ",", ",xX", ""};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::size_t end = std::min(rest.find_first_of(ends[i]), rest.size());
    const auto number = parse_integer(rest.substr(0, end));
    if (!number) refuse(text, "the left, top, width and height, such as -40,-30,80,60");
    numbers[i] = *number;
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  const auto [x, y, width, height] = numbers;
  if (std::min(width, height) < 1) refuse(text, "a width and height of at least 1");
  return {x, y, width, height};
}

std::int64_t parse_margin(std::string_view text) {
  const auto cells = parse_integer(text);
  if (!cells || *cells < 0) {
    refuse(text, "a number of cells, at least 0");
  }
  return *cells;
}

double parse_frame_rate(std::string_view text) {
  const auto rate = parse_real(text);
  if (!rate || *rate <= 0 || *rate > 50) {
    refuse(text, "a number of frames a second, above 0 and at most 50");
  }
  return *rate;
}

std::uint64_t parse_most_cells(std::string_view text) {
  return static_cast<std::uint64_t>(
      parse_positive(text, "a number of cells, at least 1, such as 1e7"));
}

std::int64_t parse_soups(std::string_view text) {
  return parse_positive(text, "a number of soups, at least 1, such as 100000 or 1e6");
}

Rule parse_plane_rule(std::string_view text) {
  const io::RuleAndBounds parts = io::parse_rule(text);
  if (parts.bounds || parts.strip) {
    refuse(text, "a rule with no board, as the soups run on the infinite plane");
  }
  return parts.rule;
}

std::uint64_t parse_seed(std::string_view text) {
  const auto seed = parse_digits(text);
  if (!seed) {
    refuse(text, "a whole number from 0 to 2^64 - 1");
  }
  return *seed;
}

int parse_threads(std::string_view text) {
  const auto count = parse_integer(text);
  if (!count || *count < 0 || *count > std::numeric_limits<int>::max()) {
    refuse(text, "a number of threads, or 0 for every core");
  }
  return static_cast<int>(*count);
}

double parse_density(std::string_view text) {
  const auto density = parse_real(text);
  if (!density || *density < 0 || *density > 1) {
    refuse(text, "a number from 0 to 1");
  }
  return *density;
}

double parse_seconds(std::string_view text) {
  const auto seconds = parse_real(text);
  if (!seconds || *seconds <= 0 || *seconds > 3600) {
    refuse(text, "a number above 0 and at most 3600");
  }
  return *seconds;
}

std::optional<Edges> parse_edge(std::string_view text) {
  if (lower(text) == "infinite") return std::nullopt;
  try {
    return io::parse_edges(text);
  } catch (const std::invalid_argument&) {
    refuse(text, "dead, wrap, alive or mirror, or two such as dead,wrap, or infinite");
  }
}

io::Size parse_size(std::string_view text, std::int64_t longest) {
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const auto width = parse_integer(text.substr(0, cross));
  const auto height = parse_integer(text.substr(std::min(cross + 1, text.size())));
  if (!width || !height) {
    refuse(text, "a width and height such as 80x60");
  }
  if (std::min(*width, *height) < 1 || std::max(*width, *height) > longest) {
    refuse(text, "a width and height from 1 to " + std::to_string(longest));
  }
  return {*width, *height};
}

std::size_t parse_memory(std::string_view text) {
  std::string lowered = lower(text);
  lowered.erase(lowered.find_last_not_of(" \t") + 1);
  const std::size_t digits = std::min(lowered.find_first_not_of("0123456789."), lowered.size());
  std::string_view unit = std::string_view(lowered).substr(
      std::min(lowered.find_first_not_of(" \t", digits), lowered.size()));
  double bytes = parse_real(lowered.substr(0, digits)).value_or(0);
  if (const auto power = std::string_view("kmgt").find_first_of(unit.substr(0, 1));
      power != std::string_view::npos) {
    bytes = std::ldexp(bytes, 10 * static_cast<int>(power + 1));
    unit.remove_prefix(unit.substr(1) == "ib" ? 2 : 1);
  }
  if ((!unit.empty() && unit != "b") || bytes < 1 ||
      bytes >= static_cast<double>(std::numeric_limits<std::size_t>::max())) {
    refuse(text, "an amount of memory such as 512M or 2G");
  }
  return static_cast<std::size_t>(bytes);
}

}  // namespace simdlife::cli
