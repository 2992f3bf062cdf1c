// A whole ISA from xsimd alone. A header in isa/ derives from it, and hides what it does better.
#pragma once

#include <type_traits>

#include <xsimd/xsimd.hpp>

#include "vector/isa.hpp"

namespace simdlife::detail {
namespace {

/// One lane type serves cells of every size, because xsimd's casts differ between its versions.
template <class Arch>
struct Xsimd {
  using Batch = xsimd::batch<std::uint64_t, Arch>;
  using Register = typename Batch::register_type;
  using Bytes = xsimd::batch<std::uint8_t, Arch>;
  using ByteRegister = typename Bytes::register_type;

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

  // As bytes, since the address is neither aligned for a 64-bit lane nor that of one.
  static Vector load(const void* from) {
    const ByteRegister v = Bytes::load_unaligned(static_cast<const std::uint8_t*>(from));
    return same_bits<Register>(v);
  }

  static Vector load_once(const void* from) { return load(from); }

  static void store(void* to, Vector v) {
    Bytes(same_bits<ByteRegister>(v.bits)).store_unaligned(static_cast<std::uint8_t*>(to));
  }

  template <int n>
  static Vector turn(Vector v) {
    return v << n | v >> (64 - n);
  }

  // The compiler's own shifts: with a count that is not a constant, xsimd 8.1 has a switch on NEON
  // and a scalar loop on SSE2.
  template <int n>
  static Vector up(Vector v, int by) {
    return same_bits<Register>(lanes<n>(v) << by);
  }

  template <int n>
  static Vector down(Vector v, int by) {
    return same_bits<Register>(lanes<n>(v) >> by);
  }

  static Vector times(Vector v, std::uint64_t word) {
    return same_bits<Register>(lanes<8>(v) * word);
  }

  static Vector each_up(Vector v, Vector by) {
    return same_bits<Register>(lanes<8>(v) << lanes<8>(by));
  }

  static Vector each_down(Vector v, Vector by) {
    return same_bits<Register>(lanes<8>(v) >> lanes<8>(by));
  }

  // xsimd 8.1 has no slides and no masks, so the rest goes through memory.
  template <int n>
  static Vector from_right(Vector v, Vector after) {
    std::uint8_t both[2 * bytes];
    store(both, v);
    store(both + bytes, after);
    return load(both + n);
  }

  template <int n>
  static Vector from_left(Vector before, Vector v) {
    return from_right<bytes - n>(before, v);
  }

  static std::uint64_t or_lanes(Vector v) {
    return join_words(v, [](std::uint64_t word, std::size_t) { return word; });
  }

  static std::uint64_t state_bits(Vector v) {
    return join_words(
        v, [](std::uint64_t word, std::size_t at) { return Word<8>::state_bits(word) << at; });
  }

  static Vector state_bytes(std::uint64_t bits) {
    std::uint8_t cells[bytes];
    for (std::size_t at = 0; at < bytes; at += 8) {
      Word<8>::store(cells + at, Word<8>::state_bytes(bits >> at));
    }
    return load(cells);
  }

  /// To and from xsimd's batch of another lane, for lanes.hpp.
  template <class Lane>
  static xsimd::batch<Lane, Arch> split(Vector v) {
    return same_bits<typename xsimd::batch<Lane, Arch>::register_type>(v.bits);
  }

  template <class Lane>
  static Vector joined(xsimd::batch<Lane, Arch> v) {
    return same_bits<Register>(v.data);
  }

 private:
  template <class To, class From>
  static To same_bits(From from) {
    static_assert(sizeof(To) == sizeof from);
    To to;
    std::memcpy(static_cast<void*>(&to), &from, sizeof to);
    return to;
  }

  template <class Part>
  static std::uint64_t join_words(Vector v, Part part) {
    std::uint8_t words[bytes];
    store(words, v);
    std::uint64_t all = 0;
    for (std::size_t at = 0; at < bytes; at += 8) all |= part(Word<8>::load(words + at), at);
    return all;
  }

  template <int n>
  static auto lanes(Vector v) {
    using Lane = std::conditional_t<n == 4, std::uint32_t, std::uint64_t>;
    using Own = LaneVector<Lane, bytes / n>;
    return same_bits<std::conditional_t<has_vector_types, Own, xsimd::batch<Lane, Arch>>>(v.bits);
  }
};

}  // namespace
}  // namespace simdlife::detail
