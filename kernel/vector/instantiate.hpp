// All the vector code, for the one ISA of the file that includes this.
#pragma once

#include "vector/byte_kernel.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
constexpr Kernels instantiate() {
  return {Isa::bytes, cell_kernels<Isa, ByteSweep, std::uint8_t>, cell_kernels<Isa, IntSweep, int>};
}

}  // namespace
}  // namespace simdlife::detail
