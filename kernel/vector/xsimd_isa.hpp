// The part of an ISA that xsimd supplies.
#pragma once

// GCC 12 warns about the undefined vectors inside its own AVX-512 intrinsics.
#pragma GCC diagnostic push
#if !defined(__clang__)
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <xsimd/xsimd.hpp>
#pragma GCC diagnostic pop

#include "vector/isa.hpp"

namespace simdlife::detail {
namespace {

/// One lane type serves cells of every size, because xsimd's casts differ between its versions.
template <class Arch>
struct Xsimd {
  using Vector = xsimd::batch<std::uint64_t, Arch>;
  static constexpr std::size_t bytes = sizeof(Vector);
  static constexpr bool has_ternary = false;

  static Vector splat(std::uint64_t word) { return Vector(word); }

  // A copy, as the address is neither aligned for a 64-bit lane nor that of one.
  static Vector load(const void* from) {
    typename Vector::register_type v;
    __builtin_memcpy(&v, from, bytes);
    return v;
  }

  static void store(void* to, Vector v) {
    const typename Vector::register_type bits = v;
    __builtin_memcpy(to, &bits, bytes);
  }
};

}  // namespace
}  // namespace simdlife::detail
