#include "isa/jobs/job.hpp"

#include "vector/column_kernel.hpp"
#include "vector/flat_kernel.hpp"
#include "vector/packing.hpp"
#include "vector/paint_kernel.hpp"
#include "vector/row_kernel.hpp"
#include "vector/slicing.hpp"
#include "vector/small_kernel.hpp"
#include "vector/table_kernel.hpp"
#include "vector/tally_kernel.hpp"

namespace simdlife::detail {

constinit const BitKernels SIMDLIFE_OWN(bits){
    pack<OwnIsa>,         unpack<OwnIsa>,      reverse<OwnIsa>,
    to_vectors<OwnIsa>,   to_rows<OwnIsa>,     sweep_any_lines<OwnIsa>,
    pack_rows<OwnIsa>,    unpack_rows<OwnIsa>, sweep_packed<OwnIsa>,
    slice<OwnIsa>,        unslice<OwnIsa>,     slide_lines<OwnIsa>,
    sweep_column<OwnIsa>, run_small<OwnIsa>,   step_flat_board<OwnIsa>,
    tally<OwnIsa>,        paint<OwnIsa>,       Exceptions<OwnIsa>::find_into};

}  // namespace simdlife::detail
