#pragma once

#include <simdlife/options.hpp>

namespace simdlife::detail {

/// The back end that a call with these options runs on.
Backend backend_of(const Options& options);

}  // namespace simdlife::detail
