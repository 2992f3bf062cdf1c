// Many generations of a board that is too small to repay a panel. Each lane takes a slab of rows,
// so left and right are a shift away, and up and down are the vectors before and after:
//
//                  lane 0   lane 1   lane 2   lane 3
//     vector 0     row 0    row 3    row 6    row 8
//     vector 1     row 1    row 4    row 7    row 9
//     vector 2     row 2    row 5      .        .
//
// Past the last vector is the first, one lane further on. On a torus that must hold for the last
// lane too, so some lanes are short.
//
// A lane has 32 bits if a row fits that. A board of more than 64 columns has such a stack of
// vectors for each word of a row.
#pragma once

#include "vector/walk.hpp"

namespace simdlife::detail {
namespace {

template <class Isa, int lane_bytes>
class SmallBoard {
 public:
  using V = typename Isa::Vector;
  static constexpr std::size_t lanes = Isa::bytes / lane_bytes;
  static constexpr int top_bit = 8 * lane_bytes - 1;

  SIMDLIFE_INLINE explicit SmallBoard(const SmallRun& run)
      : run_(run),
        words_(lane_bytes == 4 ? 1 : (run.cols + 63) / 64),
        last_bit_(static_cast<int>((run.cols - 1) % 64)) {
    // Every lane of a torus needs a row, so one with too few is laid out several times over.
    std::size_t places = run.rows;
    while (run.wrap && places <= lanes) places += run.rows;
    height_ = places <= lanes ? 2 : (places + lanes - 1) / lanes;
    long_lanes_ = run.wrap ? places - lanes * (height_ - 1) : lanes;
  }

  [[nodiscard]] std::size_t height() const { return height_; }

  SIMDLIFE_INLINE void load(std::uint8_t* stacks) const {
    if (run_.rows != lanes * height_) std::memset(stacks, 0, words_ * height_ * Isa::bytes);
    for_each_word(stacks, run_.wrap, [](std::uint8_t* lane, std::uint8_t* word) {
      std::memcpy(lane, word, lane_bytes);
    });
  }

  SIMDLIFE_INLINE void store(std::uint8_t* stacks) const {
    for_each_word(stacks, false, [](std::uint8_t* lane, std::uint8_t* word) {
      std::memcpy(word, lane, lane_bytes);
    });
  }

  /// The whole run of a board that is `count` vectors, in registers. Inlined, it would spill more.
  template <std::size_t count, bool wrap, class Circuit>
  SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void run_in_registers(const Circuit& circuit,
                                                           std::uint8_t* stack) const {
    const V is_long = first_lanes(long_lanes_);
    V cells[count];
    V inside[count];
    unrolled<count>([&](auto i) SIMDLIFE_LAMBDA {
      cells[i] = Isa::load(stack + i * Isa::bytes);
      inside[i] = columns() & (wrap ? ~none() : rows_of(i));
    });
    for (std::int64_t left = run_.generations; left > 0; --left) {
      Summed<Isa> rows[count + 1];
      const auto summed = [&](V row) SIMDLIFE_LAMBDA {
        return sum<wrap, wrap>(row, row, row, last_bit_, last_bit_);
      };
      unrolled<count>([&](auto i) SIMDLIFE_LAMBDA { rows[i] = summed(cells[i]); });
      Sum<Isa> before = ends<wrap>(rows[0].sum, rows[count - 2].sum, rows[count - 1].sum,
                                   rows[count].sum, is_long);
      rows[count].cells = none();
      Summed<Isa> here = rows[0];
      const auto part = [&]<std::size_t first, std::size_t size>() SIMDLIFE_LAMBDA {
        stride<size>(
            circuit, before, here, [&](std::size_t k) SIMDLIFE_LAMBDA { return rows[first + k]; },
            [&](std::size_t k, V next)
                SIMDLIFE_LAMBDA { cells[first + k] = next & inside[first + k]; });
      };
      part.template operator()<0, count / 2 * 2>();
      if constexpr (count % 2 != 0) part.template operator()<count - 1, 1>();
    }
    unrolled<count>([&](auto i) SIMDLIFE_LAMBDA { Isa::store(stack + i * Isa::bytes, cells[i]); });
  }

  /// The whole run, to and fro between two buffers. Returns the one that has the result.
  template <class Circuit>
  SIMDLIFE_INLINE std::uint8_t* run_in_memory(const Circuit& circuit, std::uint8_t* from,
                                              std::uint8_t* to) const {
    const std::size_t stack_bytes = height_ * Isa::bytes;
    const V is_long = first_lanes(long_lanes_);
    // Under a dead edge it is enough to clear the row just past the last.
    const std::size_t outside = run_.rows % height_;
    const V kept = first_lanes(run_.rows / height_) | ~first_lanes(run_.rows / height_ + 1);
    const V last_columns = columns();
    for (std::int64_t left = run_.generations; left > 0; --left) {
      for (std::size_t word = 0; word < words_; ++word) {
        const bool first = word == 0;
        const bool last = word + 1 == words_;
        const auto beside = [&](bool at_edge, std::size_t other) -> const std::uint8_t* {
          return at_edge && !run_.wrap ? nothing : from + other * stack_bytes;
        };
        const Stack stack{beside(first, first ? words_ - 1 : word - 1),
                          from + word * stack_bytes,
                          beside(last, last ? 0 : word + 1),
                          to + word * stack_bytes,
                          first ? last_bit_ : top_bit,
                          last ? last_bit_ : top_bit,
                          last ? last_columns : ~none()};
        if (works_together<Circuit> || run_.wrap || (!first && !last)) {
          advance<true, true>(circuit, stack, is_long);
        } else if constexpr (!works_together<Circuit>) {  // Then the shifts are worth saving.
          if (first && last) {
            advance<false, false>(circuit, stack, is_long);
          } else if constexpr (lane_bytes == 8) {
            first ? advance<false, true>(circuit, stack, is_long)
                  : advance<true, false>(circuit, stack, is_long);
          }
        }
        std::uint8_t* past_last = stack.to + outside * Isa::bytes;
        if (!run_.wrap) Isa::store(past_last, Isa::load(past_last) & kept);
      }
      std::uint8_t* const result = to;
      to = from;
      from = result;
    }
    return from;
  }

 private:
  /// The vectors of one word of every row, and those of the words to each side.
  struct Stack {
    const std::uint8_t* west;
    const std::uint8_t* own;
    const std::uint8_t* east;
    std::uint8_t* to;
    int west_top;  ///< The highest bit that is a cell, in each of those two.
    int own_top;
    V inside;
  };

  alignas(64) static constexpr std::uint8_t nothing[small_board_bytes]{};

  SIMDLIFE_INLINE static V none() { return Isa::splat(0); }

  SIMDLIFE_INLINE static V first_lanes(std::size_t count) {
    constexpr std::uint64_t all = ~std::uint64_t{0};
    static constexpr std::uint64_t edge[16]{all, all, all, all, all, all, all, all};
    const std::size_t bytes = count < lanes ? count * lane_bytes : Isa::bytes;
    return Isa::load(reinterpret_cast<const std::uint8_t*>(edge) + 64 - bytes);
  }

  SIMDLIFE_INLINE V columns() const {
    return Isa::template down<lane_bytes>(~none(), top_bit - last_bit_);
  }

  /// The lanes in which a vector holds a row, under a dead edge.
  SIMDLIFE_INLINE V rows_of(std::size_t vector) const {
    return first_lanes(static_cast<unsigned>(run_.rows + height_ - 1 - vector) /
                       static_cast<unsigned>(height_));
  }

  template <class Visit>
  SIMDLIFE_INLINE void for_each_word(std::uint8_t* stacks, bool again, Visit visit) const {
    if (lane_bytes == 4 && lanes >= 8 && height_ <= 4) {  // Then the lanes make the longer loop.
      for (std::size_t i = 0; i < height_; ++i) {
        const std::size_t count = i + 1 == height_ ? long_lanes_ : lanes;
        for (std::size_t lane = 0, row = i; lane < count;
             row += height_ - (lane++ >= long_lanes_)) {
          if (row >= run_.rows && !again) break;
          while (row >= run_.rows) row -= run_.rows;
          visit(stacks + i * Isa::bytes + lane * lane_bytes, run_.bits + 8 * row);
        }
      }
      return;
    }
    for (std::size_t word = 0; word < words_; ++word) {
      std::size_t row = 0;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        std::uint8_t* at = stacks + word * height_ * Isa::bytes + lane * lane_bytes;
        for (std::size_t left = height_ - (lane >= long_lanes_); left != 0 && row < run_.rows;) {
          const std::size_t count = left < run_.rows - row ? left : run_.rows - row;
          std::uint8_t* const from = run_.bits + 8 * (row * words_ + word);
          const std::size_t step = 8 * words_;
          SIMDLIFE_UNROLL(4)
          for (std::size_t i = 0; i < count; ++i, at += Isa::bytes) visit(at, from + i * step);
          left -= count;
          if ((row += count) == run_.rows && again) row = 0;
        }
      }
    }
  }

  template <bool has_west, bool has_east>
  SIMDLIFE_INLINE static Summed<Isa> sum(V west, V own, V east, int west_top, int own_top) {
    V left = lane_bytes == 8 ? own + own : Isa::template up<lane_bytes>(own, 1);
    V right = Isa::template down<lane_bytes>(own, 1);
    if constexpr (has_west) left = left | Isa::template down<lane_bytes>(west, west_top);
    if constexpr (has_east) right = right | Isa::template up<lane_bytes>(east, own_top);
    return {own, add_three<Isa>(left, own, right)};
  }

  /// Returns the sum before the first vector, and sets the one past the last. In a short lane, the
  /// last vector stands for the next lane's first.
  template <bool wrap>
  SIMDLIFE_INLINE static Sum<Isa> ends(Sum<Isa> first, Sum<Isa> last_but_one, Sum<Isa>& last,
                                       Sum<Isa>& past_end, V is_long) {
    constexpr bool rounds = wrap && requires(V v) { Isa::template round_left<lane_bytes>(v); };
    const auto on = [](V v) SIMDLIFE_LAMBDA {
      if constexpr (rounds) return Isa::template round_left<lane_bytes>(v);
      return Isa::template from_left<lane_bytes>(wrap ? v : none(), v);
    };
    const auto back = [](V v) SIMDLIFE_LAMBDA {
      if constexpr (rounds) return Isa::template round_left<Isa::bytes - lane_bytes>(v);
      return Isa::template from_right<lane_bytes>(v, wrap ? v : none());
    };
    past_end = {back(first.ones), back(first.twos)};
    if constexpr (!wrap) return {on(last.ones), on(last.twos)};
    const auto or_else = [&](Sum<Isa> other) SIMDLIFE_LAMBDA {
      return Sum<Isa>{blend<Isa>(is_long, last.ones, other.ones),
                      blend<Isa>(is_long, last.twos, other.twos)};
    };
    const Sum<Isa> final = or_else(last_but_one);
    last = or_else(past_end);
    return {on(final.ones), on(final.twos)};
  }

  template <bool has_west, bool has_east, class Circuit>
  SIMDLIFE_INLINE void advance(const Circuit& circuit, const Stack& stack, V is_long) const {
    const auto read = [&](std::size_t i) SIMDLIFE_LAMBDA {
      const std::size_t at = i * Isa::bytes;
      return sum<has_west, has_east>(Isa::load(stack.west + at), Isa::load_once(stack.own + at),
                                     Isa::load(stack.east + at), stack.west_top, stack.own_top);
    };
    const Summed<Isa> first = read(0);
    Summed<Isa> last = read(height_ - 1);
    Sum<Isa> before;
    Sum<Isa> past_end;
    if (!(has_west && has_east && run_.wrap)) {
      before = ends<false>(first.sum, last.sum, last.sum, past_end, is_long);
    } else if (long_lanes_ == lanes) {
      before = ends<true>(first.sum, last.sum, last.sum, past_end, ~none());
    } else {
      before = ends<true>(first.sum, read(height_ - 2).sum, last.sum, past_end, is_long);
    }
    walk(circuit, height_, before, first, last, past_end, read,
         [&](std::size_t i, V cells)
             SIMDLIFE_LAMBDA { Isa::store(stack.to + i * Isa::bytes, cells & stack.inside); });
  }

  SmallRun run_;  // A copy that no store can alias.
  std::size_t words_;
  int last_bit_;
  std::size_t height_;
  std::size_t long_lanes_;
};

/// A circuit with no switches, which would hold up a board that is only a few vectors.
template <class Isa>
const Conway<Isa>& plain(const Conway<Isa>& circuit) {
  return circuit;
}
template <class Isa>
const AnyRule<Isa>& plain(const AnyRule<Isa>& circuit) {
  return circuit;
}

template <class Isa, int lane_bytes, class Circuit>
SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN void run_small_with(const SmallRun& run,
                                                       const Circuit& circuit) {
  alignas(64) std::uint8_t buffers[2][small_board_bytes + 4 * 2 * 64];
  const SmallBoard<Isa, lane_bytes> board(run);
  board.load(buffers[0]);
  if constexpr (lane_bytes == 4) {
    const auto in_registers = [&](auto count) SIMDLIFE_LAMBDA {
      run.wrap ? board.template run_in_registers<count, true>(plain(circuit), buffers[0])
               : board.template run_in_registers<count, false>(plain(circuit), buffers[0]);
    };
    if (board.height() == 2) in_registers(Index<2>{});
    if (board.height() == 3) in_registers(Index<3>{});
    if (board.height() == 4) in_registers(Index<4>{});
    if (board.height() <= 4) return board.store(buffers[0]);
  }
  board.store(board.run_in_memory(circuit, buffers[0], buffers[1]));
}

template <class Isa>
void run_small(const SmallRun& run) {
  with_circuit<Isa, SwitchedRule>(run.rule, [&](const auto& circuit) {
    run.cols <= 32 ? run_small_with<Isa, 4>(run, circuit) : run_small_with<Isa, 8>(run, circuit);
  });
}

}  // namespace
}  // namespace simdlife::detail
