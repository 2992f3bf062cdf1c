#pragma once

#include <cstddef>
#include <cstdint>

#include <gtest/gtest.h>
#include <simdlife/simdlife.hpp>

#include "support/pages.hpp"

namespace simdlife::test {

/// Where a board lies between its guard pages.
struct Placement {
  std::size_t gap = 0;     ///< Bytes between rows.
  std::size_t offset = 0;  ///< Bytes between the board and the guard page that it is next to.
  bool at_end = false;     ///< Next to the page after it, or else the one before.
};

/// A copy of a board between two pages that fault, with poison in every other byte.
class GuardedBoard {
 public:
  GuardedBoard(ConstBoardView cells, Placement placement);
  GuardedBoard(const GuardedBoard&) = delete;
  GuardedBoard& operator=(const GuardedBoard&) = delete;
  ~GuardedBoard();

  [[nodiscard]] BoardView view() const { return view_; }

  /// Makes every whole page between two rows fault too.
  void guard_gaps();

  /// Is all the poison still there?
  [[nodiscard]] testing::AssertionResult untouched_outside() const;

 private:
  std::span<std::uint8_t> pages_;  // Without the guards.
  BoardView view_;
};

}  // namespace simdlife::test
