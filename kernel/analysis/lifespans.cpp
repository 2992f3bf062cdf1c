// The lifespans of a batch: each thread takes boards as it has room, into a pool or one by one.
#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>

#include <simdlife/ash.hpp>

#include "analysis/board_settling.hpp"
#include "analysis/lifespan_pool.hpp"
#include "base/arithmetic.hpp"
#include "base/parallel.hpp"
#include "choice/costs.hpp"
#include "setup/setup.hpp"

namespace simdlife {
namespace detail {
namespace {

class LifespanRun {
 public:
  LifespanRun(ConstBatchView boards, std::int64_t most, std::span<std::int64_t> counts,
              const Options& options, const Setup& setup)
      : boards_(boards), most_(most), counts_(counts), options_(options), quiet_(options) {
    const std::size_t cells = boards.rows() * boards.cols();
    const double work = static_cast<double>(boards.count() * (1000 + 4 * cells));
    threads_ = threads_for_work(setup, work);
    // Threads take whole boards, unless there is just one.
    if (boards.count() > 1) quiet_.threads = 1;
    threads_ = std::min(threads_, boards.count());
    working_ = threads_;
    quiet_.on_progress = nullptr;
    quiet_.backend = setup.backend.backend;

    // Half of a thread's memory is for its pool. Boards too large for one fill vectors alone.
    const std::size_t share = memory_limit_or_default(options.memory_limit) / threads_;
    const std::size_t group = 8 * setup.backend.kernels->vector_bytes;
    lanes_ = std::min(group, divide_up(boards.count(), threads_));
    const std::size_t pool_bytes = LifespanPool::copies * lanes_ * cells;
    if (cells == 0 || cells > largest_pooled || pool_bytes > share / 2) lanes_ = 0;
    quiet_.memory_limit = std::max<std::size_t>(share - (lanes_ != 0 ? pool_bytes : 0), 1);
  }

  void run() {
    in_parallel(threads_, [&](std::size_t thread) {
      guarded([&] { lanes_ != 0 ? work_in_pool() : work_alone(); });
      std::unique_lock lock(mutex_);
      --working_;
      finished_.notify_one();
      // The last task is the caller's own, and begins after any others that fell to it.
      if (thread + 1 != threads_) return;
      while (!finished_.wait_for(lock, between_reports, [&] { return working_ == 0; })) {
        lock.unlock();
        guarded([&] { go_on(); });
        lock.lock();
      }
    });
    if (failure_) std::rethrow_exception(failure_);
    if (options_.on_progress && !stopped_) options_.on_progress(1);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds between_reports{20};
  static constexpr std::size_t largest_pooled = std::size_t{128} * 128;

  template <class Work>
  void guarded(const Work& work) {
    try {
      work();
    } catch (...) {
      stopped_ = true;
      const std::lock_guard lock(mutex_);
      if (!failure_) failure_ = std::current_exception();
    }
  }

  /// On the calling thread, this also reports now and then.
  bool go_on() {
    if (options_.on_progress && !stopped_ && std::this_thread::get_id() == caller_ &&
        Clock::now() >= next_report_) {
      const double done = static_cast<double>(done_) / static_cast<double>(boards_.count());
      if (!options_.on_progress(done)) stopped_ = true;
      next_report_ = Clock::now() + between_reports;
    }
    return !stopped_;
  }

  void record(std::size_t board, std::int64_t lifespan) {
    if (lifespan <= most_) counts_[board] = lifespan;
    ++done_;
  }

  void search_alone(std::size_t board) {
    if (!go_on()) return;
    Options telling = quiet_;
    if (options_.on_progress) telling.on_progress = [this](double) { return go_on(); };
    record(
        board,
        start_of_cycle(PackedBoard(boards_[board], quiet_.backend), most_, telling).value_or(-1));
  }

  void work_alone() {
    for (std::size_t board = 0; !stopped_ && (board = taken_++) < boards_.count();) {
      search_alone(board);
    }
  }

  void work_in_pool() {
    LifespanPool pool(
        boards_, lanes_, most_, quiet_,
        {[this](std::size_t board, std::int64_t lifespan) { record(board, lifespan); },
         [this](std::size_t board) { search_alone(board); }});
    do {
      for (std::size_t board = 0; !pool.full() && (board = taken_++) < boards_.count();) {
        pool.add(board);
      }
      pool.run_round();
    } while (!pool.empty() && go_on());
    pool.bisect();
  }

  ConstBatchView boards_;
  std::int64_t most_;
  std::span<std::int64_t> counts_;
  const Options& options_;
  Options quiet_;
  std::size_t threads_ = 1;
  std::size_t lanes_ = 0;  // Of each thread's pool, or 0 for none.

  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point next_report_ = Clock::now();
  std::atomic<std::size_t> taken_ = 0;
  std::atomic<std::size_t> done_ = 0;
  std::atomic<bool> stopped_ = false;

  std::mutex mutex_;
  std::condition_variable finished_;
  std::size_t working_ = 0;
  std::exception_ptr failure_;
};

}  // namespace
}  // namespace detail

void lifespans(ConstBatchView boards, std::int64_t most, std::span<std::int64_t> counts,
               const Options& options) {
  detail::check_generations(most);
  const detail::Setup setup(options);
  if (counts.size() != boards.count()) {
    throw std::invalid_argument("the batch has " + std::to_string(boards.count()) +
                                " boards, but there is room for " + std::to_string(counts.size()) +
                                " lifespans");
  }
  std::ranges::fill(counts, -1);
  if (!counts.empty()) detail::LifespanRun(boards, most, counts, options, setup).run();
}

}  // namespace simdlife
