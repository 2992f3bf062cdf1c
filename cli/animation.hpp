// A run that is shown as it goes: with --watch, as a GIF, or both.
#pragma once

#include <cstdint>

#include "arguments.hpp"
#include "runner.hpp"
#include "state.hpp"

namespace simdlife::cli {

// Whether the output is a GIF, and will be written.
bool makes_gif(const RunArguments& run);

// Advances `state`, and writes the GIF if there is one.
void animate(State& state, std::int64_t generations, Runner& runner, const RunArguments& run);

}  // namespace simdlife::cli
