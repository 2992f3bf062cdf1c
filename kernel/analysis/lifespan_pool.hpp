// Boards that run as one batch until each settles, and then give their lanes to others.
//
// A round is 64 generations. A board that a round leaves as it was has a period that divides 64, as
// nearly all have, and its cycle began in the round before. Other periods show against an anchor,
// as in Brent's method, and their cycles began before that. Either span is bisected, again as a
// batch. What is left, a very long period or a board far past the limit, is searched alone.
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
    std::function<void(std::size_t board, std::int64_t lifespan)>
        found;  ///< Any past `most` is a bound.
    std::function<void(std::size_t board)> search_alone;
  };

  LifespanPool(ConstBatchView boards, std::size_t lanes, std::int64_t most, const Options& quiet,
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

  /// Its cycle begins from `first` to `first + span`.
  struct Waiting {
    std::size_t board;
    std::int64_t first;
    std::int64_t span;    ///< A power of two.
    std::int64_t behind;  ///< What its late copy has yet to run.
  };

  bool leaves(std::size_t lane);
  void wait(const Waiting& board);
  void load(std::size_t board, Board& cells, std::size_t lane) const;
  void close_gaps();
  [[nodiscard]] BatchView batch_of(Board& cells, std::size_t count) const;

  ConstBatchView boards_;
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
  Board anchor_;  // After the latest power of two of rounds.

  std::vector<Waiting> waiting_;
  Board early_;  // At generation `first`.
  Board late_;   // Some whole periods later.
  Board early_trial_;
  Board late_trial_;
};

}  // namespace simdlife::detail
