#include "values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <locale>
#include <optional>
#include <sstream>
#include <stdexcept>

namespace simdlife::cli {
namespace {

[[noreturn]] void refuse(std::string_view text, const std::string& expected) {
  throw std::invalid_argument("expected " + expected + ", not " + io::quote(text));
}

std::string lower(std::string_view text) {
  std::string result(text);
  std::use_facet<std::ctype<char>>(std::locale::classic())
      .tolower(result.data(), result.data() + result.size());
  return result;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
  std::istringstream stream{std::string(text)};
  std::int64_t value = 0;
  return stream >> value && (stream >> std::ws).eof() ? std::optional(value) : std::nullopt;
}

// Not std::from_chars: libc++ has it only for integers.
std::optional<double> parse_real(const std::string& text) {
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return text.empty() || *end != '\0' || !std::isfinite(value) ? std::nullopt
                                                               : std::optional(value);
}

}  // namespace

std::string parse_path(std::string_view text) {
  if (text.empty()) {
    refuse(text, "a file name");
  }
  return std::string(text);
}

std::int64_t parse_generations(std::string_view text) {
  const auto count = parse_integer(text);
  if (!count || *count < 0) {
    refuse(text, "a whole number from 0 to 2^63 - 1");
  }
  return *count;
}

std::int64_t parse_every(std::string_view text) {
  const auto count = parse_integer(text);
  if (!count || *count < 1) {
    refuse(text, "a number of generations, at least 1");
  }
  return *count;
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

std::uint64_t parse_seed(std::string_view text) {
  std::uint64_t seed = 0;
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, seed);
  if (result.ec != std::errc{} || result.ptr != end) {
    refuse(text, "a whole number from 0 to 2^64 - 1");
  }
  return seed;
}

int parse_threads(std::string_view text) {
  const auto count = parse_integer(text);
  if (!count || *count < 0 || *count > std::numeric_limits<int>::max()) {
    refuse(text, "a number of threads, or 0 for every core");
  }
  return static_cast<int>(*count);
}

double parse_density(std::string_view text) {
  const auto density = parse_real(std::string(text));
  if (!density || *density < 0 || *density > 1) {
    refuse(text, "a number from 0 to 1");
  }
  return *density;
}

double parse_seconds(std::string_view text) {
  const auto seconds = parse_real(std::string(text));
  if (!seconds || *seconds <= 0 || *seconds > 3600) {
    refuse(text, "a number above 0 and at most 3600");
  }
  return *seconds;
}

std::optional<Edge> parse_edge(std::string_view text) {
  const std::string name = lower(text);
  if (name == "infinite") {
    return std::nullopt;
  }
  if (name != "dead" && name != "wrap") {
    refuse(text, "dead, wrap or infinite");
  }
  return name == "wrap" ? Edge::wrap : Edge::dead;
}

io::Size parse_size(std::string_view text) {
  const std::size_t cross = std::min(text.find_first_of("xX"), text.size());
  const auto width = parse_integer(text.substr(0, cross));
  const auto height = parse_integer(text.substr(std::min(cross + 1, text.size())));
  if (!width || !height) {
    refuse(text, "a width and height such as 80x60");
  }
  if (std::min(*width, *height) < 1 || std::max(*width, *height) > io::Size::max_side) {
    refuse(text, "a width and height from 1 to " + std::to_string(io::Size::max_side));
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
