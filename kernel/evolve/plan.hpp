// How a board of bits is cut into panels.
#pragma once

#include "setup/setup.hpp"

namespace simdlife::detail {

/// What engines may take, of the extra memory that `evolve` promises to stay under.
constexpr std::size_t allowed_memory(std::size_t board_bytes) {
  return (7 << 20) + board_bytes / 32;
}

/// If the plan is `resident`, each thread has one panel of all the rows. If not, each has a slab of
/// rows, cut into strips, which are cut into panels. Wherever a cut runs, the panel takes a halo of
/// `depth` cells beyond it, which is enough for as many generations.
struct Plan {
  /// `board_bytes` is what the board occupies, which earns the plan some memory. `method` is
  /// `panels` or `folded`, or else the cheaper of them.
  Plan(const Setup& setup, std::size_t board_rows, std::size_t board_cols, std::int64_t generations,
       std::size_t board_bytes, Method method = Method::automatic);

  std::size_t rows;
  std::size_t cols;
  bool resident = false;
  bool folded = false;    ///< Are the panels FoldedPanels?
  bool compares = false;  ///< As a Panel may. It is for the caller to set.
  std::size_t threads = 1;
  std::size_t strips = 1;      ///< In each slab.
  std::size_t panel_cols = 0;  ///< Without halos; whole bytes if the columns are cut.
  std::size_t depth = 0;       ///< The generations of one pass, if there is any cut.

  [[nodiscard]] bool cuts_rows() const { return !resident && threads * strips > 1; }
  [[nodiscard]] bool cuts_cols() const { return folded || panel_cols < cols; }
  /// For a panel. At a cut any edge will do, as its error stays in the halo, but `wrap` is dearer.
  [[nodiscard]] static Edge edge_for(Edge own, bool cut) {
    return cut && own == Edge::wrap ? Edge::dead : own;
  }
  [[nodiscard]] std::size_t halo_rows() const { return cuts_rows() ? depth : 0; }
  [[nodiscard]] std::size_t halo_cols() const;
  [[nodiscard]] std::size_t most_panel_rows() const;
  [[nodiscard]] std::size_t most_panel_cols() const { return panel_cols + 2 * halo_cols(); }

  /// At least the bytes that an engine for this plan takes, unless it `compares`.
  [[nodiscard]] std::size_t memory(const Setup& setup) const;
};

}  // namespace simdlife::detail
