#include "isa/jobs/job.hpp"

#include "vector/leaf_kernel.hpp"
#include "vector/plane_kernel.hpp"

namespace simdlife::detail {

constinit const PlaneKernels SIMDLIFE_OWN(plane){sweep_plane<OwnIsa>, sweep_leaves<OwnIsa>};

}  // namespace simdlife::detail
