// The command line of simdlife-mpi: that of `simdlife run`, less what does not apply.
#pragma once

#include <variant>

#include "arguments.hpp"

namespace simdlife::cli {

using Request = std::variant<Message, RunArguments>;

// Throws std::invalid_argument for a bad command line.
Request parse_request(int argc, const char* const* argv);

}  // namespace simdlife::cli
