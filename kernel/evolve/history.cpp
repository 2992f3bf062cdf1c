// The cells stay packed from one frame to the next.
#include <simdlife/history.hpp>

#include <atomic>
#include <deque>
#include <stdexcept>
#include <string>
#include <vector>

#include "evolve/any_rule.hpp"
#include "evolve/column.hpp"
#include "evolve/strider.hpp"
#include "step/step.hpp"

namespace simdlife {
namespace detail {
namespace {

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
  Setup setup = needs_stepper(options) ? setup_beneath(options) : Setup(options);
  check_generations(every);
  const std::size_t boards = boards_in(start, frames);
  if (start.empty() || frames.count() == 0) return;
  if (needs_stepper(options)) {
    const auto take = [&](std::size_t frame, ConstBoardView cells, const Rule& rule) {
      std::ranges::transform(std::span(cells.data(), cells.rows() * cells.cols()),
                             frames[frame].data(), [mask = rule.states() == 2 ? 1 : 255](int cell) {
                               return static_cast<std::uint8_t>(cell & mask);
                             });
    };
    return follow_any(start, boards, {}, frames.count() / boards, every, options, take);
  }
  if (is_column(frames.rows(), frames.cols(), options.edge)) {
    std::vector<std::uint8_t> copy;
    const BatchView rows({frames.data(), frames.count() * frames.rows()}, frames.count(), 1,
                         frames.rows());
    return trajectory(columns_as_rows(start, frames.rows(), copy), rows, every,
                      transposed_options(options));
  }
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
  in_parallel(threads, going, [&](std::size_t member) {
    // The caller is the last member, and takes the first share, as none is larger.
    if (!share(threads - 1 - member)) going = false;
  });
}

void trajectory(ConstBatchView start, BatchView frames, std::int64_t every,
                const Options& options) {
  if (start.rows() != frames.rows()) {
    throw std::invalid_argument("the frames have " + std::to_string(frames.rows()) +
                                " rows, but the boards " + std::to_string(start.rows()));
  }
  const std::size_t rows = start.count() * start.rows();
  trajectory(ConstBoardView({start.data(), rows * start.cols()}, rows, start.cols()), frames, every,
             options);
}

}  // namespace simdlife
