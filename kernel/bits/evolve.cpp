#include <simdlife/evolve.hpp>

#include "bits/byte_engine.hpp"

namespace simdlife {

std::int64_t evolve(BoardView board, std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  detail::check_generations(generations);
  if (board.empty() || generations == 0) return generations;
  detail::Progress progress(generations, options);
  detail::ByteEngine(setup, board.rows(), board.cols(), generations).run(board, progress);
  return progress.done();
}

std::int64_t evolve(PackedBoard& board, std::int64_t generations, const Options& options) {
  const detail::Setup setup(options);
  detail::check_generations(generations);
  if (board.empty() || generations == 0) return generations;
  const detail::BitRows bits = detail::bits_of(board);
  const detail::Plan plan(setup, bits.rows, bits.cols, generations, bits.rows * bits.stride);
  detail::Progress progress(generations, options);
  detail::make_bit_engine(setup, plan)->run(bits, progress);
  return progress.done();
}

}  // namespace simdlife
