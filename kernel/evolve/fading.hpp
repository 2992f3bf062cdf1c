#pragma once

#include <simdlife/board.hpp>

#include "base/progress.hpp"
#include "evolve/panel.hpp"

namespace simdlife::detail {

/// A Generations rule on bits. The live cells lie in a panel and take the two-state rule's circuit.
/// Beside it, in the same layout, are the binary digits of how long each cell has left.
class FadingPanel {
 public:
  FadingPanel(const Setup& setup, PanelShape shape, int states);

  static std::size_t memory_for(const Setup& setup, PanelShape shape, int states);

  void run(BoardView board, Progress& progress);

 private:
  void load(ConstBoardView board);
  void store(BoardView board);
  [[nodiscard]] std::uint8_t* plane(std::size_t digit) const {
    return digits_.data() + digit * panel_.bytes();
  }

  const Kernels& kernels_;
  PanelShape shape_;
  unsigned states_;
  Panel panel_;
  Buffer digits_;
  Buffer row_;
};

}  // namespace simdlife::detail
