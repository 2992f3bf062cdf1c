// B0 on a board. Golly keeps the cells that differ from the background, which is alive always if a
// full block survives, and otherwise in the odd generations. Beyond a dead edge lies that
// background. A pattern file is *relative* to it in this way, and a grid is *literal*.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

bool background_lives(const Rule& rule, std::int64_t generation);
bool background_alternates(const Rule& rule);

// With the edges and the rule, never one with B0, that take relative cells from this generation on.
Options relative_options(Options options, std::int64_t generation);

// Is this one board under B0, whose cells are relative?
bool is_relative_board(const Pattern& pattern);

// Whether each cell must be inverted for the pattern to be relative, or else literal. Throws
// OptionError where no cells would mean the same: within dead edges.
bool needs_inverting(const Pattern& pattern, bool relative);

// The inverted pattern, if that is needed.
std::optional<Pattern> recast(const Pattern& pattern, bool relative, std::size_t memory_limit);

void invert(PackedBoard& board);

}  // namespace simdlife::io::detail
