// Many boards of one size, each alone or in a group.
#include <algorithm>
#include <array>
#include <atomic>
#include <deque>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <simdlife/evolve.hpp>

#include "evolve/board_engine.hpp"
#include "evolve/group.hpp"
#include "step/step.hpp"

namespace simdlife {
namespace detail {
namespace {

// A group of larger boards would leave the cache, and each fills vectors well enough alone.
constexpr std::size_t largest_group_bytes = 1 << 20;

// Boards are sorted by their counts within a share, so that most groups have just one count.
constexpr std::size_t groups_in_a_share = 8;

// Tiles keep the rule that they were made with, and under most rules rows are nearly as quick.
Method method_for(const Setup& setup, BatchView batch, std::int64_t generations, bool own_rules) {
  const Method method = best_method(setup, batch.rows(), batch.cols(), Cells::bytes, generations);
  return own_rules && method == Method::tiles ? Method::rows : method;
}

// A group with a rule for each board has the polynomial circuit.
Cost cost_of_group(const Setup& setup, BatchView batch, bool own_rules) {
  Cost cost = group_cost(setup, batch.rows(), batch.cols());
  if (own_rules) cost.each_generation = 50 + 1.6 * cost.each_generation;
  return cost;
}

/// One thread's memory, and its choice between running boards together and alone.
class BatchWorker {
 public:
  BatchWorker(const Setup& setup, BatchView batch, std::span<const Rule> rules,
              std::int64_t longest, std::size_t share, bool grouped)
      : batch_(batch),
        rules_(rules),
        group_size_(8 * setup.backend.kernels->vector_bytes),
        group_cost_(cost_of_group(setup, batch, !rules.empty())),
        setup_(setup),
        method_(method_for(setup, batch, longest, !rules.empty())),
        step_cost_(step_cost(setup, batch.rows(), batch.cols())),
        engine_cost_(cost_of(method_, setup, batch.rows(), batch.cols(), Cells::bytes)),
        engine_(setup_, batch.rows(), batch.cols(), Cells::bytes, method_, longest),
        order_(share) {
    if (grouped) group_.emplace(setup, batch, rules);
  }

  void run(std::size_t begin, std::size_t end, const Counts& counts) {
    std::span<std::size_t> order = std::span(order_).first(end - begin);
    std::iota(order.begin(), order.end(), begin);
    const auto count_of = [&](std::size_t board) { return counts[board]; };
    if (!counts.each.empty()) sort_by_count(order, counts);
    order = {std::ranges::upper_bound(order, 0, {}, count_of), order.end()};
    while (!order.empty()) {
      const auto boards = order.first(std::min(order.size(), group_size_));
      const std::size_t together = group_ ? worth_grouping(boards, counts) : 0;
      if (together != 0) group_->run(boards.first(together), counts);
      for (const std::size_t board : boards.subspan(together)) run_alone(board, counts[board]);
      order = order.subspan(boards.size());
    }
  }

 private:
  // The engine suits the longest run, and may not repay a short one.
  void run_alone(std::size_t board, std::int64_t generations) {
    if (!rules_.empty()) setup_.change_rule(rules_[board]);
    // With a rule for each board, the engine takes only Life-like ones.
    if ((!rules_.empty() && setup_.rule.lookup != nullptr) ||
        step_cost_.total(generations) < engine_cost_.total(generations)) {
      return step(batch_[board], setup_, generations);
    }
    Progress progress(generations);
    engine_.run(batch_[board], progress);
  }

  // Equal counts stay in address order. The usual few small counts need no comparisons.
  static void sort_by_count(std::span<std::size_t> order, const Counts& counts) {
    constexpr std::int64_t few = 256;
    const auto own = counts.each.subspan(order.front(), order.size());
    if (std::ranges::max(own) >= few) {
      std::ranges::sort(order, {},
                        [&](std::size_t board) { return std::pair(counts[board], board); });
      return;
    }
    std::array<std::size_t, few + 1> next{};
    for (const std::int64_t count : own) ++next[static_cast<std::size_t>(count) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());
    std::size_t board = order.front();
    for (const std::int64_t count : own) order[next[static_cast<std::size_t>(count)]++] = board++;
  }

  // A group costs what its longest run does, so a few very long ones are better off alone.
  [[nodiscard]] std::size_t worth_grouping(std::span<const std::size_t> boards,
                                           const Counts& counts) const {
    const auto cost_alone = [&](std::int64_t count) {
      return std::min(step_cost_.total(count), engine_cost_.total(count));
    };
    if (const std::int64_t count = counts[boards.back()]; counts[boards.front()] == count) {
      const double apart = cost_alone(count) * static_cast<double>(boards.size());
      return group_cost_.total(count) < apart ? boards.size() : 0;
    }
    std::size_t best = 0;
    double best_saving = 0;
    double alone = 0;
    for (std::size_t i = 0; i < boards.size(); ++i) {
      alone += cost_alone(counts[boards[i]]);
      const double saving = alone - group_cost_.total(counts[boards[i]]);
      if (saving > best_saving) {
        best = i + 1;
        best_saving = saving;
      }
    }
    return best;
  }

  BatchView batch_;
  std::span<const Rule> rules_;
  std::size_t group_size_;
  Cost group_cost_;
  Setup setup_;
  Method method_;
  Cost step_cost_;
  Cost engine_cost_;
  BoardEngine engine_;
  std::optional<Group> group_;
  std::vector<std::size_t> order_;
};

void run_batch(BatchView batch, const Counts& counts, std::span<const Rule> rules,
               const Options& options) {
  Setup setup(options);
  setup.from_memory = batch.count() * batch.rows() * batch.cols() > 4 << 20;
  const bool own_rules = !rules.empty();
  if (own_rules) setup.change_rule(Rule(0, 0));  // For the costs: one with no circuit of its own.
  std::int64_t longest = counts.all;
  double generations = static_cast<double>(counts.all) * static_cast<double>(batch.count());
  for (const std::int64_t count : counts.each) {
    check_generations(count);
    longest = std::max(longest, count);
    generations += static_cast<double>(count);
  }
  const std::size_t cells = batch.rows() * batch.cols();
  if (batch.count() == 0 || cells == 0 || longest == 0) return;
  if (counts.all == 1 && !own_rules && steps_by_eights(batch, setup))
    return step_by_eights(batch, setup);

  const std::size_t vector_bytes = setup.backend.kernels->vector_bytes;
  const auto boards = static_cast<double>(batch.count());
  const auto groups = static_cast<double>(divide_up(batch.count(), 8 * vector_bytes));
  const auto mean = static_cast<std::int64_t>(std::min(generations / boards, 1e18));
  const double together = cost_of_group(setup, batch, own_rules).total(mean);
  const Method method = method_for(setup, batch, mean, own_rules);
  const double alone = cost_of(method, setup, batch.rows(), batch.cols(), Cells::bytes).total(mean);
  const bool small = cells >= 8 && cells <= largest_group_bytes / vector_bytes &&
                     (setup.rule.lookup == nullptr || batch.cols() <= longest_table_line) &&
                     std::ranges::all_of(rules, &Rule::is_life_like);
  std::size_t threads = setup.threads_for(
      small ? std::min(groups * together, boards * alone) : boards * alone, thread_cost(setup));

  // With fewer groups than threads, the idle threads may make up for the half-empty vectors.
  const auto workers_wanted = static_cast<double>(threads);
  const bool grouped =
      small && (groups >= workers_wanted || together < boards * alone / workers_wanted);
  const std::size_t unit = grouped ? 8 * vector_bytes : 1;
  const std::size_t units = divide_up(batch.count(), unit);

  // Threads take whole boards, unless there are too few of those to go round.
  Setup each = setup;
  if (grouped || units >= threads) {
    each.threads = 1;
    threads = std::min(threads, units);
  } else {
    threads = 1;
  }

  const std::size_t share =
      unit * std::clamp<std::size_t>(units / (4 * threads), 1, grouped ? groups_in_a_share : 1);
  std::deque<BatchWorker> workers;
  for (std::size_t i = 0; i < threads; ++i) {
    workers.emplace_back(each, batch, rules, longest, share, grouped);
  }
  std::atomic<std::size_t> taken = 0;
  in_parallel(threads, [&](std::size_t thread) {
    for (std::size_t begin = 0; (begin = taken.fetch_add(share)) < batch.count();) {
      workers[thread].run(begin, std::min(begin + share, batch.count()), counts);
    }
  });
}

// A stretch is long enough to repay its packing, unless that would hold up a report for long.
void run_with_reports(BatchView batch, const Counts& counts, std::span<const Rule> rules,
                      const Options& options) {
  if (!options.on_progress || batch.count() * batch.rows() * batch.cols() == 0) {
    return run_batch(batch, counts, rules, options);
  }
  static_cast<void>(Setup(options));
  std::int64_t longest = counts.all;
  for (const std::int64_t count : counts.each) {
    check_generations(count);
    longest = std::max(longest, count);
  }
  const double cost =
      static_cast<double>(batch.count() * (batch.rows() * batch.cols() + 512)) / 100;
  const auto least = static_cast<std::int64_t>(std::clamp(2e8 / cost, 16.0, 1024.0));
  std::vector<std::int64_t> parts(counts.each.size());
  for (Progress progress(longest, options); progress.running();) {
    const std::int64_t stretch =
        std::min(std::max(progress.next_stretch(cost), least), progress.left());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = std::clamp<std::int64_t>(counts.each[i] - progress.done(), 0, stretch);
    }
    run_batch(batch, {parts, parts.empty() ? stretch : 0}, rules, options);
    progress.advance(stretch);
  }
}

void check_one_each(BatchView batch, std::size_t given, const char* what) {
  if (given == batch.count()) return;
  throw std::invalid_argument("the batch has " + std::to_string(batch.count()) +
                              " boards, but there are " + std::to_string(given) + what);
}

}  // namespace
}  // namespace detail

void evolve_batch(BatchView batch, std::int64_t generations, const Options& options) {
  detail::check_generations(generations);
  detail::run_with_reports(batch, {{}, generations}, {}, options);
}

void evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                  const Options& options) {
  detail::check_one_each(batch, generations.size(), " counts of generations");
  detail::run_with_reports(batch, {generations}, {}, options);
}

void evolve_batch(BatchView batch, std::int64_t generations, std::span<const Rule> rules,
                  const Options& options) {
  detail::check_generations(generations);
  detail::check_one_each(batch, rules.size(), " rules");
  detail::run_with_reports(batch, {{}, generations}, rules, options);
}

void evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                  std::span<const Rule> rules, const Options& options) {
  detail::check_one_each(batch, generations.size(), " counts of generations");
  detail::check_one_each(batch, rules.size(), " rules");
  detail::run_with_reports(batch, {generations}, rules, options);
}

}  // namespace simdlife
