#include "isa/jobs/job.hpp"

#include "vector/any_width.hpp"
#include "vector/narrow_kernel.hpp"
#include "vector/soup_kernel.hpp"
#include "vector/state_kernel.hpp"

namespace simdlife::detail {

constinit const Kernels SIMDLIFE_OWN(kernels){
    SIMDLIFE_OWN(number),   OwnIsa::bytes,
    HasShuffle<OwnIsa>,     kernels_for_cells<OwnIsa, ByteSweep, std::uint8_t>(),
    step_narrow<OwnIsa>,    draw_half_soup<OwnIsa>,
    States<OwnIsa>::kernels};

}  // namespace simdlife::detail
