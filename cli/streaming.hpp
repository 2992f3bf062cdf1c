// simdlife run for a file that exceeds --memory.
#pragma once

#include <optional>

#include "arguments.hpp"
#include "summary.hpp"

namespace simdlife::cli {

// Runs and writes the input in passes over the disk if it needs that and allows it, and otherwise
// does nothing.
std::optional<Summary> stream_if_large(const RunArguments& run);

}  // namespace simdlife::cli
