#pragma once

#include <functional>

#include "streams/sink.hpp"

namespace simdlife::io::detail {

// Puts into `packed`, as gzip data, what `produce` puts into its own sink.
void gzip(Sink& packed, const std::function<void(Sink&)>& produce);

}  // namespace simdlife::io::detail
