// All that the kernel asks of a compiler beyond standard C++. GCC and Clang get their extensions,
// and any other the plain forms. SIMDLIFE_PLAIN_CXX gives those to GCC and Clang too, to test them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#if (defined(__GNUC__) || defined(__clang__)) && !defined(SIMDLIFE_PLAIN_CXX)
#define SIMDLIFE_GNU
#define SIMDLIFE_NOINLINE [[gnu::noinline]]
#define SIMDLIFE_FLATTEN [[gnu::flatten]]
#define SIMDLIFE_ALWAYS_INLINE [[gnu::always_inline]] inline
#define SIMDLIFE_ALWAYS_LAMBDA __attribute__((always_inline))
#define SIMDLIFE_PRAGMA(text) _Pragma(#text)
#define SIMDLIFE_UNROLL(times) SIMDLIFE_PRAGMA(GCC unroll times)
#define SIMDLIFE_EXPECT(condition, value) __builtin_expect(condition, value)
#else
#include <atomic>
#include <cstdlib>
#include <functional>
#if defined(_MSC_VER)
#define SIMDLIFE_NOINLINE __declspec(noinline)
#define SIMDLIFE_ALWAYS_INLINE __forceinline
#else
#define SIMDLIFE_NOINLINE
#define SIMDLIFE_ALWAYS_INLINE inline
#endif
#define SIMDLIFE_FLATTEN
#define SIMDLIFE_ALWAYS_LAMBDA
#define SIMDLIFE_UNROLL(times)
#define SIMDLIFE_EXPECT(condition, value) (condition)
#endif

// Each kernel is one flat function. GCC's `flatten` sees to that, and is many times quicker if it
// may simplify the parts first; Clang's reaches only one call deep. With a sanitizer's checks in
// them, functions of that size take Clang many minutes.
#if (defined(__clang__) || defined(_MSC_VER)) && !defined(SIMDLIFE_SANITIZED)
#define SIMDLIFE_INLINE SIMDLIFE_ALWAYS_INLINE
#define SIMDLIFE_LAMBDA SIMDLIFE_ALWAYS_LAMBDA
#else
#define SIMDLIFE_INLINE inline
#define SIMDLIFE_LAMBDA
#endif

namespace simdlife::detail {

#if defined(SIMDLIFE_GNU)

inline constexpr bool has_vector_types = true;

template <class Lane, std::size_t count>
struct VectorType {
  using Type [[gnu::vector_size(count * sizeof(Lane))]] = Lane;
};

/// The compiler's own vector. A comparison gives all ones in each lane where it holds.
template <class Lane, std::size_t count>
using LaneVector = typename VectorType<Lane, count>::Type;

/// Draws a line into the cache of that level, 1 or 2. This cannot fault. GCC takes a function that
/// only prefetches to do nothing, unless it is inlined at once.
template <int level = 1>
SIMDLIFE_ALWAYS_INLINE void prefetch_line(const void* address) {
  __builtin_prefetch(address, 0, level == 1 ? 3 : 1);
}

/// Makes the compiler forget where a vector came from.
template <class Register>
SIMDLIFE_ALWAYS_INLINE void hide_origin([[maybe_unused]] Register& vector) {
#if defined(__aarch64__)
  asm("" : "+w"(vector));
#elif defined(__x86_64__)
  asm("" : "+v"(vector));
#endif
}

/// Makes the compiler forget what it has loaded.
SIMDLIFE_ALWAYS_INLINE void forget_loads() { asm volatile("" ::: "memory"); }

/// Sets a byte that other threads may set too. libc++ has std::atomic_ref only from version 19.
SIMDLIFE_ALWAYS_INLINE void raise_flag(std::uint8_t& flag) {
  __atomic_store_n(&flag, 1, __ATOMIC_RELAXED);
}

[[noreturn]] SIMDLIFE_ALWAYS_INLINE void unreachable() { __builtin_unreachable(); }

#else

inline constexpr bool has_vector_types = false;

template <class Lane, std::size_t count>
struct LaneVector {
  Lane lanes[count];

  Lane operator[](std::size_t i) const { return lanes[i]; }

  template <class Operation>
  LaneVector with(LaneVector other, Operation operation) const {
    for (std::size_t i = 0; i < count; ++i) other.lanes[i] = operation(lanes[i], other.lanes[i]);
    return other;
  }
  LaneVector operator&(LaneVector other) const { return with(other, std::bit_and()); }
  LaneVector operator|(LaneVector other) const { return with(other, std::bit_or()); }
  LaneVector operator-(LaneVector other) const { return with(other, std::minus()); }
  LaneVector operator==(LaneVector other) const {
    return with(other, [](Lane a, Lane b) { return -Lane{a == b}; });
  }
  LaneVector operator!=(LaneVector other) const { return (*this == other) == LaneVector{}; }
};

template <int level = 1>
void prefetch_line(const void* /*address*/) {}
template <class Register>
void hide_origin(Register& /*vector*/) {}
inline void forget_loads() {}
inline void raise_flag(std::uint8_t& flag) {
  std::atomic_ref(flag).store(1, std::memory_order_relaxed);
}
[[noreturn]] inline void unreachable() { std::abort(); }

#endif

/// Between a word's value and its bytes in memory, if the lowest is to come first.
template <class Word>
SIMDLIFE_ALWAYS_INLINE constexpr Word little_endian(Word word) {
  if constexpr (std::endian::native == std::endian::little) {
    return word;
  } else {
    Word turned = 0;
    for (std::size_t i = 0; i < sizeof word; ++i, word >>= 8) turned = turned << 8 | (word & 0xff);
    return turned;
  }
}

}  // namespace simdlife::detail
