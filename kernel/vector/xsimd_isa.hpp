// The part of an ISA that xsimd supplies.
#pragma once

#include <type_traits>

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
  using Batch = xsimd::batch<std::uint64_t, Arch>;
  using Register = typename Batch::register_type;

  /// A batch without its chain of base classes, for which GCC 12 leaves dead stores in loops.
  struct Vector {
    Register bits;

    Vector() = default;
    Vector(Register value) : bits(value) {}
    Vector(const Vector& other) : bits(other.bits) {}
    Vector& operator=(const Vector& other) {
      bits = other.bits;
      return *this;
    }
    operator Register() const { return bits; }

    friend Vector operator&(Vector a, Vector b) { return {Batch(a.bits) & Batch(b.bits)}; }
    friend Vector operator|(Vector a, Vector b) { return {Batch(a.bits) | Batch(b.bits)}; }
    friend Vector operator^(Vector a, Vector b) { return {Batch(a.bits) ^ Batch(b.bits)}; }
    friend Vector operator+(Vector a, Vector b) { return {Batch(a.bits) + Batch(b.bits)}; }
    friend Vector operator~(Vector a) { return {~Batch(a.bits)}; }
    friend Vector operator<<(Vector a, int by) { return {Batch(a.bits) << by}; }
    friend Vector operator>>(Vector a, int by) { return {Batch(a.bits) >> by}; }
  };

  static constexpr std::size_t bytes = sizeof(Vector);
  static constexpr bool has_ternary = false;

  static Vector splat(std::uint64_t word) { return {Batch(word)}; }

  // A copy, as the address is neither aligned for a 64-bit lane nor that of one.
  static Vector load(const void* from) {
    Register v;
    __builtin_memcpy(&v, from, bytes);
    return v;
  }

  static Vector load_once(const void* from) { return load(from); }

  static void store(void* to, Vector v) {
    const Register bits = v;
    __builtin_memcpy(to, &bits, bytes);
  }

  template <int n>
  static Vector turn(Vector v) {
    return v << n | v >> (64 - n);
  }

  // The compiler's own shifts: with a count that is not a constant, xsimd 8.1 has a switch on NEON
  // and a scalar loop on SSE2.
  template <int n>
  static Vector up(Vector v, int by) {
    return reinterpret_cast<Register>(lanes<n>(v) << by);
  }

  template <int n>
  static Vector down(Vector v, int by) {
    return reinterpret_cast<Register>(lanes<n>(v) >> by);
  }

  static Vector times(Vector v, std::uint64_t word) {
    return reinterpret_cast<Register>(lanes<8>(v) * word);
  }

  static Vector each_up(Vector v, Vector by) {
    return reinterpret_cast<Register>(lanes<8>(v) << lanes<8>(by));
  }

  static Vector each_down(Vector v, Vector by) {
    return reinterpret_cast<Register>(lanes<8>(v) >> lanes<8>(by));
  }

 private:
  template <int n>
  static auto lanes(Vector v) {
    using Lane = std::conditional_t<n == 4, std::uint32_t, std::uint64_t>;
    using Lanes [[gnu::vector_size(sizeof(Register))]] = Lane;
    return reinterpret_cast<Lanes>(v.bits);
  }
};

}  // namespace
}  // namespace simdlife::detail
