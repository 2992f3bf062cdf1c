// The cells stay packed from one frame to the next.
#include <simdlife/history.hpp>

#include <atomic>
#include <deque>
#include <exception>
#include <stdexcept>
#include <string>

#include "evolve/board_engine.hpp"
#include "step/step.hpp"

namespace simdlife {
namespace detail {
namespace {

/// A packed board that goes on by the same count again and again.
class Strider {
 public:
  Strider(const Setup& setup, std::size_t rows, std::size_t cols, std::int64_t every)
      : every_(every),
        board_(rows, cols),
        converter_(kernels_that_fit(setup.backend, cols).bits),
        load_{rows, cols, Cells::bits},
        engine_(setup, load_, best_method(setup, load_, every), std::max<std::int64_t>(every, 1)) {}

  [[nodiscard]] const PackedBoard& board() const { return board_; }

  void load(const std::uint8_t* cells, std::size_t stride) {
    converter_.pack_rows(packing(const_cast<std::uint8_t*>(cells), stride));
  }
  void store(std::uint8_t* cells) { converter_.unpack_rows(packing(cells, board_.cols())); }

  /// `options` is for its `on_progress`. Returns false if that stopped it.
  bool advance(const Options& options) {
    Progress progress(every_, options);
    engine_.run(board_, progress);
    return progress.left() == 0;
  }

 private:
  Packing packing(std::uint8_t* cells, std::size_t stride) {
    const BitRows bits = bits_of(board_);
    return {cells, bits.rows, bits.cols, stride, bits.data, bits.stride};
  }

  std::int64_t every_;
  PackedBoard board_;
  const BitKernels& converter_;
  Load load_;
  BoardEngine engine_;
};

/// Tells `on_progress` of many short steps only now and then, and of a long one while it runs.
class Reporter {
 public:
  Reporter(const Options& options, std::size_t steps, double updates_a_step)
      : report_(options.on_progress),
        steps_(static_cast<double>(steps)),
        between_(static_cast<std::size_t>(updates_between / (updates_a_step + 2048))) {
    if (!report_ || between_ != 0) return;
    within_step.on_progress = [this](double part) {
      return report_((static_cast<double>(done_) + part) / steps_);
    };
  }

  /// Returns false if the work is to stop.
  bool steps_done(std::size_t count = 1) {
    done_ += count;
    since_ += count;
    if (!report_ || (since_ <= between_ && static_cast<double>(done_) != steps_)) return true;
    since_ = 0;
    return report_(static_cast<double>(done_) / steps_);
  }

  Options within_step;

 private:
  static constexpr double updates_between = 2e8;

  const std::function<bool(double)>& report_;
  double steps_;
  std::size_t between_;
  std::size_t done_ = 0;
  std::size_t since_ = 0;
};

std::size_t boards_in(ConstBoardView start, BatchView frames) {
  const std::size_t boards = frames.rows() == 0 ? 1 : start.rows() / frames.rows();
  if (start.cols() != frames.cols() || start.rows() != boards * frames.rows()) {
    throw std::invalid_argument("the frames have " + std::to_string(frames.rows()) + " rows of " +
                                std::to_string(frames.cols()) + " cells, but the start has " +
                                std::to_string(start.rows()) + " of " +
                                std::to_string(start.cols()));
  }
  if (boards == 0 ? frames.count() != 0 : frames.count() % boards != 0) {
    throw std::invalid_argument(std::to_string(frames.count()) + " frames do not divide among " +
                                std::to_string(boards) + " boards");
  }
  return boards;
}

}  // namespace
}  // namespace detail

void trajectory(ConstBoardView start, BatchView frames, std::int64_t every,
                const Options& options) {
  using namespace detail;
  Setup setup(options);
  check_generations(every);
  const std::size_t boards = boards_in(start, frames);
  if (start.empty() || frames.count() == 0) return;
  const std::size_t each = frames.count() / boards;
  const std::size_t cells = frames.rows() * frames.cols();
  const double updates = static_cast<double>(cells) * (1 + static_cast<double>(every) / 4);

  // Threads take whole boards, unless there is just one.
  const std::size_t threads =
      std::min(boards, setup.threads_for(updates * static_cast<double>(frames.count()),
                                         static_cast<double>(setup.knobs.thread_cells)));
  if (threads > 1) setup.threads = 1;
  std::deque<Strider> striders;
  for (std::size_t i = 0; i < threads; ++i) {
    striders.emplace_back(setup, frames.rows(), frames.cols(), every);
  }

  // The caller's thread reports on its own share, and stops the others.
  std::atomic<bool> going = true;
  std::exception_ptr error;
  const Options following{.on_progress = [&](double) { return going.load(); }};
  Reporter reporter(options, each * part_begin(boards, threads, 1), updates);
  const bool by_eights = every == 1 && can_run(Method::eights, setup, load_of(frames));
  const auto share = [&](std::size_t thread) {
    Strider& strider = striders[thread];
    const auto goes_on = [&](std::size_t steps) {
      return thread == 0 ? reporter.steps_done(steps) : going.load();
    };
    std::size_t board = part_begin(boards, threads, thread);
    const std::size_t end = part_begin(boards, threads, thread + 1);
    for (; by_eights && board + 8 <= end; board += 8) {
      for (std::size_t k = board; k < board + 8; ++k) {
        strider.load(start.row(k * frames.rows()).data(), start.stride());
        strider.store(frames.data() + k * each * cells);
      }
      const std::span eight(frames.data() + board * each * cells, 8 * each * cells);
      fill_eight_trajectories({eight, 8 * each, frames.rows(), frames.cols()}, setup);
      if (!goes_on(8 * each)) return false;
    }
    for (; board < end; ++board) {
      strider.load(start.row(board * frames.rows()).data(), start.stride());
      for (std::size_t i = 0; i < each; ++i) {
        if (i != 0 && !strider.advance(thread == 0 ? reporter.within_step : following))
          return false;
        strider.store(frames.data() + (board * each + i) * cells);
        if (!goes_on(1)) return false;
      }
    }
    return true;
  };
  in_parallel(threads, [&](std::size_t member) {
    try {
      // The caller is the last member, and takes the first share, as none is larger.
      if (!share(threads - 1 - member)) going = false;
    } catch (...) {
      error = std::current_exception();
      going = false;
    }
  });
  if (error) std::rethrow_exception(error);
}

void trajectory(BatchView start, BatchView frames, std::int64_t every, const Options& options) {
  if (start.rows() != frames.rows()) {
    throw std::invalid_argument("the frames have " + std::to_string(frames.rows()) +
                                " rows, but the boards " + std::to_string(start.rows()));
  }
  const std::size_t rows = start.count() * start.rows();
  trajectory(ConstBoardView({start.data(), rows * start.cols()}, rows, start.cols()), frames, every,
             options);
}

void populations(ConstBoardView start, std::span<std::uint64_t> counts, const Options& options) {
  const detail::Setup setup(options);
  if (start.empty() || counts.empty()) return static_cast<void>(std::ranges::fill(counts, 0));
  detail::Strider strider(setup, start.rows(), start.cols(), 1);
  detail::Reporter reporter(options, counts.size(),
                            static_cast<double>(start.rows() * start.cols()));
  strider.load(start.data(), start.stride());
  for (std::size_t generation = 0; generation < counts.size(); ++generation) {
    if (generation != 0) strider.advance({});
    counts[generation] = population(strider.board());
    if (!reporter.steps_done()) return;
  }
}

}  // namespace simdlife
