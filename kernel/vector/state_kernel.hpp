// Cells of more than two states, and neighbourhoods of any range.
#pragma once

#include "vector/lanes.hpp"
#include "vector/state_kernels.hpp"

namespace simdlife::detail {
namespace {

template <class Isa>
struct States {
  using Vector = typename Isa::Vector;
  using Bytes = Lanes<Isa, std::uint8_t>;
  static constexpr std::size_t bytes = Isa::bytes;

  template <class Lane = std::uint8_t>
  SIMDLIFE_INLINE static Vector all(std::uint32_t value) {
    return Isa::splat(static_cast<Lane>(value) * one_in_each<Lane>);
  }

  SIMDLIFE_INLINE static Vector state_mask(unsigned states) { return all(states == 2 ? 1 : 255); }

  SIMDLIFE_INLINE static Vector alive(Vector cells) {
    return Bytes::where_equal(cells, all(1), all(1));
  }

  // A dead cell that is born goes up one state, as do all others but a live one that stays so.
  SIMDLIFE_INLINE static Vector aged(Vector cells, Vector lives, Vector states) {
    const Vector any = Bytes::least(cells, all(1));
    const Vector next = Bytes::add(cells, any ^ Bytes::where_equal(any, cells, lives));
    return Bytes::where_different(next, states, next);
  }

  // Writes `next(cells, at, slot)` for each vector. The last overlaps the one before it, so it is
  // worked out first; `slot` is where it would lie if it did not.
  template <class Next>
  SIMDLIFE_INLINE static void rewrite(const std::uint8_t* from, std::uint8_t* to, std::size_t count,
                                      const Next& next) {
    std::uint8_t few[bytes];
    const bool is_short = count < bytes;
    if (is_short) {
      Isa::store(few, Isa::splat(0));
      std::memcpy(few, from, count);
    }
    const std::size_t end = is_short ? 0 : count - bytes;
    const Vector last =
        next(Isa::load(is_short ? few : from + end), end, (count - 1) / bytes * bytes);
    for (std::size_t at = 0; at < end; at += bytes)
      Isa::store(to + at, next(Isa::load(from + at), at, at));
    Isa::store(is_short ? few : to + end, last);
    if (is_short) std::memcpy(to, few, count);
  }

  SIMDLIFE_FLATTEN static std::uint8_t highest(const std::uint8_t* cells, std::size_t count) {
    // Backwards, which leaves in the cache the cells that a step starts from.
    Vector most[2]{Isa::splat(0), Isa::splat(0)};
    for (; count >= 2 * bytes; count -= 2 * bytes) {
      most[0] = Bytes::most(most[0], Isa::load(cells + count - bytes));
      most[1] = Bytes::most(most[1], Isa::load(cells + count - 2 * bytes));
    }
    std::uint8_t lanes[bytes];
    Isa::store(lanes, Bytes::most(most[0], most[1]));
    std::uint8_t found = 0;
    for (const std::uint8_t lane : lanes) found = lane > found ? lane : found;
    while (count-- > 0) found = cells[count] > found ? cells[count] : found;
    return found;
  }

  SIMDLIFE_FLATTEN static void find_alive(const std::uint8_t* cells, std::uint8_t* to,
                                          std::size_t count, unsigned states) {
    const Vector mask = state_mask(states);
    rewrite(cells, to, count,
            [=](Vector v, std::size_t, std::size_t) SIMDLIFE_LAMBDA { return alive(v & mask); });
  }

  SIMDLIFE_FLATTEN static void age(std::uint8_t* cells, const std::uint8_t* lives,
                                   std::size_t count, unsigned states) {
    const Vector mask = state_mask(states);
    const Vector past = all(states);
    rewrite(cells, cells, count, [=](Vector v, std::size_t at, std::size_t) SIMDLIFE_LAMBDA {
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the next cells, which may be past the board
      prefetch_line(
          reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(cells) + count + at));
      return aged(v & mask, Isa::load(lives + at), past);
    });
  }

  SIMDLIFE_FLATTEN static void count_down(const std::uint8_t* from, std::uint8_t* to,
                                          std::size_t count, unsigned states, int digit) {
    const Vector past = all(states);
    rewrite(from, to, count, [=](Vector v, std::size_t, std::size_t) SIMDLIFE_LAMBDA {
      const Vector left = Bytes::where_different(v, all(0), Bytes::subtract(past, v));
      return Isa::template down<8>(left, digit);
    });
  }

  SIMDLIFE_FLATTEN static void add_digit(std::uint8_t* to, const std::uint8_t* digits,
                                         std::size_t count) {
    rewrite(to, to, count, [=](Vector v, std::size_t at, std::size_t) SIMDLIFE_LAMBDA {
      return Bytes::add(v, v) | Isa::load(digits + at);
    });
  }

  // Sums of 2, 4, ... cells, up to a vector's worth, which is what a running sum gains in a vector.
  SIMDLIFE_FLATTEN static void sum_along(const std::uint8_t* cells, std::uint8_t* sums,
                                         std::size_t count, unsigned states) {
    constexpr std::size_t levels = bytes == 8 ? 3 : bytes == 16 ? 4 : bytes == 32 ? 5 : 6;
    Vector before[levels];
    unrolled<levels>([&](auto level) SIMDLIFE_LAMBDA { before[level] = Isa::splat(0); });
    Vector sum = Isa::splat(0);
    for (std::size_t at = 0; at < count; at += bytes) {
      Vector v = Isa::load(cells + at);
      v = states == 2 ? v & all(1) : alive(v);
      unrolled<levels>([&](auto level) SIMDLIFE_LAMBDA {
        const Vector shifted = Isa::template from_left<(1 << level)>(before[level], v);
        before[level] = v;
        v = v + shifted;
      });
      sum = Bytes::add(sum, v);
      Isa::store(sums + at, sum);
    }
  }

  template <class Lane>
  struct Limits {
    SIMDLIFE_INLINE explicit Limits(const LiveTotals& own)
        : least(all<Lane>(own.least[0])),
          more(all<Lane>(own.more[0])),
          other_least(all<Lane>(own.least[0] ^ own.least[1])),
          other_more(all<Lane>(own.more[0] ^ own.more[1])) {}

    // `live` is all ones in the lanes of live cells.
    [[nodiscard]] SIMDLIFE_INLINE Vector give_life(Vector total, Vector live) const {
      using Wide = Lanes<Isa, Lane>;
      return Wide::where_at_most(Wide::subtract(total, least ^ (live & other_least)),
                                 more ^ (live & other_more), all<Lane>(1));
    }

    Vector least, more, other_least, other_more;
  };

  // A vector of cells has a vector of totals for each byte of a lane. `plain` is one stretch
  // gained, one lost, and one interval.
  template <class Lane, bool plain>
  SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN static void reach_in(const ReachRow& given) {
    using Wide = Lanes<Isa, Lane>;
    constexpr std::size_t parts = sizeof(Lane);
    const ReachRow row = given;
    const Stretch pair[2]{row.stretches[0], row.stretches[plain ? 1 : 0]};
    const Limits<Lane> first(row.lives[0]);
    const Vector past = all(row.states);
    const auto part_of = [](Vector v, std::size_t part, std::uint32_t mask) SIMDLIFE_LAMBDA {
      return v >> static_cast<int>(8 * part) & all<Lane>(mask);
    };
    rewrite(row.cells, row.cells, row.cols,
            [&](Vector cells, std::size_t at, std::size_t slot) SIMDLIFE_LAMBDA {
              std::uint8_t* const kept = row.totals + slot * parts;
              Vector totals[parts];
              unrolled<parts>([&](auto part) SIMDLIFE_LAMBDA {
                totals[part] =
                    plain || row.running ? Isa::load(kept + part * bytes) : Isa::splat(0);
              });
              const auto count = [&](const Stretch& stretch, bool gained) SIMDLIFE_LAMBDA {
                const Vector v =
                    Bytes::subtract(Isa::load(stretch.last + at), Isa::load(stretch.before + at));
                unrolled<parts>([&](auto part) SIMDLIFE_LAMBDA {
                  const Vector own = part_of(v, part, 255);
                  totals[part] =
                      gained ? Wide::add(totals[part], own) : Wide::subtract(totals[part], own);
                });
              };
              for (std::size_t i = 0; i < (plain ? 1 : row.gained); ++i)
                count(plain ? pair[0] : row.stretches[i], true);
              for (std::size_t i = 0; i < (plain ? 1 : row.lost); ++i)
                count(plain ? pair[1] : row.stretches[row.gained + i], false);
              Vector lives = Isa::splat(0);
              unrolled<parts>([&](auto part) SIMDLIFE_LAMBDA {
                Isa::store(kept + part * bytes, totals[part]);
                const Vector live = Wide::subtract(Isa::splat(0), part_of(cells, part, 1));
                Vector own = first.give_life(totals[part], live);
                for (std::size_t i = 1; !plain && i < row.life_count; ++i)
                  own = own | Limits<Lane>(row.lives[i]).give_life(totals[part], live);
                lives = lives | own << static_cast<int>(8 * part);
              });
              return row.states == 2 ? lives : aged(cells, lives, past);
            });
  }

  static void reach(const ReachRow& row) {
    const bool plain = row.gained == 1 && row.lost == 1 && row.life_count == 1;
    if (row.largest_total >= 0xffff) return reach_in<std::uint32_t, false>(row);
    plain ? reach_in<std::uint16_t, true>(row) : reach_in<std::uint16_t, false>(row);
  }

  SIMDLIFE_FLATTEN static void slide_columns(const std::uint8_t* cells, std::uint8_t* kept,
                                             const std::uint8_t* sums, std::uint8_t* to,
                                             std::size_t count, unsigned states) {
    const Vector mask = state_mask(states);
    rewrite(cells, to, count, [=](Vector v, std::size_t at, std::size_t slot) SIMDLIFE_LAMBDA {
      const Vector gained = alive(v & mask);
      const Vector sum = Bytes::subtract(Isa::load(sums + at) + gained, Isa::load(kept + slot));
      Isa::store(kept + slot, gained);
      return sum;
    });
  }

  // A total is so many `fours` of columns and then one or three more. The four that start with
  // those are loaded, and the earlier fours are the same sums a few lanes back.
  template <std::size_t fours>
  SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN static void reach_by_fours(const ReachRow& given,
                                                                bool three_more) {
    const ReachRow row = given;
    const Limits<std::uint8_t> first(row.lives[0]);
    const Vector past = all(row.states);
    const Vector third = all(three_more ? 255 : 0);
    const std::uint8_t* const sums = row.totals + 4 * fours;
    const auto four_at = [](const std::uint8_t* at) SIMDLIFE_LAMBDA {
      return Isa::load(at) + Isa::load(at + 1) + Isa::load(at + 2) + Isa::load(at + 3);
    };
    // The last vector comes first.
    const std::size_t end = row.cols < bytes ? 0 : row.cols - bytes;
    Vector before = four_at(sums + end - bytes);
    const Vector before_all = four_at(sums - bytes);
    rewrite(row.cells, row.cells, row.cols,
            [&](Vector cells, std::size_t at, std::size_t) SIMDLIFE_LAMBDA {
              const Vector one = Isa::load_once(sums + at);
              const Vector two = Isa::load(sums + at + 1) + Isa::load(sums + at + 2);
              const Vector four = one + two + Isa::load(sums + at + 3);
              Vector total = one + (two & third);
              unrolled<fours>([&](auto k) SIMDLIFE_LAMBDA {
                total = total + Isa::template from_left<4 * (k + 1)>(before, four);
              });
              before = at == end ? before_all : four;
              const Vector live = Bytes::subtract(Isa::splat(0), cells & all(1));
              Vector lives = first.give_life(total, live);
              for (std::size_t i = 1; SIMDLIFE_EXPECT(i < row.life_count, 0); ++i)
                lives = lives | Limits<std::uint8_t>(row.lives[i]).give_life(total, live);
              return row.states == 2 ? lives : aged(cells, lives, past);
            });
  }

  static void reach_near([[maybe_unused]] const ReachRow& row, [[maybe_unused]] int range) {
    if constexpr (bytes >= 16) {
      constexpr void (*by_fours[])(const ReachRow&, bool){reach_by_fours<0>, reach_by_fours<1>,
                                                          reach_by_fours<2>, reach_by_fours<3>};
      by_fours[range / 2](row, range % 2 != 0);
    }
  }

  // With a count of planes that is known, or else 0.
  template <std::size_t known>
  SIMDLIFE_FLATTEN static void fade_by(const Fading given) {
    const std::size_t planes = known != 0 ? known : given.planes;
    Vector top[8];
    for (std::size_t i = 0; i < planes; ++i) top[i] = all((given.top >> i & 1) * 255);
    for (std::size_t at = 0; at < given.bytes; at += bytes) {
      Vector any = Isa::splat(0);
      Vector dying = Isa::splat(0);
      Vector digits[8];
      for (std::size_t i = 0; i < planes; ++i) {
        digits[i] = Isa::load_once(given.digits + i * given.bytes + at);
        any = any | digits[i];
        dying = dying | (top[i] & ~digits[i]);
      }
      const Vector live = Isa::load(given.alive + at) & ~(any & dying);
      Isa::store(given.alive + at, live);
      Vector borrow = any & ~live;
      for (std::size_t i = 0; i < planes; ++i) {
        Isa::store(given.digits + i * given.bytes + at, (digits[i] ^ borrow) | (live & top[i]));
        borrow = borrow & ~digits[i];
      }
    }
  }

  static void fade(const Fading& given) {
    given.planes == 2 ? fade_by<2>(given) : fade_by<0>(given);
  }

  static constexpr StateKernels kernels{highest,       find_alive, age,        sum_along, reach,
                                        slide_columns, reach_near, count_down, add_digit, fade};
};

}  // namespace
}  // namespace simdlife::detail
