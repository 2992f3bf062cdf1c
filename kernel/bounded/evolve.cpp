// A board runs densely, but a long run is looked at now and then, and goes on tiles while that
// pays.
#include <simdlife/evolve.hpp>

#include <chrono>
#include <new>

#include "bounded/twisted.hpp"
#include "evolve/any_rule.hpp"
#include "evolve/board_engine.hpp"
#include "evolve/dense.hpp"
#include "plane/sparse_board.hpp"
#include "step/step.hpp"

namespace simdlife {
namespace detail {
namespace {

// Dense runs take so many times as long as the looks between them, and as the trials that fail.
constexpr double dense_for_a_look = 64;
constexpr double dense_for_a_trial = 16;

// A soup needs longer than this to burn out, and each stretch repacks the board.
constexpr std::int64_t shortest_stretch = 2048;

// Going to tiles and back is a few sweeps' work even for an empty board.
constexpr std::int64_t fewest_on_tiles = 16;

// `dense()` runs until `progress` pauses, at about `dense_ns` a generation.
template <class Dense>
void run_sparse_or(const Dense& dense, const SparseBoard& board, double dense_ns,
                   Progress& progress) {
  const auto worth_a_look = [&] {
    return progress.left() >= fewest_on_tiles &&
           static_cast<double>(progress.left()) * dense_ns >= dense_for_a_look * board.look_cost();
  };
  while (progress.running() && worth_a_look()) {
    const double lost = board.run_while_it_pays(dense_ns, progress);
    const double stretch =
        std::max(static_cast<double>(std::max(shortest_stretch, progress.done() / 2)),
                 (dense_for_a_look * board.look_cost() + dense_for_a_trial * lost) / dense_ns);
    if (!progress.running() || 2 * stretch >= static_cast<double>(progress.left())) break;
    const auto start = progress.now();
    progress.pause_after(static_cast<std::int64_t>(stretch), dense);
    dense_ns = std::chrono::duration<double, std::nano>(progress.now() - start).count() / stretch;
  }
  if (progress.running()) dense();
}

template <class AnyBoard>
SIMDLIFE_NOINLINE void evolve_long(AnyBoard& board, const Setup& setup, const Load& load,
                                   Progress& progress) {
  const std::int64_t generations = progress.left();
  const double dense_ns =
      time_of(best_method(setup, load, generations), setup, load, generations).total(generations) /
      static_cast<double>(generations);
  // Once a cell is written it is too late to throw, so a frugal engine stands by.
  Knobs frugal = setup.knobs;
  frugal.tile_kib = 16;
  Setup alone(setup, frugal);
  alone.threads = 1;
  BoardEngine spare(alone, load, Method::panels, 1);
  const auto dense = [&] {
    const std::int64_t before = progress.done();
    try {
      evolve_densely(board, setup, load, progress);
    } catch (const std::bad_alloc&) {
      if (before == 0 || before != progress.done()) throw;
      spare.run(board, progress);
    }
  };
  run_sparse_or(dense, SparseBoard(board, setup, setup.edges), dense_ns, progress);
}

template <class AnyBoard>
std::int64_t evolve_board(AnyBoard& board, const Setup& setup, const Load& load,
                          std::int64_t generations, const Options& options) {
  check_generations(generations);
  if (board.empty() || generations == 0) return generations;
  Progress progress(generations, options);
  if (options.algorithm == Algorithm::dense || generations < fewest_on_tiles ||
      !SparseBoard::may_pay(load, generations)) {
    evolve_densely(board, setup, load, progress);
  } else {
    evolve_long(board, setup, load, progress);
  }
  return progress.done();
}

SIMDLIFE_NOINLINE std::int64_t evolve_twisted(PackedBoard& board, std::int64_t generations,
                                              const Options& options) {
  const Setup setup = setup_without_edges(options);
  check_generations(generations);
  if (board.empty()) return generations;
  const Surface surface(options.edge, board.rows(), board.cols());
  if (generations == 0) return 0;
  Progress progress(generations, options);
  const SparseBoard sparse(board, setup, options.edge);
  const Load load{board.rows(), board.cols(), Cells::bits};
  const auto dense = [&] { run_twisted_panel(board, setup, surface, progress); };
  if (!fits_twisted_panel(board.rows(), board.cols())) {
    sparse.run_to_the_end(progress);
  } else if (options.algorithm == Algorithm::dense || !SparseBoard::may_pay(load, generations)) {
    dense();
  } else {
    run_sparse_or(dense, sparse, cost_of(Method::panels, setup, load).each_generation, progress);
  }
  return progress.done();
}

}  // namespace
}  // namespace detail

std::int64_t evolve(BoardView board, std::int64_t generations, const Options& options) {
  if (detail::needs_stepper(options)) return detail::evolve_any(board, generations, options);
  const detail::Setup setup(options);
  const detail::Load load = detail::load_of(board);
  if (options.on_progress || !detail::is_brief(setup, load, generations)) {
    return detail::evolve_board(board, setup, load, generations, options);
  }
  detail::step(board, setup, generations);
  return generations;
}

std::int64_t evolve(PackedBoard& board, std::int64_t generations, const Options& options) {
  if (options.edge.is_twisted()) return detail::evolve_twisted(board, generations, options);
  const detail::Setup setup(options);
  const detail::Load load{board.rows(), board.cols(), detail::Cells::bits};
  if (options.on_progress || !detail::is_brief(setup, load, generations)) {
    return detail::evolve_board(board, setup, load, generations, options);
  }
  for (std::int64_t i = 0; i < generations; ++i) step_flat(setup, detail::bits_of(board));
  return generations;
}

}  // namespace simdlife
