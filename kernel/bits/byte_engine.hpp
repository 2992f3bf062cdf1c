#pragma once

#include <simdlife/board.hpp>

#include "bits/bit_engine.hpp"

namespace simdlife::detail {

/// `evolve` for byte boards of one size: by `step` for a few generations, and on bits for more.
class ByteEngine {
 public:
  /// Takes all the memory for runs of up to `generations`.
  ByteEngine(const Setup& setup, std::size_t rows, std::size_t cols, std::int64_t generations);

  [[nodiscard]] double cost(std::int64_t generations) const {
    return std::min(on_bytes_.total(generations), on_bits_.total(generations));
  }

  /// Throws only what `progress` throws, and then leaves the board at a whole generation.
  void run(BoardView board, Progress& progress);

 private:
  [[nodiscard]] bool bits_pay(std::int64_t generations) const;

  Setup setup_;
  Cost on_bytes_;
  Cost on_bits_;
  std::unique_ptr<BitEngine> bits_;
};

}  // namespace simdlife::detail
