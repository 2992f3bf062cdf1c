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
    return Bytes::excess(all(1), cells ^ all(1));
  }

  // A dead cell that is born goes up one state, as do all others but a live one that stays so.
  SIMDLIFE_INLINE static Vector aged(Vector cells, Vector lives, Vector states) {
    const Vector is_one_next = Bytes::excess(lives, Bytes::excess(cells, all(1)));
    const Vector next = Bytes::add(cells, Bytes::least(cells, all(1)) ^ is_one_next);
    return Bytes::least(next, Bytes::subtract(next, states));
  }

  // Writes `next(cells, at, slot)` for each vector. The last overlaps the one before it, so it is
  // worked out first; `slot` is where it would lie if it did not. So many go
  // `together`; with 0, a large `next` is compiled just once.
  template <std::size_t together = 1, class Next>
  SIMDLIFE_INLINE static void rewrite(const std::uint8_t* from, std::uint8_t* to, std::size_t count,
                                      const Next& next) {
    std::uint8_t few[bytes];
    const bool is_short = count < bytes;
    if (is_short) {
      Isa::store(few, Isa::splat(0));
      std::memcpy(few, from, count);
    }
    const std::size_t end = is_short ? 0 : count - bytes;
    if constexpr (together == 0) {
      const Vector last = Isa::load(is_short ? few : from + end);
      for (std::size_t slot = 0; slot < count; slot += bytes) {
        const std::size_t at = slot < end ? slot : end;
        Isa::store(is_short ? few : to + at,
                   next(slot < end ? Isa::load(from + at) : last, at, slot));
      }
    } else {
      const Vector last =
          next(Isa::load(is_short ? few : from + end), end, (count - 1) / bytes * bytes);
      const auto put = [&](std::size_t at) SIMDLIFE_LAMBDA {
        Isa::store(to + at, next(Isa::load(from + at), at, at));
      };
      std::size_t at = 0;
      for (; together > 1 && at + together * bytes <= end; at += together * bytes)
        unrolled<together>([&](auto k) SIMDLIFE_LAMBDA { put(at + k * bytes); });
      for (; at < end; at += bytes) put(at);
      Isa::store(is_short ? few : to + end, last);
    }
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
    rewrite<4>(cells, to, count,
               [=](Vector v, std::size_t, std::size_t) SIMDLIFE_LAMBDA { return alive(v & mask); });
  }

  SIMDLIFE_FLATTEN static void age(std::uint8_t* cells, const std::uint8_t* lives,
                                   std::size_t count, unsigned states) {
    const Vector past = all(states);
    rewrite<4>(cells, cells, count, [=](Vector v, std::size_t at, std::size_t) SIMDLIFE_LAMBDA {
      return aged(v, Isa::load(lives + at), past);
    });
  }

  SIMDLIFE_FLATTEN static void count_down(const std::uint8_t* from, std::uint8_t* to,
                                          std::size_t count, unsigned states, int digit) {
    const Vector past = all(states);
    rewrite(from, to, count, [=](Vector v, std::size_t, std::size_t) SIMDLIFE_LAMBDA {
      const Vector left =
          Bytes::subtract(past, v) & Bytes::subtract(all(0), Bytes::least(v, all(1)));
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
  // Every other level works a vector behind the one before it, which cuts the chain of waits.
  template <bool two_states>
  SIMDLIFE_FLATTEN static void sum_states(const std::uint8_t* cells, std::uint8_t* sums,
                                          std::size_t count) {
    constexpr std::size_t levels = bytes == 8 ? 3 : bytes == 16 ? 4 : bytes == 32 ? 5 : 6;
    constexpr std::size_t lag = levels / 2 * bytes;
    Vector before[levels];
    Vector waiting[levels];
    unrolled<levels>([&](auto level)
                         SIMDLIFE_LAMBDA { before[level] = waiting[level] = Isa::splat(0); });
    Vector sum = Isa::splat(0);
    const auto take = [&](Vector v) SIMDLIFE_LAMBDA {
      unrolled<levels>([&](auto level) SIMDLIFE_LAMBDA {
        const Vector own = level % 2 != 0 ? waiting[level] : v;
        waiting[level] = v;
        v = own + Isa::template from_left<(1 << level)>(before[level], own);
        before[level] = own;
      });
      return sum = Bytes::add(sum, v);
    };
    const auto alive_at = [&](std::size_t at) SIMDLIFE_LAMBDA {
      return two_states ? Isa::load(cells + at) & all(1) : alive(Isa::load(cells + at));
    };
    std::size_t at = 0;
    for (; at < lag; at += bytes) take(alive_at(at < count ? at : 0));
    for (; at + bytes < count; at += 2 * bytes) {
      Isa::store(sums + at - lag, take(alive_at(at)));
      Isa::store(sums + at + bytes - lag, take(alive_at(at + bytes)));
    }
    for (; at < count + lag; at += bytes)
      Isa::store(sums + at - lag, take(alive_at(at < count ? at : 0)));
  }

  static void sum_along(const std::uint8_t* cells, std::uint8_t* sums, std::size_t count,
                        unsigned states) {
    states == 2 ? sum_states<true>(cells, sums, count) : sum_states<false>(cells, sums, count);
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
      const Vector above = Wide::subtract(total, least ^ (live & other_least));
      return Wide::excess(all<Lane>(1), Wide::excess(above, more ^ (live & other_more)));
    }

    Vector least, more, other_least, other_more;
  };

  // A vector of cells has a vector of totals for each byte of a lane. `plain` is one stretch
  // gained, one lost, and one interval; its first totals are of whole lanes, and have the second's
  // in them.
  template <class Lane, bool plain>
  SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN static void reach_in(const ReachRow& given) {
    using Wide = Lanes<Isa, Lane>;
    constexpr std::size_t parts = sizeof(Lane);
    const ReachRow row = given;
    const Stretch pair[2]{row.stretches[0], row.stretches[plain ? 1 : 0]};
    const Limits<Lane> first(row.lives[0]);
    const Vector past = all(row.states);
    const auto part_of = [](Vector v, std::size_t part, std::uint32_t mask) SIMDLIFE_LAMBDA {
      if (part + 1 == parts && mask == 255) return Wide::top_byte(v);
      return v >> static_cast<int>(8 * part) & all<Lane>(mask);
    };
    rewrite<plain ? 1 : 0>(
        row.cells, row.cells, row.cols,
        [&](Vector cells, std::size_t at, std::size_t slot) SIMDLIFE_LAMBDA {
          std::uint8_t* const kept = row.totals + slot * parts;
          Vector totals[parts];
          unrolled<parts>([&](auto part) SIMDLIFE_LAMBDA {
            totals[part] = plain || row.running ? Isa::load(kept + part * bytes) : Isa::splat(0);
          });
          const auto count = [&](const Stretch& stretch, bool gained) SIMDLIFE_LAMBDA {
            const Vector v =
                Bytes::subtract(Isa::load(stretch.last + at), Isa::load(stretch.before + at));
            unrolled<parts>([&](auto part) SIMDLIFE_LAMBDA {
              const Vector own = plain && part == 0 ? v : part_of(v, part, 255);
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
            if (plain && part == 0)
              totals[0] = Wide::subtract(totals[0], (totals[1] & all<Lane>(255)) << 8);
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

  // The eight sums beyond each end.
  SIMDLIFE_INLINE static void fill_ends(std::uint8_t* sums, const NearSweep& job) {
    std::uint8_t* const past = sums + job.cols;
    const auto beyond = [&](const std::uint8_t* near, const std::uint8_t* far) SIMDLIFE_LAMBDA {
      if (job.sides == Beyond::wrap) return Word<8>::load(far);
      return one_in_each<std::uint8_t> * (job.sides == Beyond::mirror ? *near : 2 * job.range + 1);
    };
    if (job.sides == Beyond::dead) return;
    Word<8>::store(sums - 8, beyond(sums, past - 8));
    Word<8>::store(past, beyond(past - 1, sums));
  }

  // A total is so many `fours` of columns and then one or three more. The four that start with
  // those are loaded, and the earlier fours are the same sums a few lanes back. The last vector
  // overlaps the one before it, so its cells are read first.
  template <std::size_t fours, bool plain>
  SIMDLIFE_NOINLINE SIMDLIFE_FLATTEN static void sweep_near(const NearSweep& given) {
    NearSweep job = given;
    const Limits<std::uint8_t> first(job.lives[0]);
    const Vector past = all(job.states);
    const Vector mask = state_mask(job.states);
    const Vector third = all(job.range % 2 != 0 ? 255 : 0);
    const std::size_t end = job.cols - bytes;
    const std::size_t across = 2 * job.range + 1;
    const auto four_at = [](const std::uint8_t* at) SIMDLIFE_LAMBDA {
      return Isa::load(at) + Isa::load(at + 1) + Isa::load(at + 2) + Isa::load(at + 3);
    };
    for (std::size_t r = 0, oldest = job.turn % across; r < job.rows; ++r, ++job.turn) {
      std::uint8_t* const cells = job.cells + r * job.stride;
      const std::uint8_t* const entering = job.entering + r * job.stride;
      std::uint8_t* const kept = job.ring + oldest * job.ring_step;
      const std::uint8_t* const sums = given.sums[job.turn % 2];
      std::uint8_t* const next = given.sums[1 - job.turn % 2];
      const std::uint8_t* const later = sums + 4 * fours - job.range;
      Vector before = four_at(later - bytes);
      const auto advance = [&](Vector old, std::size_t at, std::size_t slot) SIMDLIFE_LAMBDA {
        const Vector gained =
            plain ? Isa::load(entering + at) & all(1) : alive(Isa::load(entering + at) & mask);
        const Vector one = Isa::load_once(later + at);
        const Vector two = Isa::load(later + at + 1) + Isa::load(later + at + 2);
        const Vector four = one + two + Isa::load(later + at + 3);
        Isa::store(next + at,
                   Bytes::subtract(Isa::load(sums + at) + gained, Isa::load(kept + slot)));
        Isa::store(kept + slot, gained);
        Vector total = one + (two & third);
        unrolled<fours>([&](auto k) SIMDLIFE_LAMBDA {
          total = total + Isa::template from_left<4 * (k + 1)>(before, four);
        });
        before = four;
        const Vector live = Bytes::subtract(Isa::splat(0), old & all(1));
        Vector lives = first.give_life(total, live);
        for (std::size_t i = 1; !plain && i < job.life_count; ++i)
          lives = lives | Limits<std::uint8_t>(job.lives[i]).give_life(total, live);
        Isa::store(cells + at, plain ? lives : aged(old & mask, lives, past));
      };
      const Vector last = Isa::load(cells + end);
      std::size_t at = 0;
      for (; at < end; at += bytes) advance(Isa::load(cells + at), at, at);
      if (at != end) before = four_at(later + end - bytes);
      advance(last, end, at);
      fill_ends(next, job);
      oldest = oldest + 1 == across ? 0 : oldest + 1;
    }
  }

  // `plain` is two states and one interval.
  static void reach_near([[maybe_unused]] const NearSweep& job) {
    if constexpr (bytes >= 16) {
      unrolled<4>([&](auto fours) SIMDLIFE_LAMBDA {
        if (job.range / 2 != fours) return;
        job.states == 2 && job.life_count == 1 ? sweep_near<fours, true>(job)
                                               : sweep_near<fours, false>(job);
      });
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

  static constexpr StateKernels kernels{highest,    find_alive, age,       sum_along, reach,
                                        reach_near, count_down, add_digit, fade};
};

}  // namespace
}  // namespace simdlife::detail
