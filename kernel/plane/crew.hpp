#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <vector>

#include "core/arithmetic.hpp"
#include "core/parallel.hpp"
#include "core/setup.hpp"
#include "plane/tile_store.hpp"

namespace simdlife::detail {

/// Shares lists of tiles among the threads of one call. They start when a list is first long
/// enough, and a short list stays on the calling thread.
class Crew {
 public:
  // A visit to a tile costs about as much as `step` on its cells. Handing a round to a thread that
  // is running costs a small part of starting one.
  Crew(const Setup& setup, std::int64_t generations)
      : setup_(setup),
        work_a_tile_(static_cast<double>(tile_side * tile_side *
                                         std::clamp<std::int64_t>(generations / 2, 1, 8))) {}

  /// Gets ready for a list of `count` tiles. Only this can throw.
  void prepare(std::size_t count) {
    const double work = static_cast<double>(count) * work_a_tile_;
    const auto least = static_cast<double>(setup_.knobs.thread_cells);
    std::size_t parts = 1;
    if (setup_.threads != 1 && count > 1 && work >= 2 * least) {
      // Asked once, as counting the cores is a system call.
      if (most_ == 0) most_ = setup_.threads_for(std::numeric_limits<double>::infinity(), least);
      parts = std::min({most_, count, static_cast<std::size_t>(work / least)});
    }
    if (parts > 1 && (!team_ || team_->size() < parts)) {
      results_.resize(parts);
      team_.emplace(parts);
    }
    count_ = count;
    parts_ = parts;
  }

  [[nodiscard]] bool alone() const { return parts_ == 1; }

  /// Calls `task(first, count)` for each part of the list.
  template <class Task>
  void share(const Task& task) {
    if (parts_ == 1) return task(0, count_);
    team_->run([&](std::size_t part) {
      if (part < parts_) task(first(part), first(part + 1) - first(part));
    });
  }

  /// The same for a task that leaves some tiles at `kept + first`, and returns how many. Closes the
  /// gaps between them, and returns the total.
  template <class Task>
  std::size_t sift(PlaneTile** kept, const Task& task) {
    if (parts_ == 1) return task(0, count_);
    team_->run([&](std::size_t part) {
      if (part < parts_) results_[part] = task(first(part), first(part + 1) - first(part));
    });
    std::size_t total = 0;
    for (std::size_t part = 0; part < parts_; ++part) {
      for (std::size_t i = 0; i < results_[part]; ++i) kept[total++] = kept[first(part) + i];
    }
    return total;
  }

 private:
  [[nodiscard]] std::size_t first(std::size_t part) const {
    return part_begin(count_, parts_, part);
  }

  const Setup& setup_;
  double work_a_tile_;
  std::size_t most_ = 0;
  std::size_t count_ = 0;
  std::size_t parts_ = 1;
  std::vector<std::size_t> results_;
  std::optional<Team> team_;
};

}  // namespace simdlife::detail
