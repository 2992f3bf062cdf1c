// What the drivers of Generations and Larger than Life may ask of an ISA's object.
#pragma once

#include <cstddef>
#include <cstdint>

#include "vector/kernels.hpp"

namespace simdlife::detail {

/// The live cells in a stretch of a row, for each column: the difference of two running sums. Those
/// are bytes, so a stretch has at most 255 cells.
struct Stretch {
  const std::uint8_t* before;
  const std::uint8_t* last;
};

/// A dead cell lives if its total is at most `more[0]` above `least[0]`, and a live one likewise.
struct LiveTotals {
  std::uint32_t least[2];
  std::uint32_t more[2];
};

/// One generation of a row under Larger than Life. All but `cells` go on to a whole vector.
struct ReachRow {
  std::uint8_t* cells;
  std::size_t cols;
  unsigned states;
  std::uint32_t largest_total;
  const LiveTotals* lives;
  std::size_t life_count;  ///< At least 1.
  std::uint8_t* totals;    ///< Four bytes for each cell, in the kernel's own order.
  bool running{};          ///< Do the totals go on from the last row's, or from 0?
  const Stretch* stretches{};
  std::size_t gained{};  ///< So many are added,
  std::size_t lost{};    ///< and the next so many taken away.
};

/// Up to this range, a total on Moore's neighbourhood fits a byte.
inline constexpr int longest_near_range = 7;

/// Rows of at least a vector, at such a range. As each is rewritten from the sums of its columns, a
/// later row enters the sums for the next, and the oldest row in the ring leaves them.
struct NearSweep {
  std::uint8_t* cells;
  const std::uint8_t* entering;
  std::size_t rows;
  std::size_t cols;
  std::size_t stride;  ///< Of both.
  std::size_t turn;    ///< The rows that have entered so far.
  unsigned states;
  std::size_t range;
  Beyond sides;
  const LiveTotals* lives;
  std::size_t life_count;
  std::uint8_t* ring;  ///< 2 * range + 1 rows, which start as 0.
  std::size_t ring_step;
  std::uint8_t* sums[2];  ///< By turns. They start as 0, with two vectors to spare at each end.
};

/// Generations on bits. `alive` has had a step of the two-state rule, and is put right. Each of the
/// `planes` has one binary digit of the cells' countdowns, which start at `top` while they live.
struct Fading {
  std::uint8_t* alive;
  std::uint8_t* digits;
  std::size_t bytes;  ///< Of each, in whole vectors.
  std::size_t planes;
  unsigned top;
};

/// Under two `states`, only a cell's bit of value 1 counts. `count` may be anything from 1.
struct StateKernels {
  std::uint8_t (*highest)(const std::uint8_t* cells, std::size_t count);
  /// 1 for each live cell, and otherwise 0.
  void (*find_alive)(const std::uint8_t* cells, std::uint8_t* to, std::size_t count,
                     unsigned states);
  /// The next of more than two states, if `lives` is 1 where the two-state rule gives life.
  void (*age)(std::uint8_t* cells, const std::uint8_t* lives, std::size_t count, unsigned states);
  /// The live cells up to each one, modulo 256. Both go on to a whole vector.
  void (*sum_along)(const std::uint8_t* cells, std::uint8_t* sums, std::size_t count,
                    unsigned states);
  void (*reach)(const ReachRow&);
  void (*reach_near)(const NearSweep&);  ///< For vectors of 16 bytes or more.
  /// States into countdowns, or back, and then so many digits down. It may work in place.
  void (*count_down)(const std::uint8_t* from, std::uint8_t* to, std::size_t count, unsigned states,
                     int digit);
  /// Doubles each byte, and adds another.
  void (*add_digit)(std::uint8_t* to, const std::uint8_t* digits, std::size_t count);
  void (*fade)(const Fading&);
};

}  // namespace simdlife::detail
