#include <simdlife/evolve.hpp>

#include <new>

#include "choice/contest.hpp"
#include "evolve/board_engine.hpp"
#include "step/step.hpp"
#include "vector/compiler.hpp"

namespace simdlife {
namespace detail {
namespace {

// The first engine stays for the whole call, so that the run can go on if a second one would break
// the promise about memory, or cannot get it.
template <class AnyBoard>
SIMDLIFE_NOINLINE void evolve_in_turns(AnyBoard& board, const Setup& setup, const Load& load,
                                       Progress& progress) {
  const std::int64_t generations = progress.left();
  std::optional<BoardEngine> first;
  std::optional<BoardEngine> second;
  const auto engine_for = [&](Method method) -> BoardEngine& {
    if (!first) return first.emplace(setup, load, method, generations);
    if (first->method() == method) return *first;
    if (second && second->method() == method) return *second;
    const std::size_t both = BoardEngine::memory(setup, load, first->method(), generations) +
                             BoardEngine::memory(setup, load, method, generations);
    if (both > allowed_memory(load.board_bytes())) return *first;
    try {
      return second.emplace(setup, load, method, generations);
    } catch (const std::bad_alloc&) {
      return *first;
    }
  };
  Contest::hold(setup, load, progress, [&](Method method) {
    BoardEngine& engine = engine_for(method);
    engine.run(board, progress);
    return engine.method() == method;
  });
}

template <class AnyBoard>
std::int64_t evolve_board(AnyBoard& board, const Setup& setup, const Load& load,
                          std::int64_t generations, const Options& options) {
  check_generations(generations);
  if (board.empty() || generations == 0) return generations;
  Progress progress(generations, options);
  if (Contest& contest = Contest::of(setup, load, generations); contest.rests(generations)) {
    BoardEngine(setup, load, contest.leader(), generations).run(board, progress);
  } else {
    evolve_in_turns(board, setup, load, progress);
  }
  return progress.done();
}

}  // namespace
}  // namespace detail

std::int64_t evolve(BoardView board, std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  const detail::Load load = detail::load_of(board);
  if (options.on_progress || !detail::is_brief(setup, load, generations)) {
    return detail::evolve_board(board, setup, load, generations, options);
  }
  detail::step(board, setup, generations);
  return generations;
}

std::int64_t evolve(PackedBoard& board, std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  const detail::Load load{board.rows(), board.cols(), detail::Cells::bits};
  if (options.on_progress || !detail::is_brief(setup, load, generations)) {
    return detail::evolve_board(board, setup, load, generations, options);
  }
  for (std::int64_t i = 0; i < generations; ++i) step_flat(setup, detail::bits_of(board));
  return generations;
}

}  // namespace simdlife
