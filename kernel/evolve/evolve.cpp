#include <simdlife/evolve.hpp>
#include <simdlife/step.hpp>

#include "evolve/board_engine.hpp"
#include "step/step.hpp"

namespace simdlife {
namespace {

using detail::Cells;
using detail::Method;

template <class AnyBoard>
std::int64_t evolve_board(AnyBoard& board, Cells cells, std::optional<Method> method,
                          std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  detail::check_generations(generations);
  if (board.empty() || generations == 0) return generations;
  if (!method) method = detail::best_method(setup, board.rows(), board.cols(), cells, generations);
  detail::Progress progress(generations, options);
  detail::BoardEngine(setup, board.rows(), board.cols(), cells, *method, generations)
      .run(board, progress);
  return progress.done();
}

}  // namespace

std::int64_t evolve(BoardView board, std::int64_t generations, const Options& options) {
  if (detail::is_brief(board, generations, options)) {
    detail::step(board, detail::Setup(options), generations);
    return generations;
  }
  return evolve_board(board, Cells::bytes, {}, generations, options);
}

std::int64_t evolve(PackedBoard& board, std::int64_t generations, const Options& options) {
  if (detail::is_brief(board, generations, options)) {
    const detail::Setup setup(options);
    for (std::int64_t i = 0; i < generations; ++i) step_flat(setup, detail::bits_of(board));
    return generations;
  }
  return evolve_board(board, Cells::bits, {}, generations, options);
}

std::int64_t detail::evolve_by(Method method, BoardView board, std::int64_t generations,
                               const Options& options) {
  return evolve_board(board, Cells::bytes, method, generations, options);
}

std::int64_t detail::evolve_by(Method method, PackedBoard& board, std::int64_t generations,
                               const Options& options) {
  return evolve_board(board, Cells::bits, method, generations, options);
}

}  // namespace simdlife
