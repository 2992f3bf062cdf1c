// The words of a soup of density one half: those of board/soup.cpp, a vector at a time.
#pragma once

#include "vector/isa.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
SIMDLIFE_FLATTEN void draw_half_soup(std::uint64_t state, std::uint64_t step, std::uint8_t* to,
                                     std::size_t vectors) {
  constexpr std::size_t lanes = Isa::bytes / 8;
  alignas(64) std::uint8_t firsts[Isa::bytes];
  for (std::size_t i = 0; i < lanes; ++i) Word<8>::store(firsts + 8 * i, state + i * step);
  auto states = Isa::load(firsts);
  for (std::size_t i = 0; i < vectors; ++i, states = states + Isa::splat(lanes * step)) {
    auto z = Isa::times(states ^ (states >> 30), 0xbf58476d1ce4e5b9);
    z = Isa::times(z ^ (z >> 27), 0x94d049bb133111eb);
    Isa::store(to + i * Isa::bytes, ~(z ^ (z >> 31)));
  }
}

}  // namespace
}  // namespace simdlife::detail
