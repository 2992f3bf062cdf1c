// Counts the cells of some regions of a panel, generation after generation.
#pragma once

#include <span>

#include "evolve/panel.hpp"

namespace simdlife::detail {

struct PanelRegion {
  Interval rows;
  Interval cols;
};

/// It lasts until the panel's next load.
class PanelCount {
 public:
  /// One region, or up to four of whole slabs of a panel with no ghost rows. They do not overlap.
  PanelCount(Panel& panel, std::span<const PanelRegion> regions);

  /// Advances the panel, and gives the regions' live cells. A panel that compares takes one
  /// generation, and gives the cells that changed.
  std::uint64_t after(std::int64_t generations);

 private:
  /// The regions' sides cut the panel into rectangles, in all of whose vectors the same bits count.
  struct Rectangle {
    Interval lines;
    Interval vectors;
    LaneMasks masks;
    LineCount count;
  };

  void add(Interval lines, std::ptrdiff_t moved);

  Panel& panel_;
  std::size_t size_ = 0;
  Rectangle rectangles_[9];
};

}  // namespace simdlife::detail
