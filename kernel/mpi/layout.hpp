// Which rows a rank needs for a pass, and who has them. No communication happens here.
//
// A band that is evolved alone for `depth` generations is wrong only within `depth` rows of its
// ends. So it is evolved in place, and each end is then patched from a window:
//
//   the rank above   | halo |      A window is filled before the pass and evolved like any
//   ---------------- +------+      board. Whatever the edge does at its top and bottom
//   this rank's band | kept |      spoils `depth` rows there, and leaves the middle right.
//                    | halo |
//                    +------+
//
// A thin band is kept whole from one window, whose halos may span many ranks.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <simdlife/options.hpp>

namespace simdlife::mpi::detail {

/// Rows of the whole board. On a torus they may lie beyond it, any number of times round.
struct Rows {
  std::int64_t begin = 0;
  std::int64_t end = 0;

  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end - begin); }
};

struct Window {
  Rows held;
  Rows kept;
};

/// Rows that go from one band into a window.
struct Piece {
  std::size_t owner;
  std::size_t band_row;
  std::size_t window_row;
  std::size_t rows;
};

class Layout {
 public:
  /// `heights` has the rows of each rank's band, and `edge` is that above and below.
  Layout(const std::vector<std::size_t>& heights, Edge edge, std::int64_t generations);

  /// The most generations in a pass.
  [[nodiscard]] std::int64_t depth() const { return depth_; }

  [[nodiscard]] Rows band(std::size_t rank) const { return {starts_[rank], starts_[rank + 1]}; }
  [[nodiscard]] std::vector<Window> windows(std::size_t rank) const;
  [[nodiscard]] std::vector<Piece> pieces(const Window& window) const;

 private:
  [[nodiscard]] Window window_for(Rows kept) const;

  std::vector<std::int64_t> starts_{0};  // of each band, and then the board's height
  bool wrap_;
  std::int64_t depth_ = 0;
};

}  // namespace simdlife::mpi::detail
