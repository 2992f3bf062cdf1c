// The two ways to count populations: a board alone, and the boards of a group together.
//
// Each `run` fills a row of counts for each board. Its `options` is only for `on_progress`, and it
// returns false if that stopped it.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "evolve/group.hpp"
#include "evolve/panel.hpp"
#include "evolve/strider.hpp"

namespace simdlife::detail {

/// `count` populations of each board, `every` generations apart.
struct Series {
  std::size_t rows;
  std::size_t cols;
  std::size_t count;
  std::int64_t every;
  bool changes = false;  ///< Are they of the cells that differ from the count before?

  [[nodiscard]] std::int64_t generations() const {
    return static_cast<std::int64_t>(count - 1) * every;
  }
};

/// Counts in the panels, or in the packed rows between one call of another method and the next.
class BoardCounter {
 public:
  /// `setup` must outlive it.
  BoardCounter(const Setup& setup, const Series& series);

  /// In nanoseconds.
  static double cost(const Setup& setup, const Series& series);

  bool run(ConstBoardView start, std::uint64_t* counts, const Options& options);

 private:
  const Setup& setup_;
  Series series_;
  std::optional<Strider> strider_;
  PackedBoard board_;
  std::size_t threads_ = 1;
  std::unique_ptr<BitEngine> panels_;
  Buffer before_;  // For the changes between strides.
};

/// A tally has the digits of every board's count, so its transpose has the counts themselves.
class GroupCounter {
 public:
  GroupCounter(const Setup& setup, const Series& series, BatchView batch,
               std::span<const Rule> rules);

  /// Are the boards of a size for it?
  static bool takes(const Setup& setup, const Series& series);
  static double cost(const Setup& setup, const Series& series);

  /// As in Group::take_rule. The counts are those of the whole batch.
  bool run(const Setup& setup, bool mixed, std::span<const std::size_t> boards,
           std::uint64_t* counts, const Options& options);

 private:
  void write_counts(std::span<const std::size_t> boards, std::size_t tallies,
                    std::uint64_t* counts) const;

  const Kernels& kernels_;
  Series series_;
  Group group_;
  Buffer digits_;
  Buffer numbers_;
};

}  // namespace simdlife::detail
