// simdlife run on a batch of boards.
#pragma once

#include <simdlife/io.hpp>

#include "arguments.hpp"
#include "summary.hpp"

namespace simdlife::cli {

// Throws std::invalid_argument for what `run` asks that a batch cannot do.
void check_batch(const io::Batch& batch, const RunArguments& run);

// Advances every board in place. The population is their total.
Summary advance_batch(io::Batch& batch, const RunArguments& run, const Options& options);

}  // namespace simdlife::cli
