// Cells to pixels. Each cell is spread over the four bytes of its pixel, and each of those is
// looked up by a shuffle. A table of 16 bytes holds all four for 4 colours, two for 8, or one
// for 16.
#pragma once

#include "vector/circuit.hpp"
#include "vector/kernels.hpp"
#include "vector/lanes.hpp"

namespace simdlife::detail {
namespace {

constexpr std::size_t pixel_bytes_ahead = 2048;

/// Returns how many cells it took.
template <class Isa, std::size_t tables>
SIMDLIFE_INLINE std::size_t paint_by_shuffles(const Painting& job) {
  using V = typename Isa::Vector;
  constexpr std::size_t colours = 4 * tables;
  constexpr std::size_t channels = 4 / tables;  // In a table.
  const auto bytes_of = [](auto byte) SIMDLIFE_LAMBDA {
    std::uint8_t all[Isa::bytes];
    for (std::size_t i = 0; i < Isa::bytes; ++i) all[i] = static_cast<std::uint8_t>(byte(i));
    return Isa::load(all);
  };
  const auto* palette = reinterpret_cast<const std::uint8_t*>(job.palette);
  V table[tables];
  V own[tables];
  unrolled<tables>([&](auto t) SIMDLIFE_LAMBDA {
    table[t] = bytes_of(
        [&](std::size_t i) { return palette[i % colours * 4 + t * channels + i % 16 / colours]; });
    own[t] = bytes_of([&](std::size_t i) { return i % 4 / channels == t ? 255 : 0; });
  });
  const V spread = bytes_of([](std::size_t i) { return i / 4; });
  const V channel = bytes_of([](std::size_t i) { return i % channels * colours; });
  const V last = Isa::splat((colours - 1) * one_in_each<std::uint8_t>);
  const std::size_t done = job.cols / 16 * 16;
  for (std::size_t r = 0; r < job.rows; ++r) {
    const std::uint8_t* const cells = job.cells + r * job.stride;
    std::uint32_t* const to = job.pixels + r * job.pitch;
    for (std::size_t col = 0; col < done; col += 16) {
      prefetch<1, 1>(reinterpret_cast<std::uintptr_t>(to + col) + pixel_bytes_ahead);
      const V sixteen = Lanes<Isa, std::uint8_t>::least(Isa::repeat(cells + col), last);
      unrolled<64 / Isa::bytes>([&](auto k) SIMDLIFE_LAMBDA {
        constexpr std::size_t first = k * Isa::bytes / 4;
        const V index =
            Isa::shuffle(sixteen, spread + Isa::splat(first * one_in_each<std::uint8_t>)) | channel;
        V pixels = Isa::shuffle(table[0], index);
        unrolled<tables, 1>([&](auto t) SIMDLIFE_LAMBDA {
          pixels = blend<Isa>(own[t], Isa::shuffle(table[t], index), pixels);
        });
        Isa::store(to + col + first, pixels);
      });
    }
  }
  return done;
}

template <class Isa>
SIMDLIFE_FLATTEN void paint(const Painting& original) {
  const Painting job = original;  // A copy that no store can alias.
  std::size_t done = 0;
  if constexpr (HasShuffle<Isa>) {
    done = job.colours <= 4    ? paint_by_shuffles<Isa, 1>(job)
           : job.colours <= 8  ? paint_by_shuffles<Isa, 2>(job)
           : job.colours <= 16 ? paint_by_shuffles<Isa, 4>(job)
                               : 0;
  }
  for (std::size_t r = 0; r < job.rows; ++r) {
    SIMDLIFE_UNROLL(4)
    for (std::size_t col = done; col < job.cols; ++col)
      job.pixels[r * job.pitch + col] = job.palette[job.cells[r * job.stride + col]];
  }
}

}  // namespace
}  // namespace simdlife::detail
