// Where methods are close by their costs, the clock settles it.
//
// A thread keeps a contest for each of the last few kinds of call that it made. The leader, at
// first the cheapest method, does the work. Now and then it meets a rival in a duel: each runs a
// timed bout, which is a few short calls or a piece of a long one, and a rival that wins twice
// running leads, or three times if it has lost before. Before a rival's duel the leader has run for
// `patience` times as long as it should lose, and twice as long again for each duel that the rival
// has had. So a lone short call is never timed, and trials take a small share of the time, which
// falls.
#pragma once

#include <chrono>
#include <cmath>

#include "base/progress.hpp"
#include "choice/costs.hpp"

namespace simdlife::detail {

class Contest {
 public:
  static constexpr double patience = 24;

  struct Turn {
    Method method;
    std::int64_t generations;
  };

  constexpr Contest() = default;
  Contest(const Setup& setup, const Load& load, std::int64_t generations);

  /// This thread's contest for such calls. The reference is good until the next call of this.
  static Contest& of(const Setup& setup, const Load& load, std::int64_t generations);

  [[nodiscard]] Method leader() const { return entrants_[leader_].method; }

  /// True, and counted, if the leader may run so many generations with no duel due.
  bool rests(std::int64_t generations) {
    if (rest_ < generations) return false;
    rest_ -= generations;
    return true;
  }

  /// What to do next with so many generations `left` of a call, and then what that took.
  [[nodiscard]] Turn next_turn(std::int64_t left) const;
  void record(Turn turn, double nanoseconds);

  /// Runs a call in turns. `run(method)` goes on until `progress` pauses, and returns false if it
  /// had to take another method.
  template <class Run>
  static void hold(const Setup& setup, const Load& load, Progress& progress, Run run) {
    const std::int64_t generations = progress.left();
    Contest contest = of(setup, load, generations);  // A copy, as `on_progress` may make calls too.
    while (progress.running()) {
      const Turn turn = contest.next_turn(progress.left());
      const auto start = progress.now();
      bool ran = false;
      progress.pause_after(turn.generations, [&] { ran = run(turn.method); });
      const std::chrono::duration<double, std::nano> took = progress.now() - start;
      if (!progress.stopped()) contest.record(turn, ran ? took.count() : HUGE_VAL);
    }
    of(setup, load, generations) = contest;
  }

 private:
  struct Entrant {
    Method method = Method::automatic;
    int duels = 0;
    Cost cost;
    double waited = 0;  ///< The leader's generations since its last duel.
    double slower = 0;  ///< Its least time in any duel, as a multiple of the leader's there.
    double time = 0;    ///< The least for a whole call, by its bout in this duel.
    int wins = 0;       ///< In a row, up to its last duel.
  };

  [[nodiscard]] std::int64_t piece(const Entrant& entrant) const;
  [[nodiscard]] std::int64_t bout(const Entrant& entrant) const;
  void plan_duel();

  std::array<Entrant, 6> entrants_{};
  std::size_t count_ = 0;
  std::size_t leader_ = 0;
  std::size_t rival_ = 0;
  std::size_t runner_ = 0;        // Whose bout it is, or is next.
  std::int64_t generations_ = 0;  // Of a whole call.
  std::int64_t rest_ = 0;         // The generations before the next duel.
  std::int64_t bout_done_ = 0;
};

}  // namespace simdlife::detail
