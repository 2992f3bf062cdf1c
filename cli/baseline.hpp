// What a plain program gets from its compiler: the yardstick for `simdlife bench` and for bench/.
#pragma once

#include <simdlife/board.hpp>

namespace simdlife::cli {

/// Conway's rule with dead edges, as a loop from one padded buffer to another, which the compiler
/// vectorises for the widest vectors of this CPU.
class Baseline {
 public:
  /// The cells are 0 or 1.
  explicit Baseline(ConstBoardView cells);

  void step();

  /// Each takes a view of the size that it was made with.
  void copy_from(ConstBoardView cells);
  void copy_to(BoardView cells) const;

 private:
  std::size_t rows_;
  std::size_t cols_;
  Board from_;  // Both have a dead border, and each row of cells starts on a cache line.
  Board to_;
};

}  // namespace simdlife::cli
