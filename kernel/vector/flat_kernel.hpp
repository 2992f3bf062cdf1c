// One generation of a small packed board, taken as one string of words, so that a vector is full
// however short the rows are. With rows of three words, and four to a vector:
//
//     word        a0 a1 a2 b0 | b1 b2 c0 c1 | c2 ...
//     joined       .  x  x  . |  x  x  .  x |  x        to the word before it
//
// Left and right come from the words to either side, where the words are joined. One pass
// writes each cell's sum of three along its row. A second finds the sums above and below a row's
// words away, and finishes in place.
#pragma once

#include "vector/rule_circuits.hpp"

namespace simdlife::detail {
namespace {

/// For each length of a row in words, all ones for each word that is not the first of its row.
struct Joins {
  static constexpr std::size_t length =
      8 * widest_flat_words + 1;  // A period of the widest vectors.
  std::uint64_t masks[widest_flat_words][length]{};

  constexpr Joins() {
    for (std::size_t words = 1; words <= widest_flat_words; ++words) {
      for (std::size_t i = 0; i < length; ++i) {
        masks[words - 1][i] = i % words != 0 ? ~std::uint64_t{0} : 0;
      }
    }
  }
};

inline constexpr Joins joins;

template <class Isa>
class FlatWords {
 public:
  using V = typename Isa::Vector;
  static constexpr std::size_t lanes = Isa::bytes / 8;

  /// A word for each of the board's, with room for a row before and after.
  struct Line {
    static constexpr std::size_t margin = 64;
    static_assert(8 * widest_flat_words <= margin);
    alignas(64) std::uint8_t bytes[margin + 8 * widest_flat_words * most_flat_rows + margin];

    SIMDLIFE_INLINE std::uint8_t* start() { return bytes + margin; }
  };

  /// All ones for each word that is joined to the one on that side.
  struct Joined {
    V west, east;
  };

  SIMDLIFE_INLINE FlatWords(std::size_t rows, std::size_t words)
      : words_(words), last_(8 * rows * words - Isa::bytes) {}

  /// `task(at, joined)` for each vector, where `at` is its offset in bytes. Those with the same
  /// masks are taken together. The last ends with the board, so it may overlap the one before.
  template <class Task>
  SIMDLIFE_INLINE void each_vector(const Task& task) const {
    const std::size_t period = lanes % words_ == 0 ? 1 : words_;  // In vectors.
    for (std::size_t first = 0; first < period; ++first) {
      const Joined joined = joined_from(first * lanes);
      SIMDLIFE_UNROLL(2)
      for (std::size_t at = first * Isa::bytes; at < last_; at += period * Isa::bytes) {
        task(at, joined);
      }
    }
    task(last_, joined_from((words_ - 1) * lanes));
  }

  /// Puts the last row before the first, and the first after the last, both masked.
  SIMDLIFE_INLINE void surround(std::uint8_t* line, V mask) const {
    for (std::size_t at = 0; at < 8 * words_; at += Isa::bytes) {
      Isa::store(line - Isa::bytes - at, Isa::load(line + last_ - at) & mask);
      Isa::store(line + last_ + Isa::bytes + at, Isa::load(line + at) & mask);
    }
  }

 private:
  SIMDLIFE_INLINE Joined joined_from(std::size_t word) const {
    const std::uint64_t* masks = joins.masks[words_ - 1] + word;
    return {Isa::load(masks), Isa::load(masks + 1)};
  }

  std::size_t words_;  // In a row.
  std::size_t last_;   // The last vector's offset.
};

template <class Isa, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void step_flat_with(const FlatStep& job,
                                                       const Circuit& circuit) {
  using V = typename Isa::Vector;
  using Joined = typename FlatWords<Isa>::Joined;
  const FlatStep board = job;  // A copy that no store can alias.
  const std::size_t row = (board.cols + 63) / 64 * 8;
  const int top = static_cast<int>((board.cols - 1) % 64);
  const FlatWords<Isa> flat(board.rows, row / 8);
  typename FlatWords<Isa>::Line lines[3];
  std::uint8_t* const cells = lines[0].start();
  std::uint8_t* const ones = lines[1].start();
  std::uint8_t* const twos = lines[2].start();

  // A copy, so that loads may reach past the board's ends.
  flat.each_vector([&](std::size_t at, const Joined&)
                       SIMDLIFE_LAMBDA { Isa::store(cells + at, Isa::load(board.bits + at)); });
  flat.surround(cells, Isa::splat(0));

  const auto sum_rows = [&](auto wrap) SIMDLIFE_LAMBDA {
    flat.each_vector([&](std::size_t at, const Joined& joined) SIMDLIFE_LAMBDA {
      const std::uint8_t* here = cells + at;
      const V own = Isa::load_once(here);
      // So wide a load would straddle two stores of the copy, and wait for both.
      constexpr bool slides = Isa::bytes == 64;
      V west = (slides ? Isa::template from_left<8>(Isa::load(here - Isa::bytes), own)
                       : Isa::load(here - 8)) >>
               63;
      V east = (slides ? Isa::template from_right<8>(own, Isa::load(here + Isa::bytes))
                       : Isa::load(here + 8))
               << 63;
      if constexpr (wrap != 0) {  // What this brings into spare bits is cleared at the end.
        const V row_end = Isa::template down<8>(Isa::load(here + row - 8), top);
        const V row_start = Isa::template up<8>(Isa::load(here - row + 8), top);
        west = blend<Isa>(joined.west, west, row_end);
        east = blend<Isa>(joined.east, east, row_start);
      } else {
        west = west & joined.west;
        east = east & joined.east;
      }
      const Sum<Isa> sum = add_three<Isa>((own + own) | west, own, (own >> 1) | east);
      Isa::store(ones + at, sum.ones);
      Isa::store(twos + at, sum.twos);
    });
  };
  board.wrap ? sum_rows(Index<1>{}) : sum_rows(Index<0>{});
  const V seam = Isa::splat(board.wrap ? ~std::uint64_t{0} : 0);
  flat.surround(ones, seam);
  flat.surround(twos, seam);

  const V inside = Isa::splat(~std::uint64_t{0} >> (63 - top));
  flat.each_vector([&](std::size_t at, const Joined& joined) SIMDLIFE_LAMBDA {
    const Sum<Isa> above{Isa::load_once(ones + at - row), Isa::load_once(twos + at - row)};
    const Sum<Isa> own{Isa::load_once(ones + at), Isa::load_once(twos + at)};
    const Sum<Isa> below{Isa::load_once(ones + at + row), Isa::load_once(twos + at + row)};
    const V next = circuit.next(circuit.pair(own, below), above, Isa::load(cells + at));
    Isa::store(board.bits + at, next & (inside | joined.east));
  });
}

template <class Isa>
void step_flat_board(const FlatStep& board) {
  with_circuit<Isa>(board.rule, [&](const auto& circuit) { step_flat_with<Isa>(board, circuit); });
}

}  // namespace
}  // namespace simdlife::detail
