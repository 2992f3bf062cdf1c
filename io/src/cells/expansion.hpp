// A plane as runs. A tree may hold more cells than any memory, so they are counted first.
#pragma once

#include <cstddef>

#include <simdlife/io.hpp>

namespace simdlife::io::detail {

// As `to_runs`, within this limit.
Runs expand(const Plane& plane, std::size_t memory_limit);

// The same, but it also refuses a grid that exceeds the limit.
Runs expand_for(Format format, const Plane& plane, std::size_t memory_limit);

}  // namespace simdlife::io::detail
