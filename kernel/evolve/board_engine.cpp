#include "evolve/board_engine.hpp"

#include "choice/geometry.hpp"
#include "step/step.hpp"

namespace simdlife::detail {
namespace {

// For a method that takes no memory: `run(generations)` leaves the board whole before each report.
template <class Run>
void run_stretches(Method method, const Setup& setup, const Load& load, Progress& progress,
                   Run run) {
  while (progress.running()) {
    const std::int64_t generations =
        progress.reports() ? progress.next_stretch(cost_of(method, setup, load).each_generation)
                           : progress.left();
    run(generations);
    progress.advance(generations);
  }
}

template <class Keep>
void run_small(const Setup& setup, BitRows bits, Progress& progress, Keep keep) {
  run_stretches(
      Method::small, setup, {bits.rows, bits.cols}, progress, [&](std::int64_t generations) {
        small_kernels(setup, bits.rows, bits.cols)
            .bits()
            .small({bits.data, bits.rows, bits.cols, generations, setup.rule, setup.wraps_cols()});
        keep();
      });
}

void run_small(const Setup& setup, BoardView board, Progress& progress) {
  alignas(cache_line) std::uint8_t bits[small_board_bytes];
  const BitKernels& kernels = kernels_that_fit(setup.backend, board.cols()).bits();
  const Packing packing{board.data(),   board.rows(), board.cols(),
                        board.stride(), bits,         word_bytes(board.cols())};
  kernels.pack_rows(packing);
  run_small(setup, {bits, packing.rows, packing.cols, packing.bit_stride}, progress,
            [&] { kernels.unpack_rows(packing); });
}

}  // namespace

BoardEngine::BoardEngine(const Setup& setup, const Load& load, Method method,
                         std::int64_t generations)
    : setup_(setup), method_(method) {
  if (method == Method::rows) {
    rows_.emplace(setup, RowPlan(setup, load.rows, load.cols, load.cells, generations));
  } else if (method == Method::panels || method == Method::folded) {
    const Plan plan(setup, load.rows, load.cols, generations, load.board_bytes(), method);
    threads_ = plan.threads;
    panels_ = make_bit_engine(setup, plan);
  }
}

std::size_t BoardEngine::memory(const Setup& setup, const Load& load, Method method,
                                std::int64_t generations) {
  if (method == Method::rows) {
    const RowPlan plan(setup, load.rows, load.cols, load.cells, generations);
    return plan.threads * plan.slab_bytes();
  }
  if (method != Method::panels && method != Method::folded) return 0;
  return Plan(setup, load.rows, load.cols, generations, load.board_bytes(), method).memory(setup);
}

void BoardEngine::run(BoardView board, Progress& progress) {
  if (rows_)
    return rows_->run({board.data(), board.rows(), board.cols(), board.stride()}, progress);
  if (panels_) return run_panels(board, progress);
  if (method_ == Method::small) return run_small(setup_, board, progress);
  run_stretches(method_, setup_, load_of(board), progress,
                [&](std::int64_t generations) { step(board, setup_, generations, method_); });
}

void BoardEngine::run(PackedBoard& board, Progress& progress) {
  const BitRows bits = bits_of(board);
  if (rows_) return rows_->run(bits, progress);
  if (method_ == Method::small) return run_small(setup_, bits, progress, [] {});
  if (method_ == Method::flat) {
    return run_stretches(method_, setup_, {bits.rows, bits.cols, Cells::bits}, progress,
                         [&](std::int64_t generations) {
                           for (; generations > 0; --generations) step_flat(setup_, bits);
                         });
  }
  Party party(threads_);
  panels_->run(bits, progress, party);
}

// Each row is packed into the first eighth of its own bytes.
void BoardEngine::run_panels(BoardView board, Progress& progress) {
  Party party(threads_);
  const auto convert = [&](auto kernel) {
    party.run([&](std::size_t thread) {
      const std::size_t end = part_begin(board.rows(), party.size(), thread + 1);
      for (std::size_t r = part_begin(board.rows(), party.size(), thread); r < end; ++r) {
        kernel(&board(r, 0), &board(r, 0), board.cols());
      }
    });
  };
  const BitKernels& kernels = setup_.backend.kernels->bits();
  convert(kernels.pack);
  try {
    panels_->run({board.data(), board.rows(), board.cols(), board.stride()}, progress, party);
  } catch (...) {
    convert(kernels.unpack);
    throw;
  }
  convert(kernels.unpack);
}

}  // namespace simdlife::detail
