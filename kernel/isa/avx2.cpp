#include "vector/xsimd_isa.hpp"

#include "vector/instantiate.hpp"

namespace simdlife::detail {
namespace {

struct Avx2 : Xsimd<xsimd::avx2> {
  template <int n>
  static Vector from_left(Vector before, Vector v) {
    return _mm256_alignr_epi8(v, _mm256_permute2x128_si256(before, v, 0x21), 16 - n);
  }

  template <int n>
  static Vector from_right(Vector v, Vector after) {
    return _mm256_alignr_epi8(_mm256_permute2x128_si256(v, after, 0x21), v, n);
  }
};

}  // namespace

constinit const Kernels avx2_kernels = instantiate<Avx2>();

}  // namespace simdlife::detail
