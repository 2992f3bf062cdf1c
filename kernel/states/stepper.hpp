// One generation of bytes under any rule and any edge, for what the two-state kernels cannot take.
#pragma once

#include <optional>
#include <vector>

#include "base/parallel.hpp"
#include "rules/reach.hpp"
#include "setup/setup.hpp"
#include "states/surround.hpp"
#include "vector/state_kernels.hpp"

namespace simdlife::detail {

inline bool needs_stepper(const Options& options) {
  return !options.rule.is_classic() || options.edge.is_twisted();
}

/// Throws std::invalid_argument for a twist that the rule sees too far across.
void check_range(const Options& options);

/// With dead edges, and the two-state rule under a Generations rule. Throws as Setup does.
Setup setup_beneath(const Options& options);

/// Throws std::invalid_argument for a byte that is no state of the rule, and names its place.
void check_states(ConstBoardView board, const Rule& rule, const Setup& setup,
                  std::optional<std::size_t> in_batch = std::nullopt);

class Stepper {
 public:
  /// Takes all its memory, for boards of one size that is not empty.
  Stepper(const Options& options, std::size_t rows, std::size_t cols);

  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] std::size_t threads() const { return slabs_.size(); }

  /// About what a generation takes, in nanoseconds.
  static double cost(const Rule& rule, std::size_t cells);

  void step(BoardView board, Party& party);

 private:
  struct Slab {
    Surround surround;
    Buffer
        rows;  // Of live cells on the 3 x 3 block, and otherwise a ring of them or of running sums.
    Buffer totals;  // And a row of cells to rewrite while the first ones are gathered.
    std::vector<Stretch> stretches;
  };

  void step_by_block(BoardView board, Slab& slab) const;
  void step_by_columns(BoardView board, Slab& slab) const;
  void step_by_reach(BoardView board, Slab& slab) const;

  Setup setup_;
  Surface surface_;
  unsigned states_;
  std::optional<Reach> reach_;
  bool is_near_ = false;  // Is it for `step_by_columns`?
  std::uint32_t largest_total_ = 0;
  std::vector<int> half_widths_;  // From the top row down.
  std::vector<LiveTotals> lives_;
  std::vector<Slab> slabs_;
};

}  // namespace simdlife::detail
