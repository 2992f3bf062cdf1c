#include "vector/xsimd_isa.hpp"

#include "vector/instantiate.hpp"

namespace simdlife::detail {
namespace {

struct Neon : Xsimd<xsimd::neon64> {
  template <int n>
  static Vector from_left(Vector before, Vector v) {
    return from_right<16 - n>(before, v);
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    return vreinterpretq_u64_u8(vextq_u8(vreinterpretq_u8_u64(v), vreinterpretq_u8_u64(after), n));
  }
};

}  // namespace

constinit const Kernels neon_kernels = instantiate<Neon>();

}  // namespace simdlife::detail
