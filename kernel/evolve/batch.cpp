// Many boards of one size, in stretches between reports.
#include <algorithm>
#include <new>
#include <stdexcept>
#include <string>
#include <vector>

#include <simdlife/evolve.hpp>

#include "choice/contest.hpp"
#include "evolve/any_rule.hpp"
#include "evolve/batch_job.hpp"
#include "step/step.hpp"

namespace simdlife {
namespace detail {
namespace {

// A stretch is long enough to repay its packing, unless that would hold up a report for so long.
constexpr double longest_stretch_ns = 2e8;
constexpr double fewest_in_a_stretch = 16;
constexpr double enough_in_a_stretch = 1024;

class BatchRun {
 public:
  BatchRun(BatchView batch, std::span<const Rule> rules, const Options& options)
      : batch_(batch), rules_(rules), options_(options), setup_(options) {}

  std::int64_t run(const Counts& counts) {
    const std::int64_t longest = counts.longest();
    if (batch_.count() * batch_.rows() * batch_.cols() == 0 || longest == 0) return longest;
    if (!options_.on_progress) {
      run_stretch(counts, longest);
      return longest;
    }

    const Load load = load_of(batch_);
    const double cost = cost_of(best_method(setup_, load, longest), setup_, load).each_generation;
    const auto least = static_cast<std::int64_t>(
        std::clamp(longest_stretch_ns / cost, fewest_in_a_stretch, enough_in_a_stretch));
    std::vector<std::int64_t> parts(counts.each.size());
    Progress progress(longest, options_);
    while (progress.running()) {
      const std::int64_t stretch =
          std::min(std::max(progress.next_stretch(cost), least), progress.left());
      for (std::size_t i = 0; i < parts.size(); ++i) {
        parts[i] = std::clamp<std::int64_t>(counts.each[i] - progress.done(), 0, stretch);
      }
      run_stretch({parts, parts.empty() ? stretch : 0}, stretch);
      progress.advance(stretch);
    }
    return progress.done();
  }

 private:
  // Boards with one rule and one count all go the same way, which the clock can judge.
  void run_stretch(const Counts& counts, std::int64_t longest) {
    const Load load = load_of(batch_);
    if (!counts.each.empty() || !rules_.empty()) {
      run_by(Method::automatic, counts, longest);
    } else if (Contest& contest = Contest::of(setup_, load, longest); contest.rests(longest)) {
      run_by(contest.leader(), counts, longest);
    } else {
      Progress progress(longest);
      Contest::hold(setup_, load, progress, [&](Method method) {
        const std::int64_t count = progress.left();
        progress.advance(count);
        return run_by(method, {{}, count}, count);
      });
    }
  }

  // Once a cell is written it is too late to throw, so with no memory this takes steps, and
  // returns false.
  bool run_by(Method method, const Counts& counts, std::int64_t longest) {
    double sum = 0;
    for (const std::int64_t count : counts.each) sum += static_cast<double>(count);
    const auto mean =
        static_cast<std::int64_t>(std::min(sum / static_cast<double>(batch_.count()), 1e18));
    try {
      if (method == Method::eights) {
        for (std::int64_t i = 0; i < longest; ++i) step_by_eights(batch_, setup_);
      } else {
        run_job(setup_, {batch_, counts, rules_, counts.all + mean, longest, method});
      }
      begun_ = true;
      return true;
    } catch (const std::bad_alloc&) {
      if (!begun_) throw;
    }
    Setup own = setup_;
    for (std::size_t i = 0; i < batch_.count(); ++i) {
      if (!rules_.empty()) own.change_rule(rules_[i]);
      step(batch_[i], own, counts[i]);
    }
    return false;
  }

  BatchView batch_;
  std::span<const Rule> rules_;
  const Options& options_;
  Setup setup_;
  bool begun_ = false;
};

std::int64_t run_batch(BatchView batch, const Counts& counts, std::span<const Rule> rules,
                       const Options& options) {
  if (needs_stepper(options, rules)) return evolve_any(batch, counts, rules, options);
  if (options.rule.is_classic()) return BatchRun(batch, rules, options).run(counts);
  Options others = options;
  others.rule = {};
  return BatchRun(batch, rules, others).run(counts);
}

void check_one_each(BatchView batch, std::size_t given, const char* what) {
  if (given == batch.count()) return;
  throw std::invalid_argument("the batch has " + std::to_string(batch.count()) +
                              " boards, but there are " + std::to_string(given) + what);
}

}  // namespace
}  // namespace detail

std::int64_t evolve_batch(BatchView batch, std::int64_t generations, const Options& options) {
  return detail::run_batch(batch, {{}, generations}, {}, options);
}

std::int64_t evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                          const Options& options) {
  detail::check_one_each(batch, generations.size(), " counts of generations");
  return detail::run_batch(batch, {generations}, {}, options);
}

std::int64_t evolve_batch(BatchView batch, std::int64_t generations, std::span<const Rule> rules,
                          const Options& options) {
  detail::check_one_each(batch, rules.size(), " rules");
  return detail::run_batch(batch, {{}, generations}, rules, options);
}

std::int64_t evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                          std::span<const Rule> rules, const Options& options) {
  detail::check_one_each(batch, generations.size(), " counts of generations");
  detail::check_one_each(batch, rules.size(), " rules");
  return detail::run_batch(batch, {generations}, rules, options);
}

}  // namespace simdlife
