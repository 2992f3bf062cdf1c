// Counts a board's cells while they lie in panels, so that it need not be put together again.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <span>

#include "base/progress.hpp"
#include "evolve/folded_panel.hpp"
#include "evolve/panel_count.hpp"

namespace simdlife::detail {

class PopulationLog {
 public:
  /// `counts[i]` is for generation `i * every` of the run that `progress` follows. Panels
  /// that compare give their changes instead, and `every` is then 1.
  PopulationLog(std::span<std::uint64_t> counts, std::int64_t every, const Progress& progress)
      : counts_(counts), every_(every), progress_(progress) {}

  /// Advances a panel from the run's generation, and adds its `own` cells to the counts on the way.
  /// Threads may do so at once.
  void advance(Panel& panel, std::int64_t generations, std::span<const PanelRegion> own) {
    PanelCount count(panel, own);
    const std::int64_t end = progress_.done() + generations;
    for (std::int64_t now = progress_.done(); now < end;) {
      const std::int64_t stretch = std::min(end - now, every_ - now % every_);
      now += stretch;
      if (now % every_ != 0) return panel.advance(stretch);
      const std::uint64_t cells = count.after(stretch);
      const std::scoped_lock lock(mutex_);
      counts_[static_cast<std::size_t>(now / every_)] += cells;
    }
  }
  void advance(Panel& panel, std::int64_t generations, const PanelRegion& own) {
    advance(panel, generations, std::span(&own, 1));
  }
  void advance(FoldedPanel& folded, std::int64_t generations, const PanelRegion& own) {
    advance(folded.panel(), generations, folded.regions_of(own.cols));
  }

 private:
  std::span<std::uint64_t> counts_;
  std::int64_t every_;
  const Progress& progress_;
  std::mutex mutex_;
};

}  // namespace simdlife::detail
