// Formats, rules, edges, algorithms, numbers and colours as people spell them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <simdlife/io/pattern.hpp>

namespace simdlife::io {

/// "rle", "json" and so on, in any letter case. Throws std::invalid_argument, with the valid names.
[[nodiscard]] Format parse_format(std::string_view name);

/// The names of the formats that can be written, as in "npy, pbm, json".
[[nodiscard]] std::string writable_formats();

/// The format that a file of this name is written in. ".lif" is Life 1.06, and a last ".gz" is
/// passed over.
[[nodiscard]] std::optional<Format> format_of_extension(const std::filesystem::path& path);

struct RuleAndBounds {
  Rule rule{};
  std::optional<Bounds> bounds{};
  std::optional<Bounds> strip{};  ///< As in a Pattern.

  /// Makes the options override a file with these, but for a size or an edge that they have.
  void apply_to(ReadOptions& options) const;
};

/// A rule, perhaps with Golly's suffix for a bounded grid: "B3/S23:T80,60". Throws
/// std::invalid_argument.
[[nodiscard]] RuleAndBounds parse_rule(std::string_view text);

/// That suffix, for bounds or a strip. Nothing if no suffix has such edges.
[[nodiscard]] std::optional<std::string> suffix_of(const Bounds& bounds);

/// "dead", "wrap", "alive" or "mirror", in any letter case, or two with a comma: above and below,
/// then left and right. Throws std::invalid_argument. A twist has a name, which is not read.
[[nodiscard]] Edges parse_edges(std::string_view names);
[[nodiscard]] std::string name_of(const Edges& edges);

/// "automatic", "tiles", "hashlife" or "dense", in any letter case. Throws std::invalid_argument.
[[nodiscard]] Algorithm parse_algorithm(std::string_view name);
[[nodiscard]] std::string_view name_of(Algorithm algorithm);

/// A decimal integer that is all of `text`, but for white space round it.
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

/// A number such as -1.5e+3, with nothing round it, in any locale. One that is too small is 0.
[[nodiscard]] std::optional<double> parse_decimal(std::string_view text);

/// "ffcc00", "#fc0", "black" or "white", as 0xRRGGBB. Throws std::invalid_argument.
[[nodiscard]] std::uint32_t parse_colour(std::string_view text);

/// The start of `text` in quotes, safe to print on a terminal.
[[nodiscard]] std::string quote(std::string_view text);

/// All of `text`, safe to print on a terminal: control characters, and bytes that are not UTF-8,
/// are spelled as in "\x1b".
[[nodiscard]] std::string printable(std::string_view text);

}  // namespace simdlife::io
