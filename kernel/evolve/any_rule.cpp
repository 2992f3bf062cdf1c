#include "evolve/any_rule.hpp"

#include <algorithm>
#include <atomic>

#include "evolve/fading.hpp"
#include "evolve/strider.hpp"

namespace simdlife::detail {
namespace {

// Going to bits and back takes about as long as so many steps, which are then this much faster.
constexpr std::int64_t fewest_on_planes = 12;
constexpr std::size_t planes_over_steps = 4;

// Takes boards of one size on, under one rule.
class RuleRunner {
 public:
  RuleRunner(const Options& options, std::size_t rows, std::size_t cols, std::int64_t generations)
      : rule_(options.rule),
        stepper_(options, rows, cols),
        cost_(Stepper::cost(rule_, rows * cols)) {
    const PanelShape shape{rows, cols, options.edge.top_bottom, options.edge.left_right};
    if (generations >= fewest_on_planes && rule_.states() > 2 && !Reach::is_one(rule_) &&
        !options.edge.is_twisted() && stepper_.threads() <= planes_over_steps &&
        Panel::can_hold(stepper_.setup(), rows) &&
        FadingPanel::memory_for(stepper_.setup(), shape, rule_.states()) <=
            allowed_memory(rows * cols)) {
      planes_.emplace(stepper_.setup(), shape, rule_.states());
    }
  }

  [[nodiscard]] const Rule& rule() const { return rule_; }

  void run(BoardView board, Progress& progress) {
    if (planes_ && progress.left() >= fewest_on_planes) return planes_->run(board, progress);
    for (Party party(stepper_.threads()); progress.running();) {
      const std::int64_t generations = progress.next_stretch(cost_);
      for (std::int64_t i = 0; i < generations; ++i) stepper_.step(board, party);
      progress.advance(generations);
    }
  }

 private:
  Rule rule_;
  Stepper stepper_;
  double cost_;
  std::optional<FadingPanel> planes_;
};

// Boards that lie one under another, checked, and dealt out to threads.
class Stack {
 public:
  Stack(ConstBoardView cells, std::size_t count, std::span<const Rule> rules,
        const Options& options, double generations)
      : cells_(cells), count_(count), rules_(rules), options_(options) {
    const Setup setup = setup_beneath(options);
    double each = 0;
    for (std::size_t i = 0; i < count; ++i) {
      check_states((*this)[i], rule(i), setup, count > 1 ? std::optional(i) : std::nullopt);
      const bool same = i != 0 && rule(i) == rule(i - 1);
      if (!same && !rules.empty()) check_range(options_for(i));
      if (!same) each = Stepper::cost(rule(i), rows() * cells.cols());
      cost_ += each;
    }
    constexpr double ns_for_a_thread = 1e5;
    threads_ = std::min(count, setup.threads_for(cost_ * generations, ns_for_a_thread));
  }

  [[nodiscard]] std::size_t rows() const { return cells_.rows() / count_; }
  [[nodiscard]] double cost() const { return cost_; }  ///< Of a generation, in nanoseconds.
  [[nodiscard]] std::size_t callers_share() const { return part_begin(count_, threads_, 1); }

  [[nodiscard]] ConstBoardView operator[](std::size_t i) const {
    return {{&cells_(i * rows(), 0), (rows() - 1) * cells_.stride() + cells_.cols()},
            rows(),
            cells_.cols(),
            cells_.stride()};
  }

  /// `task(board, runner, on_caller)`, for runs of up to so many generations, until it is false.
  template <class Task>
  void for_each(std::int64_t generations, const Task& task) const {
    std::atomic<bool> going = true;
    in_parallel(threads_, going, [&](std::size_t member) {
      const std::size_t part = threads_ - 1 - member;  // The caller is the last member.
      std::optional<RuleRunner> runner;
      for (std::size_t i = part_begin(count_, threads_, part);
           going && i < part_begin(count_, threads_, part + 1); ++i) {
        if (!runner || runner->rule() != rule(i))
          runner.emplace(options_for(i), rows(), cells_.cols(), generations);
        if (!task(i, *runner, part == 0)) going = false;
      }
    });
  }

 private:
  [[nodiscard]] const Rule& rule(std::size_t i) const {
    return rules_.empty() ? options_.rule : rules_[i];
  }

  [[nodiscard]] Options options_for(std::size_t i) const {
    return {rule(i), options_.edge, options_.backend, threads_ > 1 ? 1 : options_.threads,
            options_.tuning};
  }

  ConstBoardView cells_;
  std::size_t count_;
  std::span<const Rule> rules_;
  const Options& options_;
  double cost_ = 0;
  std::size_t threads_ = 1;
};

}  // namespace

bool needs_stepper(const Options& options, std::span<const Rule> rules) {
  return rules.empty()
             ? needs_stepper(options)
             : options.edge.is_twisted() || !std::ranges::all_of(rules, &Rule::is_classic);
}

std::int64_t evolve_any(BoardView board, std::int64_t generations, const Options& options) {
  check_states(board, options.rule, setup_beneath(options));
  check_generations(generations);
  if (board.empty()) return generations;
  Progress progress(generations, options);
  RuleRunner(options, board.rows(), board.cols(), generations).run(board, progress);
  return progress.done();
}

std::int64_t evolve_any(BatchView batch, const Counts& counts, std::span<const Rule> rules,
                        const Options& options) {
  static_cast<void>(setup_beneath(options));
  const std::int64_t longest = counts.longest();
  const std::size_t rows = batch.count() * batch.rows();
  if (rows * batch.cols() == 0) return longest;
  const Stack stack({{batch.data(), rows * batch.cols()}, rows, batch.cols()}, batch.count(), rules,
                    options, static_cast<double>(longest));
  Progress progress(longest, options);
  while (progress.running()) {
    const std::int64_t stretch =
        progress.reports() ? progress.next_stretch(stack.cost() / 8) : progress.left();
    stack.for_each(stretch, [&](std::size_t i, RuleRunner& runner, bool /*on_caller*/) {
      Progress own(std::clamp<std::int64_t>(counts[i] - progress.done(), 0, stretch));
      runner.run(batch[i], own);
      return true;
    });
    progress.advance(stretch);
  }
  return progress.done();
}

void follow_any(ConstBoardView stack, std::size_t boards, std::span<const Rule> rules,
                std::size_t frames, std::int64_t every, const Options& options,
                const TakeFrame& take) {
  const double generations = static_cast<double>(frames) * static_cast<double>(every);
  const Stack starts(stack, boards, rules, options, generations);
  constexpr double updates_a_ns = 10;
  Reporter reporter(
      options, frames * starts.callers_share(),
      updates_a_ns * starts.cost() / static_cast<double>(boards) * static_cast<double>(every));
  std::atomic<bool> going = true;
  const Options following{.on_progress = [&](double) { return going.load(); }};
  starts.for_each(every, [&](std::size_t i, RuleRunner& runner, bool on_caller) {
    Board board(starts[i]);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      Progress progress(frame == 0 ? 0 : every, on_caller ? reporter.within_step : following);
      try {
        runner.run(board, progress);
        if (progress.left() == 0) take(i * frames + frame, board, runner.rule());
        if (progress.left() != 0 || (on_caller && !reporter.steps_done())) going = false;
      } catch (...) {
        going = false;
        throw;
      }
      if (!going) return false;
    }
    return true;
  });
}

}  // namespace simdlife::detail
