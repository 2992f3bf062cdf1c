#include "isas.inc"
#include "vector/plane_jobs.hpp"

namespace simdlife::detail {

constinit ByIsa<PlaneKernels> plane_kernels = [] {
  ByIsa<PlaneKernels> table{};
#define SIMDLIFE_ENTER_PLANE(isa) table.of[isa##_number] = &isa##_plane;
  SIMDLIFE_BUILT_ISAS(SIMDLIFE_ENTER_PLANE)
  return table;
}();

}  // namespace simdlife::detail
