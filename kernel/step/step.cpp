#include "step/step.hpp"

#include <algorithm>

#include <simdlife/step.hpp>

#include "base/parallel.hpp"
#include "choice/costs.hpp"
#include "choice/geometry.hpp"
#include "states/stepper.hpp"
#include "step/slabs.hpp"

namespace simdlife {
namespace {

using detail::Alone;
using detail::Pass;
using detail::Setup;

struct ByteRows {
  BoardView board;
  const Setup& setup;
  bool in_decks = false;
  const decltype(detail::Kernels::bytes)& kernels =
      detail::kernels_that_fit(setup.backend, board.cols()).bytes;

  [[nodiscard]] const detail::Kernels* narrow(std::size_t count) const {
    return in_decks ? detail::deck_kernels(setup, count, cols()) : nullptr;
  }
  void step(const detail::ByteSweep& sweep) const {
    const detail::Kernels* for_narrow = narrow(sweep.rows);
    (for_narrow != nullptr ? for_narrow->narrow : kernels.step)(sweep);
  }
  [[nodiscard]] std::size_t rows() const { return board.rows(); }
  [[nodiscard]] std::size_t cols() const { return board.cols(); }
  [[nodiscard]] std::uint8_t* row(std::size_t r) const { return &board(r, 0); }
  [[nodiscard]] detail::ByteSweep sweep(std::size_t begin, std::size_t end,
                                        const std::uint8_t* above,
                                        const std::uint8_t* below) const {
    return {row(begin),
            end - begin,
            cols(),
            board.stride(),
            above,
            below,
            detail::beyond_of(setup.edges.left_right),
            setup.edges.top_bottom == Edge::alive,
            setup.rule,
            setup.knobs.band_rows};
  }
};

std::size_t step_threads(ConstBoardView board, const Setup& setup) {
  if (setup.threads == 1) return 1;
  const auto cells = static_cast<double>(board.rows() * board.cols());
  return std::min(detail::divide_up(board.rows(), 2),
                  setup.threads_for(cells, static_cast<double>(setup.knobs.thread_cells)));
}

void sweep_bytes(BoardView cells, const Setup& setup, Pass pass, std::int64_t times,
                 bool in_decks = false) {
  const ByteRows board{cells, setup, in_decks};
  const auto repeat = [&](auto&& party) {
    for (; times > 0; --times) detail::sweep_slabs(board, pass, party);
  };
  if (const std::size_t threads = step_threads(cells, setup); threads > 1) {
    return repeat(detail::Party(threads));
  }
  const detail::Kernels* narrow = board.narrow(cells.rows());
  if (narrow == nullptr) return repeat(Alone{});
  // This kernel needs no seam.
  for (const auto whole = detail::sweep_of(board, 0, cells.rows()); times > 0; --times) {
    narrow->narrow(whole);
  }
}

SIMDLIFE_NOINLINE void step_any(BoardView board, const Options& options) {
  detail::check_states(board, options.rule, detail::setup_beneath(options));
  if (board.empty()) return;
  detail::Stepper stepper(options, board.rows(), board.cols());
  detail::Party party(stepper.threads());
  stepper.step(board, party);
}

}  // namespace

void detail::step(BoardView board, const Setup& setup, std::int64_t generations, Method method) {
  if (board.empty()) return;
  sweep_bytes(board, setup, Pass::step, generations, method == Method::decks);
}

void detail::step_by_eights(BatchView batch, const Setup& setup) {
  const std::size_t cells = batch.rows() * batch.cols();
  const std::size_t eights = batch.count() / 8;
  const std::size_t threads =
      std::min(eights, setup.threads_for(static_cast<double>(batch.count() * cells),
                                         static_cast<double>(setup.knobs.thread_cells)));
  in_parallel(threads, [&](std::size_t thread) {
    const std::size_t first = part_begin(eights, threads, thread);
    ByteSweep sweep = ByteRows{batch[8 * first], setup}.sweep(0, batch.rows(), nullptr, nullptr);
    sweep.eights = part_begin(eights, threads, thread + 1) - first;
    kernels_that_fit(setup.backend, cells).narrow(sweep);
  });
  for (std::size_t board = 8 * eights; board < batch.count(); ++board) step(batch[board], setup);
}

void detail::fill_eight_trajectories(BatchView frames, const Setup& setup) {
  const std::size_t cells = frames.rows() * frames.cols();
  ByteSweep sweep = ByteRows{frames[0], setup}.sweep(0, frames.rows(), nullptr, nullptr);
  sweep.eights = frames.count() / 8 - 1;
  sweep.frames_apart = frames.count() / 8 * cells;
  if (sweep.eights != 0) kernels_that_fit(setup.backend, cells).narrow(sweep);
}

void detail::mark(BoardView board, const Setup& setup) {
  if (board.empty()) return;
  sweep_bytes(board, setup, Pass::mark, 1);
}

void detail::shift(BoardView board, const Setup& setup) {
  if (board.empty()) return;
  const bool gapless = board.stride() == board.cols();
  const std::size_t rows = gapless ? 1 : board.rows();
  const std::size_t cols = gapless ? board.rows() * board.cols() : board.cols();
  const auto& kernels = kernels_that_fit(setup.backend, cols).bytes;
  for (std::size_t r = 0; r < rows; ++r) kernels.shift(&board(r, 0), cols);
}

void step(BoardView board, const Options& options) {
  detail::needs_stepper(options) ? step_any(board, options) : detail::step(board, Setup(options));
}

void mark(BoardView board, const Options& options) { detail::mark(board, Setup(options)); }
void shift(BoardView board, const Options& options) { detail::shift(board, Setup(options)); }

}  // namespace simdlife
