#include "vector/xsimd_isa.hpp"

#include "vector/instantiate.hpp"

namespace simdlife::detail {
namespace {

struct Sse2 : Xsimd<xsimd::sse2> {
  template <int n>
  static Vector from_left(Vector before, Vector v) {
    return _mm_or_si128(_mm_slli_si128(v, n), _mm_srli_si128(before, 16 - n));
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    return from_left<16 - n>(v, after);
  }
};

}  // namespace

constinit const Kernels sse2_kernels = instantiate<Sse2>();

}  // namespace simdlife::detail
