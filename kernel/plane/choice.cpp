// Algorithm::automatic. Tiles have a rate that can be measured; a tree is slow until it has seen
// the pattern's parts, and may then be quicker beyond measure. So the tree gets trials, each with a
// stake: the work that it may lose against tiles before the cells go back.
//
// Work is counted and not timed, so a run makes the same choices on any machine.
#include <algorithm>

#include "plane/cells.hpp"

namespace simdlife::detail {
namespace {

constexpr double least_slice = 20'000;
constexpr double trifle = 200'000;  // A few milliseconds.

// There and back, for each tile or leaf. A stake or a probe must be worth several times this.
constexpr double work_of_moving = 40;

constexpr std::size_t least_limit_for_a_trial = 1 << 16;
constexpr double bytes_a_leaf_on_tiles = 1000;
constexpr double rate_of_a_waking_leaf = 0.6;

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
        leaf_places(*cells_.tree) <= most_leaves_to_return && try_tiles()) {
      ledger_ = {};
    }
  }

 private:
  void run_tiles() {
    cells_.last = Algorithm::tiles;
    const std::int64_t start = generation_;
    // The first is short, so that each of many calls has a choice.
    const auto slice = static_cast<std::uint64_t>(
        std::max(least_slice, std::exchange(begun_, true) ? ledger_.on_tiles / 4 : 0));
    double visits = 0;
    try {
      visits =
          static_cast<double>(cells_.tiles->evolve(setup_, limit_, progress_, generation_, slice));
    } catch (const OverLimit&) {
      if (tree_full_at_ == generation_ || !try_tree(std::max(ledger_.on_tiles, trifle))) throw;
      return;
    }
    ledger_.on_tiles += visits;
    if (!progress_.running()) return;
    note_rate(visits / static_cast<double>(generation_ - start));

    const double moves = work_of_moving * static_cast<double>(cells_.tiles->size());
    double stake = large_stake();
    if (stake < 2 * ledger_.largest_stake || stake < least_slice + 4 * moves) {
      // A small one is enough for a pattern that is all of a kind, or has settled.
      stake = std::max(least_slice + 2 * moves, ledger_.building);
      const double since = ledger_.on_tiles - ledger_.on_tiles_at_trial;
      const bool due = since > std::max(4 * stake, ledger_.on_tiles / 3) && ahead() > 8 * stake;
      if (!due && (ledger_.largest_stake != 0 || ahead() < 64 * stake)) return;
    }
    try_tree(stake);
  }

  bool try_tree(double stake) {
    if (limit_ < least_limit_for_a_trial) return false;
    const double moves = work_of_moving * static_cast<double>(cells_.tiles->size());
    ledger_.on_tiles_at_trial = ledger_.on_tiles;
    try {
      cells_.move_to_tree(limit_);
    } catch (const OverLimit&) {
      ledger_.largest_stake = std::max(ledger_.largest_stake, stake);
      return false;
    }
    // Cells that lie far apart have many nodes each.
    ledger_.building = work_of_moving / 8 * cells_.tree->forest().nodes.size();
    ledger_.trial = {.stake = stake, .behind = moves + ledger_.building, .next_probe = 32 * moves};
    return true;
  }

  void run_tree() {
    Ledger::Trial& trial = ledger_.trial;
    if (trial.stake == 0) {  // The cells came as a tree.
      note_rate(rate_of_a_waking_leaf * leaf_places(*cells_.tree));
      trial.stake = least_slice;
    }
    cells_.last = Algorithm::hashlife;
    Effort counted;
    const Referee referee = [&](Effort effort, bool whole) {
      Effort more{effort.work - counted.work, effort.generations - counted.generations};
      if (whole) {
        trial.work += more.work;
        // A lead is soon forgotten, as the pattern may turn chaotic.
        trial.behind = std::max(behind(std::exchange(more, {})), -trial.work);
        counted = effort;
      }
      const bool due = whole && progress_.running() && trial.work > trial.next_probe;
      return (behind(more) <= trial.stake && !due) || review(more);
    };
    try {
      if (cells_.tree->evolve(setup_, limit_, progress_, generation_, referee)) return;
    } catch (const Tree::Full&) {
      tree_full_at_ = generation_;
    }
    ledger_.largest_stake = std::max({ledger_.largest_stake, trial.stake, trial.behind});
    if (try_tiles()) return;
    if (tree_full_at_ == generation_) refuse_memory(limit_);
    trial.stake = 2 * (trial.stake + trial.work);
  }

  // Does the trial go on, once the rate on tiles is up to date? `more` is not in the ledger yet.
  bool review(Effort more) {
    Ledger::Trial& trial = ledger_.trial;
    const double leaves = leaf_places(*cells_.tree);
    const double moves = work_of_moving * leaves;
    const double work = trial.work + more.work;
    trial.next_probe = 2 * work + trifle;
    trial.behind += ledger_.building;  // Counting the leaves costs as much.
    if (leaves * bytes_a_leaf_on_tiles > static_cast<double>(limit_) || work < 2 * moves) {
      trial.stake = std::max(trial.stake, behind(more) + work / 2);
      return true;
    }
    const double rate_then = ledger_.tile_rate;
    const double since = static_cast<double>(generation_) - static_cast<double>(ledger_.rated_at);
    note_rate(probe_tiles());
    trial.behind -= (ledger_.tile_rate - rate_then) / 2 * std::max(since, 0.0);
    trial.work += moves;
    if (const double stake = large_stake(); stake >= 2 * ledger_.largest_stake)
      trial.stake = std::max(trial.stake, stake);
    return behind(more) <= 0.75 * trial.stake;
  }

  // The rate of a copy, once what is still has gone to sleep.
  [[nodiscard]] double probe_tiles() const {
    constexpr std::int64_t generations = 6;
    try {
      const std::unique_ptr<TileMap> tiles = tiles_of(*cells_.tree, limit_);
      std::int64_t generation = generation_ % 2;
      std::uint64_t visits = 0;
      for (int turn = 0; turn < 2; ++turn) {
        Progress quiet(generations);
        visits = tiles->evolve(setup_, limit_, quiet, generation);
      }
      return static_cast<double>(visits) / generations;
    } catch (const std::logic_error&) {  // Tiles would stop, at the limit or the last coordinate.
      return 2 * ledger_.tile_rate;
    }
  }

  void note_rate(double visits) {
    constexpr double rate_of_a_thread = 700;
    const double rate = visits / static_cast<double>(setup_.threads_for(visits, rate_of_a_thread));
    ledger_.cooling = rate < 0.97 * ledger_.tile_rate;
    ledger_.tile_rate = rate;
    ledger_.rated_at = generation_;
  }

  [[nodiscard]] double ahead() const {
    return ledger_.tile_rate * static_cast<double>(progress_.left());
  }

  // A part of what tiles have ahead. Their rate may not last, least of all that of a soup that is
  // burning out, so it is bound by the work done too.
  [[nodiscard]] double large_stake() const {
    const double done = ledger_.on_tiles + ledger_.trial.work;
    const double small_change = std::min(ahead() / 3, trifle);
    return std::max(small_change, std::min(ahead() / 6, ledger_.cooling ? done : 4 * done));
  }

  [[nodiscard]] double behind(Effort more) const {
    return ledger_.trial.behind + more.work -
           ledger_.tile_rate * static_cast<double>(more.generations);
  }

  bool try_tiles() {
    try {
      cells_.move_to_tiles(limit_);
    } catch (const OverLimit&) {
      return false;
    }
    ledger_.trial = {};
    return true;
  }

  PlaneCells& cells_;
  Ledger& ledger_;
  const Setup& setup_;
  std::size_t limit_;
  Progress& progress_;
  std::int64_t& generation_;
  bool begun_ = false;
  std::optional<std::int64_t> tree_full_at_;
};

}  // namespace

void PlaneCells::evolve_automatically(const Setup& setup, std::size_t limit, Progress& progress,
                                      std::int64_t& generation) {
  Chooser(*this, setup, limit, progress, generation).run();
}

}  // namespace simdlife::detail
