#pragma once

#include <algorithm>
#include <atomic>
#include <limits>
#include <optional>
#include <vector>

#include "base/arithmetic.hpp"
#include "base/parallel.hpp"
#include "plane/tiles/tile_store.hpp"
#include "setup/setup.hpp"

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
    if (parts > 1 && (!party_ || party_->size() < parts)) {
      results_.resize(parts * most_pieces);
      stretches_ = std::vector<Stretch>(parts);
      party_.emplace(parts);
    }
    count_ = count;
    parts_ = parts;
    pieces_ = std::clamp<std::size_t>(count / parts / least_piece, 1, most_pieces);
  }

  [[nodiscard]] bool alone() const { return parts_ == 1; }

  /// Calls `task(first, count)` for each piece of the list.
  template <class Task>
  void share(const Task& task) {
    if (parts_ == 1) return task(0, count_);
    for_each_piece([&](std::size_t piece) { task(first(piece), size(piece)); });
  }

  /// The same for a task that leaves some tiles at `kept + first`, and returns how many. Closes the
  /// gaps between them, and returns the total.
  template <class Task>
  std::size_t sift(PlaneTile** kept, const Task& task) {
    if (parts_ == 1) return task(0, count_);
    for_each_piece([&](std::size_t piece) { results_[piece] = task(first(piece), size(piece)); });
    std::size_t total = 0;
    for (std::size_t piece = 0; piece < parts_ * pieces_; ++piece) {
      for (std::size_t i = 0; i < results_[piece]; ++i) kept[total++] = kept[first(piece) + i];
    }
    return total;
  }

 private:
  static constexpr std::size_t least_piece = 256;
  static constexpr std::size_t most_pieces = 16;

  // Of one thread's pieces: how many anyone has claimed, and how many others took from the end.
  struct alignas(cache_line) Stretch {
    std::atomic<std::size_t> claimed;
    std::atomic<std::size_t> taken;
  };

  // Each thread has a stretch of the list, whose tiles stay in its cache. Cores are not equally
  // quick, so one that is done takes pieces from the ends of the others, but never their first.
  template <class Task>
  void for_each_piece(const Task& task) {
    for (Stretch& stretch : stretches_) {
      stretch.claimed.store(1, std::memory_order_relaxed);
      stretch.taken.store(0, std::memory_order_relaxed);
    }
    party_->run([&](std::size_t part) {
      if (part >= parts_) return;
      const auto claim = [&](std::size_t owner) { return stretches_[owner].claimed++ < pieces_; };
      task(part * pieces_);
      for (std::size_t piece = 1; claim(part); ++piece) task(part * pieces_ + piece);
      for (std::size_t step = 1; step < parts_; ++step) {
        const std::size_t other = (part + step) % parts_;
        while (claim(other)) task((other + 1) * pieces_ - ++stretches_[other].taken);
      }
    });
  }

  [[nodiscard]] std::size_t first(std::size_t piece) const {
    return part_begin(count_, parts_ * pieces_, piece);
  }

  [[nodiscard]] std::size_t size(std::size_t piece) const {
    return first(piece + 1) - first(piece);
  }

  const Setup& setup_;
  double work_a_tile_;
  std::size_t most_ = 0;
  std::size_t count_ = 0;
  std::size_t parts_ = 1;
  std::size_t pieces_ = 1;  // Of each part.
  std::vector<Stretch> stretches_;
  std::vector<std::size_t> results_;
  std::optional<Party> party_;
};

}  // namespace simdlife::detail
