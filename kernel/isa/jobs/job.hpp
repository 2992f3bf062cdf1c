// Each source here is compiled once for each ISA.
#pragma once

#include SIMDLIFE_ISA_HEADER
#include "vector/kernels.hpp"

namespace simdlife::detail {
namespace {

using OwnIsa = SIMDLIFE_OWN(isa);

}  // namespace
}  // namespace simdlife::detail
