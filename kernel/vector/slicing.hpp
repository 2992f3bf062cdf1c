// From 64 boards of bytes to words in which each bit is one board's cell, and back.
//
// Eight boards are stacked into the bits of each byte. Of eight such stacks, a transposition of the
// bytes in each lane then brings the eight that belong to one cell together.
#pragma once

#include "vector/packing.hpp"
#include "vector/stacking.hpp"

namespace simdlife::detail {
namespace {

/// A stretch of cells in all 64 boards. They are read or written eight boards at a time, as the
/// hardware follows eight streams much better than 64.
template <class Isa>
class Slices {
 public:
  static constexpr std::size_t longest = 1024;

  SIMDLIFE_INLINE explicit Slices(const Slicing& job) : job_(job) {}

  /// Calls `work()` for each stretch. The last ends with the cells.
  template <class Work>
  SIMDLIFE_INLINE void for_each_stretch(const Work& work) {
    for (std::size_t done = 0; done < job_.cells; done += longest) {
      first_ = done + Isa::bytes <= job_.cells ? done : job_.cells - Isa::bytes;
      size_ = job_.cells - first_ < longest ? job_.cells - first_ : longest;
      work();
    }
  }

  /// `visit(boards, at, stack)` for each vector of each eight boards.
  template <class Visit>
  SIMDLIFE_INLINE void for_each_stack(std::uint8_t* stacks, const Visit& visit) {
    for (std::size_t i = 0; i < 8; ++i) {
      std::uint8_t* boards[8];
      unrolled<8>([&](auto k) SIMDLIFE_LAMBDA { boards[k] = job_.boards[8 * i + k] + first_; });
      std::uint8_t* stack = stacks + i * Isa::bytes;
      for_each_vector<Isa>(size_, [&](std::size_t at) SIMDLIFE_LAMBDA {
        visit(boards, at, stack);
        stack += 8 * Isa::bytes;
        prefetch<4 * Isa::bytes>(job_.ahead);
        job_.ahead += 4 * Isa::bytes;
      });
    }
  }

  /// `visit(word, cell)` for each cell, where `word` is its place in the transposed stacks: word
  /// `lane` of vector `k` is cell `8 * lane + k`.
  template <class Visit>
  SIMDLIFE_INLINE void for_each_word(std::uint8_t* stacks, const Visit& visit) const {
    for_each_vector<Isa>(size_, [&](std::size_t at) SIMDLIFE_LAMBDA {
      std::uint8_t* cell = job_.words + (first_ + at) * job_.word_step;
      for (std::size_t lane = 0; lane < Isa::bytes; lane += 8) {
        unrolled<8>([&](auto k) SIMDLIFE_LAMBDA {
          visit(stacks + k * Isa::bytes + lane, cell);
          cell += job_.word_step;
        });
      }
      stacks += 8 * Isa::bytes;
    });
  }

  SIMDLIFE_INLINE void transpose(std::uint8_t* stacks) const {
    for (std::size_t at = 0; at < size_; at += Isa::bytes, stacks += 8 * Isa::bytes) {
      Matrix<Isa>::template exchange_eight<8>(
          [&](std::size_t k) SIMDLIFE_LAMBDA { return Isa::load_once(stacks + k * Isa::bytes); },
          [&](std::size_t k, auto v) SIMDLIFE_LAMBDA { Isa::store(stacks + k * Isa::bytes, v); });
    }
  }

 private:
  Slicing job_;  // A copy that no store can alias.
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

template <class Isa>
SIMDLIFE_FLATTEN void slice(const Slicing& job) {
  alignas(64) std::uint8_t stacks[8 * Slices<Isa>::longest];
  Slices<Isa> slices(job);
  slices.for_each_stretch([&]() SIMDLIFE_LAMBDA {
    slices.for_each_stack(stacks, [](auto boards, std::size_t at, auto* stack) SIMDLIFE_LAMBDA {
      Isa::store(stack, stack_eight<Isa>([&](std::size_t k) { return boards[k]; }, at));
    });
    slices.transpose(stacks);
    slices.for_each_word(stacks, [](auto* word, auto* cell) { std::memcpy(cell, word, 8); });
  });
}

template <class Isa>
SIMDLIFE_FLATTEN void unslice(const Slicing& job) {
  alignas(64) std::uint8_t stacks[8 * Slices<Isa>::longest];
  Slices<Isa> slices(job);
  slices.for_each_stretch([&]() SIMDLIFE_LAMBDA {
    slices.for_each_word(stacks, [](auto* word, auto* cell) { std::memcpy(word, cell, 8); });
    slices.transpose(stacks);
    slices.for_each_stack(stacks, [](auto boards, std::size_t at, auto* stack) SIMDLIFE_LAMBDA {
      const auto states = Isa::load_once(stack);
      unrolled<8>([&](auto k)
                      SIMDLIFE_LAMBDA { Isa::store(boards[k] + at, state_in<Isa>(states, k)); });
    });
  });
}

}  // namespace
}  // namespace simdlife::detail
