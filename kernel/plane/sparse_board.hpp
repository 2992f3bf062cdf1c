// A board on the plane's tiles, which pass over what is empty, still or blinking.
#pragma once

#include <simdlife/packed_board.hpp>

#include "base/progress.hpp"
#include "choice/costs.hpp"
#include "plane/tiles/tile_map.hpp"

namespace simdlife::detail {

class SparseBoard {
 public:
  SparseBoard(BoardView board, const Setup& setup, const Edges& edges)
      : board_{board.data(), board.rows(), board.cols(), board.stride()},
        cells_(Cells::bytes),
        setup_(setup),
        edges_(edges) {}
  SparseBoard(PackedBoard& board, const Setup& setup, const Edges& edges)
      : board_(bits_of(board)), cells_(Cells::bits), setup_(setup), edges_(edges) {}

  /// False for a board that is too thin for a sample, or a run that no CPU could find long.
  static bool may_pay(const Load& load, std::int64_t generations) {
    constexpr double least_updates = 1e8;
    return load.rows >= sample_rows && load.cols >= sample_cols &&
           static_cast<double>(load.rows * load.cols) * static_cast<double>(generations) >=
               least_updates;
  }

  /// In nanoseconds, as all below.
  [[nodiscard]] double look_cost() const;

  /// Looks at samples of the board. If tiles should beat `dense_ns` a generation, it runs on them
  /// for as long as they do, and fit the memory that `evolve` may take. Returns the time lost
  /// there.
  double run_while_it_pays(double dense_ns, Progress& progress) const;

  /// Whatever that takes.
  void run_to_the_end(Progress& progress) const;

 private:
  static constexpr std::size_t sample_rows = 32;
  static constexpr std::size_t sample_cols = 64;

  /// The shares of tiles that would exist and be awake, if the board is taken for this generation.
  struct Look {
    double filled;
    double awake;
    std::int64_t generation;
  };

  [[nodiscard]] std::size_t samples() const;
  [[nodiscard]] Look look() const;
  bool load(TileMap& tiles, std::int64_t generation, std::size_t limit) const;
  void store(const TileMap& tiles, std::int64_t generation) const;
  template <class Run>
  void on_tiles(std::int64_t generation, std::size_t limit, const Run& run) const;

  BitRows board_;
  Cells cells_;
  const Setup& setup_;
  Edges edges_;
};

}  // namespace simdlife::detail
