// A very long run on a bounded grid: once the cells repeat, whole periods are passed over.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "universe/holder.hpp"

namespace simdlife::io::detail {

// Runs so many generations, at least one, and returns whether the run goes on.
using Advance = std::function<bool(std::int64_t)>;

// Takes a board or batch in memory part of the way through `generations`, and leaves the caller at
// least one. It leaves other cells alone, and those whose copy would exceed the limit.
void skip_periods(Holder& cells, std::int64_t generations, std::size_t memory_limit,
                  const Advance& advance);

}  // namespace simdlife::io::detail
