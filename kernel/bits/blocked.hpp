// Many generations on rows of packed bits, in place. Every engine for finite boards ends here.
#pragma once

#include <vector>

#include "bits/bit_rows.hpp"
#include "bits/plan.hpp"
#include "bits/tile.hpp"
#include "core/progress.hpp"

namespace simdlife::detail {

/// Blocked in time: a pass loads each tile once, and takes it through many generations in cache.
class BlockedEngine {
 public:
  /// Takes all the memory that it will need.
  BlockedEngine(const Setup& setup, const Plan& plan);

  /// Runs a board of the plan's size until `progress` ends. Throws only what that throws, and
  /// then leaves the board at a whole generation.
  void run(BitRows board, Progress& progress);

 private:
  /// One thread's tile, and the old cells that it needs once they have been overwritten.
  struct Worker {
    Worker(const Setup& setup, const Plan& plan);

    Tile tile;
    Buffer above;       // The rows above the strip.
    Buffer next_above;  // Its own last rows.
    Buffer below;       // The rows below the slab.
    Buffer left;        // For each row of the tile, the columns to its left.
    Buffer first;       // And the board's first columns, which are to the right of its last.
  };

  struct Span {
    std::size_t begin;
    std::size_t end;
  };

  [[nodiscard]] Span slab(std::size_t thread) const;
  void run_whole(BitRows board, Progress& progress);
  void save_slab_halos(BitRows board, std::size_t thread);
  void run_slab(BitRows board, std::size_t thread, std::int64_t generations);
  void run_tile(BitRows board, Worker& worker, std::size_t slab_end, Span rows, Span cols,
                std::int64_t generations) const;

  Plan plan_;
  bool wrap_;
  double generation_cost_;
  std::vector<Worker> workers_;
};

}  // namespace simdlife::detail
