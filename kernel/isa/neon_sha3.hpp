// The NEON kernels again, for CPUs with the SHA3 extension's two three-input operations.
#pragma once

#include "isa/neon.hpp"

namespace simdlife::detail {
namespace {

struct NeonSha3 : Neon {
  static Vector eor3(Vector a, Vector b, Vector c) { return veor3q_u64(a, b, c); }
  static Vector bcax(Vector a, Vector b, Vector c) { return vbcaxq_u64(a, b, c); }

  /// The same value, which the compiler cannot merge into an operation that uses it.
  static Vector unfused(uint64x2_t v) {
    hide_origin(v);
    return v;
  }
};

using neon_sha3_isa = NeonSha3;

}  // namespace
}  // namespace simdlife::detail
