// Many boards of one size. Small ones run in groups, with each bit of a vector a different board.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <deque>
#include <numeric>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <simdlife/evolve.hpp>

#include "evolve/board_engine.hpp"
#include "step/step.hpp"

namespace simdlife {
namespace detail {
namespace {

// A group of larger boards would leave the cache, and each fills vectors well enough alone.
constexpr std::size_t largest_group_bytes = 1 << 20;

// Boards are sorted by their counts within a share, so that most groups have just one count.
constexpr std::size_t groups_in_a_share = 8;

/// One count for all boards, or one for each.
struct Counts {
  std::span<const std::int64_t> each;
  std::int64_t all = 0;

  std::int64_t operator[](std::size_t board) const { return each.empty() ? all : each[board]; }
};

/// As many boards as a vector has bits. A vector is one cell of them all, and a line one row.
class Group {
 public:
  Group(const Setup& setup, BatchView batch)
      : batch_(batch),
        kernels_(setup.backend.kernels->bits),
        vector_bytes_(setup.backend.kernels->vector_bytes),
        lines_(batch.rows() + 3, batch.cols() * vector_bytes_),
        slicer_(kernels_that_fit(setup.backend, cells()).bits),
        spare_(1, cells()) {
    sweep_.count = batch.rows();
    sweep_.height = batch.cols();
    sweep_.ends = setup.wrap ? LineEnds::wrap : LineEnds::dead;
    sweep_.rule = setup.rule;
  }

  /// The boards are in order of their counts, and each is written back when it gets there.
  void run(std::span<const std::size_t> boards, const Counts& counts) {
    convert(slicer_.slice, boards, 0, boards.size());
    std::int64_t generation = 0;
    for (std::size_t begin = 0, end = 0; begin < boards.size(); begin = end) {
      for (; generation < counts[boards[begin]]; ++generation) advance();
      while (end < boards.size() && counts[boards[end]] == generation) ++end;
      convert(slicer_.unslice, boards, begin, end);
    }
  }

 private:
  [[nodiscard]] std::size_t cells() const { return batch_.rows() * batch_.cols(); }
  [[nodiscard]] std::uint8_t* cells_of(std::size_t board) const {
    return batch_.data() + board * cells();
  }
  [[nodiscard]] std::uint8_t* line(std::size_t index) const { return lines_.row(index).data(); }

  // Boards go 64 at a time, and a spare one stands in for those that are not wanted.
  void convert(void (*kernel)(const Slicing&), std::span<const std::size_t> boards,
               std::size_t begin, std::size_t end) const {
    std::array<std::uint8_t*, 64> lane;
    for (std::size_t first = begin / 64 * 64; first < end; first += 64) {
      for (std::size_t i = first; i < first + 64; ++i) {
        lane[i - first] = i >= begin && i < end ? cells_of(boards[i]) : spare_.data();
      }
      // Slicing fetches the later half of the next 64, and unslicing the next group's earlier half.
      const std::size_t next = kernel == slicer_.slice ? 96 : boards.size();
      const auto ahead = reinterpret_cast<std::uintptr_t>(cells_of(boards[first])) + next * cells();
      kernel({lane.data(), cells(), line(top_) + first / 8, vector_bytes_, ahead});
    }
  }

  // A sweep lands one line back, so they go down and up by turns.
  void advance() {
    std::uint8_t* above = line(top_ - 1);
    std::uint8_t* below = line(top_ + batch_.rows());
    if (sweep_.ends == LineEnds::wrap) {
      std::memcpy(above, line(top_ + batch_.rows() - 1), lines_.cols());
      std::memcpy(below, line(top_), lines_.cols());
    } else {
      std::memset(above, 0, lines_.cols());
      std::memset(below, 0, lines_.cols());
    }
    const bool down = top_ == 2;
    sweep_.first = down ? above : below;
    sweep_.step = static_cast<std::ptrdiff_t>(lines_.cols()) * (down ? 1 : -1);
    kernels_.sweep(sweep_);
    top_ = down ? 1 : 2;
  }

  BatchView batch_;
  const BitKernels& kernels_;
  std::size_t vector_bytes_;
  Buffer lines_;
  const BitKernels& slicer_;
  Buffer spare_;
  std::size_t top_ = 2;
  LineSweep sweep_{};
};

/// One thread's memory, and its choice between running boards together and alone.
class BatchWorker {
 public:
  BatchWorker(const Setup& setup, BatchView batch, std::int64_t longest, std::size_t share,
              bool grouped)
      : batch_(batch),
        group_size_(8 * setup.backend.kernels->vector_bytes),
        group_cost_(group_cost(setup, batch.rows(), batch.cols())),
        setup_(setup),
        method_(best_method(setup, batch.rows(), batch.cols(), Cells::bytes, longest)),
        step_cost_(step_cost(setup, batch.rows(), batch.cols())),
        engine_cost_(cost_of(method_, setup, batch.rows(), batch.cols(), Cells::bytes)),
        engine_(setup, batch.rows(), batch.cols(), Cells::bytes, method_, longest),
        order_(share) {
    if (grouped) group_.emplace(setup, batch);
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
    if (step_cost_.total(generations) < engine_cost_.total(generations)) {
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
  std::size_t group_size_;
  Cost group_cost_;
  const Setup& setup_;
  Method method_;
  Cost step_cost_;
  Cost engine_cost_;
  BoardEngine engine_;
  std::optional<Group> group_;
  std::vector<std::size_t> order_;
};

void run_batch(BatchView batch, const Counts& counts, const Options& options) {
  const Setup setup(options);
  std::int64_t longest = counts.all;
  double generations = static_cast<double>(counts.all) * static_cast<double>(batch.count());
  for (const std::int64_t count : counts.each) {
    check_generations(count);
    longest = std::max(longest, count);
    generations += static_cast<double>(count);
  }
  const std::size_t cells = batch.rows() * batch.cols();
  if (batch.count() == 0 || cells == 0 || longest == 0) return;
  if (counts.all == 1 && steps_by_eights(batch, setup)) return step_by_eights(batch, setup);

  const std::size_t vector_bytes = setup.backend.kernels->vector_bytes;
  const auto boards = static_cast<double>(batch.count());
  const auto groups = static_cast<double>(divide_up(batch.count(), 8 * vector_bytes));
  const auto mean = static_cast<std::int64_t>(std::min(generations / boards, 1e18));
  const double together = group_cost(setup, batch.rows(), batch.cols()).total(mean);
  const Method method = best_method(setup, batch.rows(), batch.cols(), Cells::bytes, mean);
  const double alone = cost_of(method, setup, batch.rows(), batch.cols(), Cells::bytes).total(mean);
  const bool small = cells >= 8 && cells <= largest_group_bytes / vector_bytes;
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
    workers.emplace_back(each, batch, longest, share, grouped);
  }
  std::atomic<std::size_t> taken = 0;
  in_parallel(threads, [&](std::size_t thread) {
    for (std::size_t begin = 0; (begin = taken.fetch_add(share)) < batch.count();) {
      workers[thread].run(begin, std::min(begin + share, batch.count()), counts);
    }
  });
}

// A stretch is long enough to repay its packing, unless that would hold up a report for long.
void run_with_reports(BatchView batch, const Counts& counts, const Options& options) {
  if (!options.on_progress || batch.count() * batch.rows() * batch.cols() == 0) {
    return run_batch(batch, counts, options);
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
    run_batch(batch, {parts, parts.empty() ? stretch : 0}, options);
    progress.advance(stretch);
  }
}

}  // namespace
}  // namespace detail

void evolve_batch(BatchView batch, std::int64_t generations, const Options& options) {
  detail::check_generations(generations);
  detail::run_with_reports(batch, {{}, generations}, options);
}

void evolve_batch(BatchView batch, std::span<const std::int64_t> generations,
                  const Options& options) {
  if (generations.size() != batch.count()) {
    throw std::invalid_argument("the batch has " + std::to_string(batch.count()) +
                                " boards, but there are " + std::to_string(generations.size()) +
                                " counts of generations");
  }
  detail::run_with_reports(batch, {generations}, options);
}

}  // namespace simdlife
