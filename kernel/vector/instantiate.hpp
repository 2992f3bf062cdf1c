// All the vector code, for the one ISA of the file that includes this.
#pragma once

#include "vector/bit_kernel.hpp"
#include "vector/byte_kernel.hpp"
#include "vector/column_kernel.hpp"
#include "vector/flat_kernel.hpp"
#include "vector/leaf_kernel.hpp"
#include "vector/narrow_kernel.hpp"
#include "vector/packing.hpp"
#include "vector/plane_kernel.hpp"
#include "vector/row_kernel.hpp"
#include "vector/slicing.hpp"
#include "vector/small_kernel.hpp"
#include "vector/soup_kernel.hpp"
#include "vector/table_kernel.hpp"
#include "vector/tally_kernel.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
constexpr Kernels instantiate() {
  return {Isa::bytes,
          cell_kernels<Isa, ByteSweep, std::uint8_t>,
          cell_kernels<Isa, IntSweep, int>,
          {pack<Isa>, unpack<Isa>, reverse<Isa>, to_vectors<Isa>, to_rows<Isa>,
           sweep_any_lines<Isa>, pack_rows<Isa>, unpack_rows<Isa>, sweep_packed<Isa>, slice<Isa>,
           unslice<Isa>, slide_lines<Isa>, sweep_column<Isa>, draw_half_soup<Isa>},
          step_narrow<Isa>,
          run_small<Isa>,
          step_flat_board<Isa>,
          sweep_plane<Isa>,
          sweep_leaves<Isa>,
          tally<Isa>,
          HasShuffle<Isa>};
}

}  // namespace
}  // namespace simdlife::detail
