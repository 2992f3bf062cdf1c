#include "isa/neon.hpp"

#include "vector/instantiate.hpp"

namespace simdlife::detail {

constinit const Kernels neon_kernels = instantiate<Neon>();

}  // namespace simdlife::detail
