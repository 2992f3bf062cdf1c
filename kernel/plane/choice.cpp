// Algorithm::automatic. Tiles have a rate that can be measured; a tree is slow until it has seen
// the pattern's parts, and may then be quicker beyond measure. So the tree gets trials, each with a
// stake: the work that it may lose against tiles before the cells go back. A stake is a small part
// of what the run would cost on tiles, and each is several times the last.
//
// Work is counted and not timed, so a run makes the same choices on any machine.
#include <algorithm>

#include "plane/cells.hpp"

namespace simdlife::detail {
namespace {

constexpr double least_slice = 20'000;
constexpr double least_stake = 30'000;
constexpr double work_of_moving_a_tile = 60;  // Each way.

constexpr double stake_of_work_ahead = 1.0 / 12;
// The rate may not last, least of all that of a soup that is burning out.
constexpr double stake_of_work_done = 4;
constexpr double stake_of_work_done_if_cooling = 0.25;
constexpr double least_stake_of_work_done = 1.0 / 32;
constexpr double next_stake = 3;

constexpr std::size_t least_limit_for_a_trial = 1 << 18;
constexpr double bytes_a_leaf_on_tiles = 1000;

// A tree that is quickly made again is not worth its memory between calls.
constexpr double most_leaves_to_return = 16;
constexpr std::size_t most_bytes_to_drop = 1 << 20;

class Chooser {
 public:
  Chooser(PlaneCells& cells, const Setup& setup, std::size_t limit, Progress& progress,
          std::int64_t& generation)
      : cells_(cells),
        ledger_(cells.ledger),
        setup_(setup),
        limit_(limit),
        progress_(progress),
        generation_(generation) {}

  void run() {
    while (progress_.running()) cells_.tree ? run_tree() : run_tiles();
    if (cells_.tree && cells_.tree->forest().used() <= most_bytes_to_drop &&
        leaf_places(*cells_.tree) <= most_leaves_to_return) {
      try_tiles();
      ledger_ = {};
    }
  }

 private:
  void run_tiles() {
    cells_.last = Algorithm::tiles;
    const std::int64_t start = generation_;
    const auto slice = static_cast<std::uint64_t>(std::max(least_slice, ledger_.on_tiles / 4));
    const auto visits =
        static_cast<double>(cells_.tiles->evolve(setup_, limit_, progress_, generation_, slice));
    ledger_.on_tiles += visits;
    if (!progress_.running()) return;

    double rate = visits / static_cast<double>(generation_ - start);
    constexpr double rate_of_a_thread = 700;
    if (setup_.threads != 1)
      rate /= static_cast<double>(setup_.threads_for(rate, rate_of_a_thread));
    const bool cooling = ledger_.tile_rate == 0 || rate < 0.97 * ledger_.tile_rate;
    ledger_.tile_rate = rate;
    const double ahead = rate * static_cast<double>(progress_.left());
    const double stake = std::min(
        {std::max(ahead * stake_of_work_ahead, ledger_.on_tiles * least_stake_of_work_done),
         ledger_.on_tiles * (cooling ? stake_of_work_done_if_cooling : stake_of_work_done),
         ahead / 2});
    const double moves = 2 * work_of_moving_a_tile * static_cast<double>(cells_.tiles->size());
    if (stake < least_stake + 2 * moves || stake < next_stake * ledger_.stake) return;
    if (limit_ < least_limit_for_a_trial || cells_.tiles->memory() > limit_ / 2) return;
    ledger_.stake = stake;
    cells_.move_to_tree(limit_);
    ledger_.leaves = leaf_places(*cells_.tree);
    ledger_.on_tree = 0;
    ledger_.behind = moves;
  }

  void run_tree() {
    if (ledger_.leaves == 0) {  // It has not been on tiles. Suppose that all of it would be awake.
      ledger_.leaves = std::max(leaf_places(*cells_.tree), 1.0);
      ledger_.tile_rate = ledger_.leaves;
      ledger_.stake = least_stake + 2 * work_of_moving_a_tile * ledger_.leaves;
    }
    cells_.last = Algorithm::hashlife;
    Effort counted;
    // A lead is soon forgotten, as the pattern may turn chaotic.
    const auto behind = [&](Effort effort) {
      return ledger_.behind + effort.work - counted.work -
             ledger_.tile_rate * static_cast<double>(effort.generations - counted.generations);
    };
    const Referee referee = [&](Effort effort, bool whole) {
      if (whole) {
        ledger_.on_tree += effort.work - counted.work;
        ledger_.behind = std::max(behind(effort), -ledger_.on_tree);
        counted = effort;
      }
      return behind(effort) <= ledger_.stake || deserves_more(effort.work - counted.work);
    };
    try {
      if (cells_.tree->evolve(setup_, limit_, progress_, generation_, referee)) return;
    } catch (const Tree::Full&) {
      ledger_.stake = std::max(ledger_.stake, ledger_.on_tree);
      if (!try_tiles()) refuse_memory(limit_);
      return;
    }
    if (!try_tiles()) ledger_.stake = 2 * (ledger_.stake + ledger_.on_tree);
  }

  // The rate on tiles would have grown with the pattern, and they might not hold it.
  bool deserves_more(double work_in_hand) {
    const double leaves = std::max(leaf_places(*cells_.tree), 1.0);
    const double growth = leaves / ledger_.leaves;
    if (leaves * bytes_a_leaf_on_tiles <= static_cast<double>(limit_) && growth < 1.25)
      return false;
    ledger_.tile_rate *= growth;
    ledger_.leaves = leaves;
    ledger_.stake = std::max(ledger_.stake + (ledger_.on_tree + work_in_hand) / 4,
                             2 * work_of_moving_a_tile * leaves);
    return true;
  }

  bool try_tiles() {
    try {
      cells_.move_to_tiles(limit_);
    } catch (const std::length_error&) {
      return false;
    }
    ledger_.leaves = 0;
    return true;
  }

  PlaneCells& cells_;
  Ledger& ledger_;
  const Setup& setup_;
  std::size_t limit_;
  Progress& progress_;
  std::int64_t& generation_;
};

}  // namespace

void PlaneCells::evolve_automatically(const Setup& setup, std::size_t limit, Progress& progress,
                                      std::int64_t& generation) {
  Chooser(*this, setup, limit, progress, generation).run();
}

}  // namespace simdlife::detail
