#include "evolve/dense.hpp"

#include <new>

#include "choice/contest.hpp"
#include "evolve/board_engine.hpp"
#include "vector/compiler.hpp"

namespace simdlife::detail {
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

}  // namespace

template <class AnyBoard>
void evolve_densely(AnyBoard& board, const Setup& setup, const Load& load, Progress& progress) {
  const std::int64_t generations = progress.left();
  if (Contest& contest = Contest::of(setup, load, generations); contest.rests(generations)) {
    BoardEngine(setup, load, contest.leader(), generations).run(board, progress);
  } else {
    evolve_in_turns(board, setup, load, progress);
  }
}

template void evolve_densely(BoardView&, const Setup&, const Load&, Progress&);
template void evolve_densely(PackedBoard&, const Setup&, const Load&, Progress&);

}  // namespace simdlife::detail
