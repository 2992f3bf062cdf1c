// From 64 boards of bytes to words in which each bit is one board's cell, and back.
//
// Eight boards are stacked into the bits of each byte. Of eight such stacks, a transposition of the
// bytes in each lane then brings the eight that belong to one cell together.
#pragma once

#include "vector/packing.hpp"
#include "vector/stacking.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
struct Slices {
  using V = typename Isa::Vector;
  static constexpr std::size_t lanes = Isa::bytes / 8;

  /// Word `lane` of `words[k]` is cell `8 * lane + k`.
  alignas(64) std::uint64_t words[8][lanes];

  template <class Visit>
  SIMDLIFE_INLINE void for_each_word(const Slicing& job, std::size_t at, Visit visit) {
    std::uint8_t* cell = job.words + at * job.word_step;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      unrolled<8>([&](auto k) SIMDLIFE_LAMBDA {
        visit(&words[k][lane], cell);
        cell += job.word_step;
      });
    }
  }
};

template <class Isa>
[[gnu::flatten]] void slice(const Slicing& original) {
  const Slicing job = original;  // A copy that no store can alias.
  Slices<Isa> slices;
  for_each_vector<Isa>(job.cells, [&](std::size_t at) SIMDLIFE_LAMBDA {
    for (std::size_t i = 0; i < 8; ++i) {
      Isa::store(slices.words[i],
                 stack_eight<Isa>([&](std::size_t k) { return job.boards[8 * i + k]; }, at));
      prefetch<8 * Isa::bytes>(job.ahead + 64 * at + 8 * i * Isa::bytes);
    }
    Matrix<Isa>::template exchange_eight<8>(
        [&](std::size_t k) { return Isa::load(slices.words[k]); },
        [&](std::size_t k, auto words) { Isa::store(slices.words[k], words); });
    slices.for_each_word(job, at, [](auto* word, auto* cell) { __builtin_memcpy(cell, word, 8); });
  });
}

template <class Isa>
[[gnu::flatten]] void unslice(const Slicing& original) {
  const Slicing job = original;
  Slices<Isa> slices;
  for_each_vector<Isa>(job.cells, [&](std::size_t at) SIMDLIFE_LAMBDA {
    slices.for_each_word(job, at, [](auto* word, auto* cell) { __builtin_memcpy(word, cell, 8); });
    Matrix<Isa>::template exchange_eight<8>(
        [&](std::size_t k) { return Isa::load(slices.words[k]); },
        [&](std::size_t k, auto words) { Isa::store(slices.words[k], words); });
    for (std::size_t i = 0; i < 8; ++i) {
      const auto stacks = Isa::load_once(slices.words[i]);
      unrolled<8>([&](auto k) SIMDLIFE_LAMBDA {
        Isa::store(job.boards[8 * i + k] + at, state_in<Isa>(stacks, k));
      });
      prefetch<8 * Isa::bytes>(job.ahead + 64 * at + 8 * i * Isa::bytes);
    }
  });
}

}  // namespace
}  // namespace simdlife::detail
