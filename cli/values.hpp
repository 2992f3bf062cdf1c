// The values of options. Each function throws std::invalid_argument, saying what it expected.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "arguments.hpp"

namespace simdlife::cli {

std::string parse_path(std::string_view text);
std::int64_t parse_generations(std::string_view text);  // "1000", "1e12" or "2^40"
std::int64_t parse_every(std::string_view text);
std::size_t parse_count(std::string_view text);
io::Scale parse_scale(std::string_view text);    // "4" or "1/8"
Rect parse_window(std::string_view text);        // "-40,-30,80,60" or "-40,-30,80x60"
Addition parse_addition(std::string_view text);  // "eater@30,20"
std::int64_t parse_margin(std::string_view text);
double parse_frame_rate(std::string_view text);
std::uint64_t parse_most_cells(std::string_view text);
std::int64_t parse_soups(std::string_view text);
Rule parse_plane_rule(std::string_view text);  // with no suffix for a board
std::uint64_t parse_seed(std::string_view text);
int parse_threads(std::string_view text);
double parse_density(std::string_view text);
double parse_seconds(std::string_view text);
std::optional<Edges> parse_edge(std::string_view text);  // none for "infinite"
std::size_t parse_memory(std::string_view text);         // "512M", in powers of 1024
io::Size parse_size(std::string_view text, std::int64_t longest = io::Size::max_side);  // "80x60"

}  // namespace simdlife::cli
