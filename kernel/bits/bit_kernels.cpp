#include "isas.inc"
#include "vector/kernels.hpp"

namespace simdlife::detail {

constinit ByIsa<BitKernels> bit_kernels = [] {
  ByIsa<BitKernels> table{};
#define SIMDLIFE_ENTER_BITS(isa) table.of[isa##_number] = &isa##_bits;
  SIMDLIFE_BUILT_ISAS(SIMDLIFE_ENTER_BITS)
  return table;
}();

}  // namespace simdlife::detail
