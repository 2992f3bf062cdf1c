#include "evolve/batch_job.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <numeric>
#include <optional>
#include <vector>

#include "choice/geometry.hpp"
#include "evolve/board_engine.hpp"
#include "evolve/rule_sorting.hpp"
#include "step/step.hpp"

namespace simdlife::detail {
namespace {

// Boards are sorted by their counts within a share, so that most groups have just one count.
constexpr std::size_t groups_in_a_share = 8;

// Threads that take at least this many shares each end at about the same time.
constexpr std::size_t shares_a_thread = 4;

// Nanoseconds of a board's run that repay sorting it by its Life-like rule, which takes about 15.
constexpr double worth_sorting = 40;

// Nanoseconds to make a Lot for a Life-like rule and for a table. That is spent only on boards that
// take `worth_looking` times as long without it.
constexpr double lot_cost = 500;
constexpr double table_lot_cost = 10000;
constexpr double worth_looking = 8;

// No circuit is this many times as quick as the polynomial one, so an emptier group never pays.
constexpr std::size_t emptiest_group = 4;

/// Boards that run in one way. They have one rule, unless they are `mixed`: then all have
/// Life-like ones, or none has, and the setup's only stands for their kind.
struct Lot {
  Lot(const Setup& common, const Rule& rule, bool mixed_rules, const BatchJob& job)
      : setup(common), mixed(mixed_rules), mean(job.mean) {
    if (rule != setup.whole_rule()) setup.change_rule(rule);
    Load load = load_of(job.batch);
    load.mixed = mixed;
    const auto part = [&](Method way, double share) {
      const Cost all = cost_of(way, setup, load);
      return Cost{share * all.once, share * all.each_generation};
    };
    const double one = 1 / static_cast<double>(load.boards);
    const bool apart = job.method != Method::automatic && job.method != Method::groups;
    method = step_method = apart ? job.method : best_for_steps(setup, load);
    steps = engine = part(method, one);
    alone = steps.total(mean);
    if (mixed && !rule.is_life_like()) return;  // Only `step` takes a table as it is.
    if (apart) {
      if (method != Method::bands && method != Method::decks) steps.once = HUGE_VAL;
      return;
    }
    static_cast<void>(setup.circuit());
    method = best_for_one(setup, load, job.longest);
    engine = part(method, one);
    alone = (mean == job.longest ? engine : part(best_for_one(setup, load, mean), one)).total(mean);
    grouped = can_run(Method::groups, setup, load);
    load.boards = round_up(load.boards, group_size());
    const std::size_t groups = load.boards / group_size();
    if (grouped) group = part(Method::groups, 1 / static_cast<double>(groups));
  }

  [[nodiscard]] std::size_t group_size() const { return detail::group_size(setup); }
  [[nodiscard]] std::size_t unit() const { return grouped ? group_size() : 1; }

  /// For so many boards, in nanoseconds.
  [[nodiscard]] double cost(std::size_t count) const {
    const double apart = alone * static_cast<double>(count);
    if (!grouped) return apart;
    return std::min(apart, group.total(mean) * static_cast<double>(divide_up(count, group_size())));
  }
  /// For one more among many.
  [[nodiscard]] double cost_of_one() const { return cost(unit()) / static_cast<double>(unit()); }

  Setup setup;
  bool mixed;
  std::int64_t mean;
  Method method;
  Method step_method;
  Cost steps{};
  Cost engine{};
  Cost group{};
  double alone = 0;
  bool grouped = false;
  std::size_t size = 0;
  std::vector<std::size_t> boards;  ///< Empty if it is the whole batch.
};

// A rule has a lot of its own if that is quicker than leaving its boards in a mixed one.
std::vector<Lot> lots_of(const Setup& setup, const BatchJob& job) {
  const std::span<const Rule> rules = job.rules;
  std::vector<Lot> lots;
  // Rule(0, 0) is one with no circuit of its own.
  lots.emplace_back(setup, rules.empty() ? setup.whole_rule() : Rule(0, 0), !rules.empty(), job);
  const auto table = std::ranges::find_if_not(rules, &Rule::is_life_like);
  if (table != rules.end()) lots.emplace_back(setup, *table, true, job);

  // For Life-like rules and for tables: a board's cost in the mixed lot, and the fewest boards that
  // could repay a lot of their own.
  const std::array each{lots.front().cost_of_one(), lots.back().cost_of_one()};
  const auto repaying = [](double cost, double board) {
    return 1 + static_cast<std::size_t>(worth_looking * cost / board);
  };
  const std::array fewest{std::max(repaying(lot_cost, each[0]),
                                   each[0] < lots[0].alone ? lots[0].unit() / emptiest_group : 0),
                          repaying(table_lot_cost, each[1])};
  if (table == rules.end() &&
      (rules.empty() || each[0] < worth_sorting || !may_share_a_rule(rules, fewest[0]))) {
    lots[0].size = job.batch.count();
    return lots;
  }

  const BoardsByRule sorted(rules);
  for (std::size_t i = 0; i < sorted.rule_count(); ++i) {
    const std::span<const std::size_t> boards = sorted.boards_of(i);
    const Rule& rule = rules[boards.front()];
    const std::size_t kind = rule.is_life_like() ? 0 : 1;
    const double mixed = each[kind] * static_cast<double>(boards.size());
    std::size_t lot = kind;
    if (boards.size() >= fewest[kind]) {
      if (const Lot own(setup, rule, false, job); own.cost(boards.size()) < mixed) {
        lot = lots.size();
        lots.push_back(own);
      }
    }
    for (const std::size_t board : boards) lots[lot].boards.push_back(board);
    lots[lot].size += boards.size();
  }
  return lots;
}

/// Some of a lot's boards, for one thread to take.
struct Share {
  const Lot* lot;
  std::size_t begin;
  std::size_t end;
};

/// One thread's memory, and its choice between running boards together and alone.
class BatchWorker {
 public:
  BatchWorker(const BatchJob& job, std::span<const Lot> lots, std::size_t largest_share)
      : job_(job), order_(largest_share) {
    // An engine that is made for a table takes any rule, so those come first.
    for (const bool life_like : {false, true}) {
      for (const Lot& lot : lots) {
        if (lot.size == 0 || lot.setup.whole_rule().is_life_like() != life_like) continue;
        if (lot.grouped && !group_) group_.emplace(lot.setup, job.batch, job.rules);
        if (engine_for(lot)) continue;
        engine_for(lot).emplace(setup_.emplace(lot.setup), load_of(job.batch), lot.method,
                                job.longest);
      }
    }
  }

  void run(const Share& share) {
    if (lot_ != share.lot) {
      lot_ = share.lot;
      setup_.emplace(lot_->setup);
      if (lot_->grouped) group_->take_rule(*setup_, lot_->mixed);
    }
    const Counts& counts = job_.counts;
    const auto count_of = [&](std::size_t board) { return counts[board]; };
    std::span<const std::size_t> order = sorted_by_count(share);
    order = {std::ranges::upper_bound(order, 0, {}, count_of), order.end()};
    while (!order.empty()) {
      const auto boards = order.first(std::min(order.size(), lot_->group_size()));
      const std::size_t together = lot_->grouped ? worth_grouping(boards, counts) : 0;
      if (together != 0) group_->run(boards.first(together), counts);
      for (const std::size_t board : boards.subspan(together)) run_alone(board, counts[board]);
      order = order.subspan(boards.size());
    }
  }

 private:
  std::optional<BoardEngine>& engine_for(const Lot& lot) {
    return engines_.at(static_cast<std::size_t>(lot.method));
  }

  // The engine suits the longest run, and may not repay a short one.
  void run_alone(std::size_t board, std::int64_t generations) {
    if (lot_->mixed) setup_->change_rule(job_.rules[board]);
    if (lot_->steps.total(generations) <= lot_->engine.total(generations)) {
      if (lot_->step_method == Method::decks) fetch(board + 1);
      return step(job_.batch[board], *setup_, generations, lot_->step_method);
    }
    Progress progress(generations);
    engine_for(*lot_)->run(job_.batch[board], progress);
  }

  // The prefetchers cannot follow a deck's eight short streams.
  void fetch(std::size_t board) const {
    constexpr std::size_t largest = 1 << 16;
    const std::size_t bytes = job_.batch.rows() * job_.batch.cols();
    if (board == job_.batch.count() || bytes > largest ||
        job_.batch.count() * bytes <= setup_->knobs.wave_from_kib << 10)
      return;
    for (std::size_t at = 0; at < bytes; at += cache_line)
      prefetch_line<2>(job_.batch.data() + board * bytes + at);
  }

  // Equal counts stay in their order. The usual few small counts need no comparisons.
  std::span<const std::size_t> sorted_by_count(const Share& share) {
    constexpr std::int64_t few = 256;
    const Counts& counts = job_.counts;
    const std::span<std::size_t> order = std::span(order_).first(share.end - share.begin);
    const auto board_at = [&](std::size_t i) {
      return lot_->boards.empty() ? share.begin + i : lot_->boards[share.begin + i];
    };
    if (counts.each.empty() || job_.longest >= few) {
      for (std::size_t i = 0; i < order.size(); ++i) order[i] = board_at(i);
      if (counts.each.empty()) return order;
      if (std::ranges::any_of(order, [&](std::size_t board) { return counts[board] >= few; })) {
        std::ranges::sort(order, {},
                          [&](std::size_t board) { return std::pair(counts[board], board); });
        return order;
      }
    }
    const auto count_at = [&](std::size_t i) {
      return static_cast<std::size_t>(counts.each[board_at(i)]);
    };
    std::array<std::size_t, few + 1> next{};
    for (std::size_t i = 0; i < order.size(); ++i) ++next[count_at(i) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (std::size_t i = 0; i < order.size(); ++i) order[next[count_at(i)]++] = board_at(i);
    return order;
  }

  // A group costs what its longest run does, so a few very long ones are better off alone.
  [[nodiscard]] std::size_t worth_grouping(std::span<const std::size_t> boards,
                                           const Counts& counts) const {
    if (job_.method == Method::groups &&
        boards.size() >= std::min(lot_->size, lot_->group_size())) {
      return boards.size();
    }
    const auto cost_alone = [&](std::int64_t count) {
      return std::min(lot_->steps.total(count), lot_->engine.total(count));
    };
    if (const std::int64_t count = counts[boards.back()]; counts[boards.front()] == count) {
      const double apart = cost_alone(count) * static_cast<double>(boards.size());
      return lot_->group.total(count) < apart ? boards.size() : 0;
    }
    std::size_t best = 0;
    double best_saving = 0;
    double alone = 0;
    for (std::size_t i = 0; i < boards.size(); ++i) {
      alone += cost_alone(counts[boards[i]]);
      const double saving = alone - lot_->group.total(counts[boards[i]]);
      if (saving > best_saving) {
        best = i + 1;
        best_saving = saving;
      }
    }
    return best;
  }

  const BatchJob& job_;
  const Lot* lot_ = nullptr;
  std::optional<Setup> setup_;  // A copy of the lot's. The engines follow its rule.
  std::array<std::optional<BoardEngine>, method_names.size()> engines_;  // One for each method.
  std::optional<Group> group_;
  std::vector<std::size_t> order_;
};

}  // namespace

void run_job(const Setup& setup, const BatchJob& job) {
  std::vector<Lot> lots = lots_of(setup, job);
  double work = 0;
  for (const Lot& lot : lots) work += lot.cost(lot.size);
  std::size_t threads = threads_for_work(setup, work);

  std::size_t units = 0;
  bool grouped = false;
  for (Lot& lot : lots) {
    // With fewer groups than threads, the idle threads may make up for the half-empty vectors.
    const double wanted = static_cast<double>(threads) * (lot.cost(lot.size) + 1) / (work + 1);
    if (job.method == Method::automatic &&
        static_cast<double>(divide_up(lot.size, lot.group_size())) < wanted &&
        lot.group.total(job.mean) * wanted >= static_cast<double>(lot.size) * lot.alone) {
      lot.grouped = false;
    }
    grouped |= lot.grouped;
    units += divide_up(lot.size, lot.unit());
  }

  // Threads take whole boards, unless there are too few of those to go round.
  const bool whole_boards = grouped || units >= threads;
  threads = whole_boards ? std::min(threads, units) : 1;
  const std::size_t units_in_a_share =
      std::max<std::size_t>(units / (shares_a_thread * threads), 1);
  std::vector<Share> shares;
  std::size_t largest_share = 0;
  for (Lot& lot : lots) {
    if (whole_boards) lot.setup.threads = 1;
    // Boards that go alone are taken singly, unless they are too brief to be worth a share each.
    const auto brief = static_cast<std::size_t>(thread_cost(setup) / (lot.alone + 1));
    const std::size_t most = lot.grouped ? groups_in_a_share : 1 + brief;
    const std::size_t share = lot.unit() * std::min(units_in_a_share, most);
    for (std::size_t begin = 0; begin < lot.size; begin += share) {
      shares.push_back({&lot, begin, std::min(begin + share, lot.size)});
    }
    largest_share = std::max(largest_share, std::min(share, lot.size));
  }

  std::deque<BatchWorker> workers;
  for (std::size_t i = 0; i < threads; ++i) workers.emplace_back(job, lots, largest_share);
  std::atomic<std::size_t> taken = 0;
  in_parallel(threads, [&](std::size_t thread) {
    for (std::size_t i = 0; (i = taken++) < shares.size();) workers[thread].run(shares[i]);
  });
}

}  // namespace simdlife::detail
