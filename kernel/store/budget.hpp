// How a memory limit is shared out for a row store.
#pragma once

#include <simdlife/row_store.hpp>

#include "evolve/bit_engine.hpp"

namespace simdlife::detail {

struct Budget {
  /// Throws std::invalid_argument if the limit is too small for the width.
  Budget(std::size_t limit, std::size_t rows, std::size_t cols, bool needs_bytes);

  /// An engine for one window that stays within `engine_bytes`.
  class Engine;

  std::size_t engine_bytes;
  std::size_t byte_rows;    ///< Rows of bytes, on their way to or from a store.
  std::size_t packed_rows;  ///< The window, and the old rows kept beside it.
};

class Budget::Engine {
 public:
  Engine(const Budget& budget, const Setup& setup, BitRows window, std::int64_t generations);

  void run(Progress& progress) {
    Party party(threads_);
    engine_->run(window_, progress, party);
  }

 private:
  Knobs knobs_;
  Setup modest_;
  BitRows window_;
  std::size_t threads_ = 1;
  std::unique_ptr<BitEngine> engine_;
};

}  // namespace simdlife::detail
