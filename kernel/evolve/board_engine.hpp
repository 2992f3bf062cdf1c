// `evolve` for boards of one size, by one method.
#pragma once

#include <memory>
#include <optional>

#include <simdlife/packed_board.hpp>

#include "choice/costs.hpp"
#include "evolve/bit_engine.hpp"
#include "evolve/row_engine.hpp"

namespace simdlife::detail {

class BoardEngine {
 public:
  /// Takes all the memory for runs of up to `generations`, by a method that can run one board of
  /// the load. `setup` must outlive it.
  BoardEngine(const Setup& setup, const Load& load, Method method, std::int64_t generations);

  /// At least the bytes that it would take.
  static std::size_t memory(const Setup& setup, const Load& load, Method method,
                            std::int64_t generations);

  [[nodiscard]] Method method() const { return method_; }

  /// Both throw only what `progress` throws, and then leave the board at a whole generation.
  void run(BoardView board, Progress& progress);
  void run(PackedBoard& board, Progress& progress);

 private:
  void run_panels(BoardView board, Progress& progress);

  const Setup& setup_;
  Method method_;
  std::size_t threads_ = 1;
  std::unique_ptr<BitEngine> panels_;
  std::optional<RowEngine> rows_;
};

}  // namespace simdlife::detail
