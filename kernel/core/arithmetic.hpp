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

}  // namespace simdlife::detail
