// Boards that run as one batch until each settles, and then give their lanes to others.
//
// A round is 64 generations. A board that a round leaves as it was has a period that divides 64, as
// nearly all have, and its cycle began in the round before: that round is bisected, again as a
// batch. Any other board is searched alone, once it meets an earlier state or passes the limit.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include <simdlife/board.hpp>
#include <simdlife/options.hpp>

namespace simdlife::detail {

class LifespanPool {
 public:
  /// It holds this many boards for each lane.
  static constexpr std::size_t copies = 8;

  /// Where the answers go. Each board that is added gets one call.
  struct Outcomes {
    std::function<void(std::size_t board, std::int64_t lifespan)> found;  ///< Perhaps past `most`.
    std::function<void(std::size_t board)> search_alone;
  };

  LifespanPool(BatchView boards, std::size_t lanes, std::int64_t most, const Options& quiet,
               Outcomes outcomes);

  [[nodiscard]] bool empty() const { return running_.empty(); }
  [[nodiscard]] bool full() const { return running_.size() == lanes_ && free_.empty(); }

  void add(std::size_t board);
  void run_round();

  /// Gives the lifespans of the boards that have left their lanes, and still wait for them.
  void bisect();

 private:
  static constexpr std::int64_t round = 64;

  struct Lane {
    std::size_t board = 0;
    std::int64_t generation = 0;
  };

  void close_gaps();
  void advance(Board& cells, std::size_t count, std::int64_t generations) const;

  BatchView boards_;
  std::size_t lanes_;
  std::int64_t most_;
  const Options& quiet_;
  Outcomes outcomes_;

  // In each Board, a row is the cells of one lane.
  std::vector<Lane> running_;
  std::vector<std::size_t> free_;  // Lanes among those, in rising order, whose boards have left.
  Board now_;
  Board last_;    // A round ago.
  Board before_;  // Two rounds ago.
  Board anchor_;  // After the latest power of two of rounds, as in Brent's method.

  std::vector<Lane> waiting_;  // Each at a generation that is not on its cycle.
  Board early_;                // At that generation.
  Board late_;                 // A round later.
  Board early_trial_;
  Board late_trial_;
};

}  // namespace simdlife::detail
