#include "bits/byte_engine.hpp"

#include "core/parallel.hpp"
#include "step/step.hpp"

namespace simdlife::detail {

ByteEngine::ByteEngine(const Setup& setup, std::size_t rows, std::size_t cols,
                       std::int64_t generations)
    : setup_(setup),
      on_bytes_(step_cost(setup_, rows, cols)),
      on_bits_(tile_cost(setup_, rows, cols)) {
  if (bits_pay(generations)) {
    bits_ = make_bit_engine(setup_, Plan(setup_, rows, cols, generations, rows * cols));
  }
}

bool ByteEngine::bits_pay(std::int64_t generations) const {
  return setup_.knobs.bits_from == 0 || on_bits_.total(generations) < on_bytes_.total(generations);
}

void ByteEngine::run(BoardView board, Progress& progress) {
  if (!bits_ || !bits_pay(progress.left())) {
    while (progress.running()) {
      const std::int64_t generations = progress.next_stretch(on_bytes_.each_generation);
      for (std::int64_t g = 0; g < generations; ++g) step(board, setup_);
      progress.advance(generations);
    }
    return;
  }

  // Each row is packed into the first eighth of its own bytes.
  const auto convert = [&](auto kernel) {
    const std::size_t threads = step_threads(board, setup_);
    in_parallel(threads, [&](std::size_t thread) {
      const std::size_t end = part_begin(board.rows(), threads, thread + 1);
      for (std::size_t r = part_begin(board.rows(), threads, thread); r < end; ++r) {
        kernel(&board(r, 0), &board(r, 0), board.cols());
      }
    });
  };
  const BitKernels& kernels = setup_.backend.kernels->bits;
  convert(kernels.pack);
  try {
    bits_->run({board.data(), board.rows(), board.cols(), board.stride()}, progress);
  } catch (...) {
    convert(kernels.unpack);
    throw;
  }
  convert(kernels.unpack);
}

}  // namespace simdlife::detail
