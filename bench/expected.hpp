// What a board must become. Like worker.cpp, it must compile against the last release.
#pragma once

#include <algorithm>
#include <vector>

#include <simdlife/simdlife.hpp>

namespace simdlife::bench {

/// A small board is known whole; a large one in a window at two corners and in the middle.
/// `start` and `result` give a cell from its row and column.
class Expected {
 public:
  Expected(std::size_t rows, std::size_t cols, const auto& start, std::int64_t generations,
           const Options& options, std::size_t window) {
    const auto margin = static_cast<std::size_t>(generations);
    const bool wrap = options.edge == Edge::wrap;
    for (std::size_t place = 0; place < 3; ++place) {
      const Reach down(rows, window, place, margin, wrap);
      const Reach across(cols, window, place, margin, wrap);
      Board cells(down.length, across.length);
      for (std::size_t r = 0; r < cells.rows(); ++r) {
        for (std::size_t c = 0; c < cells.cols(); ++c) {
          cells(r, c) = start(down.on_board(r), across.on_board(c));
        }
      }
      advance_slowly(cells, generations, {.rule = options.rule, .edge = options.edge});
      parts_.push_back({down, across, std::move(cells)});
      if (down.count == rows && across.count == cols) break;
    }
  }

  [[nodiscard]] bool matches(const auto& result) const {
    for (const auto& [down, across, cells] : parts_) {
      for (std::size_t r = down.lead; r < down.lead + down.count; ++r) {
        for (std::size_t c = across.lead; c < across.lead + across.count; ++c) {
          if (cells(r, c) != result(down.on_board(r), across.on_board(c))) return false;
        }
      }
    }
    return true;
  }

 private:
  // Along one side of a board: `count` cells to compare, and all that can reach them in time.
  struct Reach {
    Reach(std::size_t board_side, std::size_t window, std::size_t half_sides, std::size_t margin,
          bool wrap)
        : side(board_side), count(side), length(side) {
      if (side <= window + 2 * margin) return;
      const std::size_t begin = (side - window) * half_sides / 2;
      count = window;
      lead = wrap ? margin : std::min(margin, begin);
      first = (begin + side - lead) % side;
      length = lead + window + (wrap ? margin : std::min(margin, side - begin - window));
    }

    [[nodiscard]] std::size_t on_board(std::size_t index) const {
      return first + index < side ? first + index : first + index - side;
    }

    std::size_t side;
    std::size_t first = 0;  // On the board, where the reach begins.
    std::size_t lead = 0;   // In the reach, where the cells to compare begin.
    std::size_t count;
    std::size_t length;
  };

  struct Part {
    Reach down;
    Reach across;
    Board cells;
  };

  // The reference takes a second for 10^8 cells, so longer runs are held to `step`, which its own
  // benchmarks hold to the reference.
  static void advance_slowly(Board& board, std::int64_t generations, const Options& options) {
    const std::size_t work = board.rows() * board.cols() * static_cast<std::size_t>(generations);
    const auto one_step = work <= 1'000'000 ? reference::step : step;
    for (std::int64_t g = 0; g < generations; ++g) one_step(board, options);
  }

  std::vector<Part> parts_;
};

}  // namespace simdlife::bench
