#pragma once

#include "vector/isa.hpp"

namespace simdlife::detail {
namespace {

using scalar_isa = Word<8>;

}  // namespace
}  // namespace simdlife::detail
