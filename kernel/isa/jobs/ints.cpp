#include "isa/jobs/job.hpp"

#include "vector/any_width.hpp"

namespace simdlife::detail {

constinit const IntKernels SIMDLIFE_OWN(ints) = kernels_for_cells<OwnIsa, IntSweep, int>();

}  // namespace simdlife::detail
