// `evolve` for boards of one size, by one of the four methods.
#pragma once

#include <memory>
#include <optional>

#include <simdlife/packed_board.hpp>

#include "evolve/bit_engine.hpp"
#include "evolve/costs.hpp"
#include "evolve/row_engine.hpp"

namespace simdlife::detail {

class BoardEngine {
 public:
  /// Takes all the memory for runs of up to `generations`. `setup` must outlive it.
  BoardEngine(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells, Method method,
              std::int64_t generations);

  /// Both throw only what `progress` throws, and then leave the board at a whole generation.
  void run(BoardView board, Progress& progress);
  void run(PackedBoard& board, Progress& progress);

 private:
  void run_tiles(BoardView board, Progress& progress);

  const Setup& setup_;
  Method method_;
  std::size_t threads_ = 1;
  std::unique_ptr<BitEngine> tiles_;
  std::optional<RowEngine> rows_;
};

/// Does `evolve` go straight to `step` or `step_flat`? Choosing a method would take a good part
/// of so short a run.
inline bool is_brief(ConstBoardView board, std::int64_t generations, const Options& options) {
  return !options.on_progress &&
         (generations == 1 || (generations == 2 && board.rows() <= 128 && board.cols() <= 128));
}

inline bool is_brief(const PackedBoard& board, std::int64_t generations, const Options& options) {
  return !options.on_progress && options.rule.is_life_like() &&
         fits_flat(board.rows(), board.cols()) &&
         (board.cols() > 64 ? generations == 1
                            : (generations == 1 || generations == 2) && board.rows() <= 128);
}

/// `evolve` by a method that can run the board, whether or not it is the best.
std::int64_t evolve_by(Method method, BoardView board, std::int64_t generations,
                       const Options& options);
std::int64_t evolve_by(Method method, PackedBoard& board, std::int64_t generations,
                       const Options& options);

}  // namespace simdlife::detail
