#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace simdlife::detail {

inline constexpr std::size_t cache_line = 64;

constexpr std::size_t divide_up(std::size_t value, std::size_t unit) {
  return value / unit + (value % unit != 0 ? 1 : 0);
}

constexpr std::size_t round_up(std::size_t value, std::size_t unit) {
  return divide_up(value, unit) * unit;
}

/// Where part `index` begins when `total` things are dealt into `parts` nearly equal parts.
constexpr std::size_t part_begin(std::size_t total, std::size_t parts, std::size_t index) {
  return total / parts * index + (index < total % parts ? index : total % parts);
}

/// std::popcount, which is a library call in a build for every x86-64 CPU.
constexpr std::uint64_t count_bits(std::uint64_t word) {
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return (((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56;
}

/// The output function of SplitMix64 (Steele, Lea and Flood). Soups depend on its exact values.
constexpr std::uint64_t mix_bits(std::uint64_t z) {
  z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
  z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
  return z ^ (z >> 31);
}

inline constexpr std::uint64_t golden_key = 0x9e3779b97f4a7c15;

/// One multiplication for two words, where there is a wide one.
constexpr std::uint64_t mix_two_words(std::uint64_t a, std::uint64_t b) {
#if defined(__SIZEOF_INT128__)
  const auto product = __uint128_t{a} * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
#else
  return mix_bits(mix_bits(a) + b);
#endif
}

}  // namespace simdlife::detail
