// Deals the boards out to threads, with those of one rule together.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <limits>
#include <mutex>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <simdlife/history.hpp>

#include "evolve/any_rule.hpp"
#include "evolve/column.hpp"
#include "evolve/counters.hpp"
#include "evolve/rule_sorting.hpp"

namespace simdlife {
namespace detail {
namespace {

constexpr std::chrono::milliseconds between_population_reports(10);

struct CountingJob {
  ConstBoardView stack;  ///< The boards, one under another. If there are several, it has no gaps.
  std::size_t boards;
  std::span<const Rule> rules;
  Series series;
  std::uint64_t* counts;
};

/// Up to a group of boards, which have one rule or, if they are `mixed`, Life-like ones.
struct Handful {
  std::span<const std::size_t> boards;
  bool mixed;
};

// `order` receives the boards that the handfuls point to.
std::vector<Handful> handfuls_of(const CountingJob& job, std::size_t size,
                                 std::vector<std::size_t>& order) {
  std::vector<Handful> handfuls;
  order.reserve(job.boards);
  const auto deal = [&](std::span<const std::size_t> boards, bool mixed) {
    const std::size_t first = order.size();
    order.insert(order.end(), boards.begin(), boards.end());
    for (std::size_t at = first; at < order.size(); at += size) {
      handfuls.push_back({std::span(order).subspan(at, std::min(size, order.size() - at)), mixed});
    }
  };
  std::vector<std::size_t> rest(job.rules.empty() ? job.boards : 0);
  std::iota(rest.begin(), rest.end(), std::size_t{0});
  const BoardsByRule sorted(job.rules);
  for (std::size_t i = 0; i < sorted.rule_count(); ++i) {
    const std::span<const std::size_t> boards = sorted.boards_of(i);
    if (2 * boards.size() >= size || !job.rules[boards.front()].is_life_like()) {
      deal(boards, false);
    } else {
      rest.insert(rest.end(), boards.begin(), boards.end());
    }
  }
  deal(rest, !job.rules.empty());
  return handfuls;
}

/// One thread's memory, and its choice between counting boards together and alone.
class CountingWorker {
 public:
  CountingWorker(const Setup& setup, const CountingJob& job) : setup_(setup), job_(job) {}

  /// Returns false if `report`, which gets the part that is done, stopped it.
  bool run(const Handful& handful, const std::function<bool(double)>& report) {
    const Series& series = job_.series;
    const auto boards = static_cast<double>(handful.boards.size());
    take_rule_of(handful.boards.front());
    if (boards > 1 && GroupCounter::takes(setup_, series) &&
        GroupCounter::cost(setup_, series) < boards * BoardCounter::cost(setup_, series)) {
      // The group only reads them.
      const std::span cells(const_cast<std::uint8_t*>(job_.stack.data()),
                            job_.stack.rows() * series.cols);
      const BatchView batch(cells, job_.boards, series.rows, series.cols);
      if (!together_) together_.emplace(setup_, series, batch, job_.rules);
      return together_->run(setup_, handful.mixed, handful.boards, job_.counts,
                            {.on_progress = report});
    }
    double done = 0;
    const Options each{.on_progress = [&](double part) { return report((done + part) / boards); }};
    for (const std::size_t board : handful.boards) {
      take_rule_of(board);
      if (!alone_) alone_.emplace(setup_, series);
      const std::size_t stride = job_.stack.stride();
      const std::span cells(job_.stack.row(board * series.rows).data(),
                            (series.rows - 1) * stride + series.cols);
      const ConstBoardView start(cells, series.rows, series.cols, stride);
      if (!alone_->run(start, job_.counts + board * series.count, each)) return false;
      ++done;
    }
    return true;
  }

 private:
  void take_rule_of(std::size_t board) {
    if (job_.rules.empty() || job_.rules[board] == setup_.whole_rule()) return;
    alone_.reset();
    setup_.change_rule(job_.rules[board]);
  }

  Setup setup_;
  const CountingJob& job_;
  std::optional<BoardCounter> alone_;
  std::optional<GroupCounter> together_;
};

/// Threads take handfuls in turn. The caller's reports, until the last of them has finished.
class CountingRun {
 public:
  CountingRun(std::span<const Handful> handfuls, const Options& options)
      : handfuls_(handfuls), report_(options.on_progress) {}

  void work(CountingWorker&& worker, bool is_caller) {
    try {
      const std::function<bool(double)> going_on = [&](double part) {
        return is_caller ? report(part) : going_.load();
      };
      for (std::size_t i = 0; going_ && (i = taken_++) < handfuls_.size();) {
        if (!worker.run(handfuls_[i], going_on)) break;
        count_one_finished();
        going_on(0);
      }
      while (is_caller && report_ && going_ && !finishes_soon()) report(0);
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      error_ = std::current_exception();
      going_ = false;
    }
  }

  void finish() const {
    if (error_) std::rethrow_exception(error_);
    if (report_ && going_ && reported_ < 1) report_(1);
  }

 private:
  void count_one_finished() {
    const std::scoped_lock lock(mutex_);
    if (++finished_ == handfuls_.size()) all_finished_.notify_one();
  }

  bool finishes_soon() {
    std::unique_lock lock(mutex_);
    return all_finished_.wait_for(lock, between_population_reports,
                                  [&] { return finished_ == handfuls_.size(); });
  }

  bool report(double own_part) {
    if (!report_ || std::chrono::steady_clock::now() < next_report_) return going_;
    reported_ = (static_cast<double>(finished_) + own_part) / static_cast<double>(handfuls_.size());
    if (!report_(reported_)) going_ = false;
    next_report_ = std::chrono::steady_clock::now() + between_population_reports;
    return going_;
  }

  std::span<const Handful> handfuls_;
  const std::function<bool(double)>& report_;
  std::chrono::steady_clock::time_point next_report_;
  double reported_ = 0;
  std::atomic<bool> going_ = true;
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::size_t> finished_ = 0;
  std::mutex mutex_;
  std::condition_variable all_finished_;
  std::exception_ptr error_;
};

void run_counting(const CountingJob& job, const Options& options) {
  Setup setup(options);
  const Series& series = job.series;
  if (is_column(series.rows, series.cols, options.edge)) {
    std::vector<std::uint8_t> copy;
    std::vector<Rule> rules(job.rules.size());
    std::ranges::transform(job.rules, rules.begin(), transposed);
    return run_counting({columns_as_rows(job.stack, series.rows, copy),
                         job.boards,
                         rules,
                         {1, series.rows, series.count, series.every, series.changes},
                         job.counts},
                        transposed_options(options));
  }

  // As in `trajectory`, an update of a packed cell is a quarter of one of a byte.
  const double updates = static_cast<double>(job.stack.rows() * series.cols) *
                         (1 + static_cast<double>(series.generations()) / 4);
  std::size_t threads = setup.threads_for(updates, static_cast<double>(setup.knobs.thread_cells));
  // Threads take whole boards, unless those are large and too few to go round.
  const bool small = GroupCounter::takes(setup, series);
  threads = small || job.boards >= threads ? std::min(threads, job.boards) : 1;
  if (threads > 1) setup.threads = 1;
  const std::size_t group = small ? 8 * setup.backend.kernels->vector_bytes : 1;

  std::vector<std::size_t> order;
  const std::vector<Handful> handfuls =
      handfuls_of(job, std::min(group, divide_up(job.boards, threads)), order);
  CountingRun run(handfuls, options);
  in_parallel(threads, [&](std::size_t member) {
    run.work(CountingWorker(setup, job), member + 1 == threads);
  });
  run.finish();
}

void count_boards(ConstBoardView stack, std::size_t boards, std::span<const Rule> rules,
                  std::span<std::uint64_t> counts, std::int64_t every, const Options& options,
                  bool changes = false) {
  static_cast<void>(setup_beneath(options));
  check_generations(every);
  if (boards == 0 ? !counts.empty() : counts.size() % boards != 0) {
    throw std::invalid_argument(std::to_string(counts.size()) + " counts do not divide among " +
                                std::to_string(boards) + " boards");
  }
  if (counts.empty()) return;
  const std::size_t each = counts.size() / boards;
  if (every != 0 &&
      static_cast<std::int64_t>(each - 1) > std::numeric_limits<std::int64_t>::max() / every) {
    throw std::invalid_argument(std::to_string(each) + " counts, " + std::to_string(every) +
                                " generations apart, go past generation 2^63 - 1");
  }
  if (stack.empty()) return static_cast<void>(std::ranges::fill(counts, 0));
  if (needs_stepper(options, rules)) {
    std::vector<Board> before(changes ? boards : 0);
    const auto take = [&](std::size_t i, ConstBoardView cells, const Rule& rule) {
      if (!changes) return static_cast<void>(counts[i] = population(cells, rule));
      Board& old = before[i / each];
      for (std::size_t k = 0; k < old.rows() * old.cols(); ++k) old.data()[k] ^= cells.data()[k];
      counts[i] = population(old, rule);
      old = (i + 1) % each != 0 ? Board(cells) : Board();
    };
    return follow_any(stack, boards, rules, each, every, options, take);
  }
  Options own = options;
  if (!rules.empty()) own.rule = rules.front();
  run_counting({stack,
                boards,
                rules,
                {stack.rows() / boards, stack.cols(), each, every, changes},
                counts.data()},
               own);
  for (std::size_t i = 0; changes && i < boards; ++i) counts[i * each] = 0;
}

void check_rule_count(ConstBatchView batch, std::span<const Rule> rules) {
  if (rules.size() == batch.count()) return;
  throw std::invalid_argument("the batch has " + std::to_string(batch.count()) +
                              " boards, but there are " + std::to_string(rules.size()) + " rules");
}

ConstBoardView stack_of(ConstBatchView batch) {
  const std::size_t rows = batch.count() * batch.rows();
  return {{batch.data(), rows * batch.cols()}, rows, batch.cols()};
}

}  // namespace
}  // namespace detail

void populations(ConstBoardView start, std::span<std::uint64_t> counts, const Options& options) {
  populations(start, counts, 1, options);
}

void populations(ConstBoardView start, std::span<std::uint64_t> counts, std::int64_t every,
                 const Options& options) {
  detail::count_boards(start, 1, {}, counts, every, options);
}

void populations_batch(ConstBatchView start, std::span<std::uint64_t> counts, std::int64_t every,
                       const Options& options) {
  detail::count_boards(detail::stack_of(start), start.count(), {}, counts, every, options);
}

void populations_batch(ConstBatchView start, std::span<std::uint64_t> counts, std::int64_t every,
                       std::span<const Rule> rules, const Options& options) {
  detail::check_rule_count(start, rules);
  detail::count_boards(detail::stack_of(start), start.count(), rules, counts, every, options);
}

void changes(ConstBoardView start, std::span<std::uint64_t> counts, const Options& options) {
  detail::count_boards(start, 1, {}, counts, 1, options, true);
}

void changes_batch(ConstBatchView start, std::span<std::uint64_t> counts, const Options& options,
                   std::span<const Rule> rules) {
  if (!rules.empty()) detail::check_rule_count(start, rules);
  detail::count_boards(detail::stack_of(start), start.count(), rules, counts, 1, options, true);
}

}  // namespace simdlife
