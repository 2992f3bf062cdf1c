#include "evolve/board_engine.hpp"

#include "step/step.hpp"

namespace simdlife::detail {
namespace {

void run_steps(const Setup& setup, BoardView board, Progress& progress) {
  while (progress.running()) {
    const std::int64_t generations =
        progress.left() == 1
            ? 1
            : progress.next_stretch(step_cost(setup, board.rows(), board.cols()).each_generation);
    step(board, setup, generations);
    progress.advance(generations);
  }
}

// `keep` is called before every report, so nothing is lost if one throws.
template <class Keep>
void run_small(const Setup& setup, BitRows bits, Progress& progress, Keep keep) {
  const std::size_t words = bits.rows * bits.stride / 8;
  while (progress.running()) {
    const std::int64_t generations = progress.next_stretch(static_cast<double>(10 + words));
    small_kernels(setup, bits.rows, bits.cols)
        .small({bits.data, bits.rows, bits.cols, generations, setup.rule, setup.wrap});
    keep();
    progress.advance(generations);
  }
}

void run_small(const Setup& setup, BoardView board, Progress& progress) {
  alignas(cache_line) std::uint8_t bits[small_board_bytes];
  const BitKernels& kernels = kernels_that_fit(setup.backend, board.cols()).bits;
  const Packing packing{board.data(),   board.rows(), board.cols(),
                        board.stride(), bits,         word_bytes(board.cols())};
  kernels.pack_rows(packing);
  run_small(setup, {bits, packing.rows, packing.cols, packing.bit_stride}, progress,
            [&] { kernels.unpack_rows(packing); });
}

}  // namespace

BoardEngine::BoardEngine(const Setup& setup, std::size_t rows, std::size_t cols, Cells cells,
                         Method method, std::int64_t generations)
    : setup_(setup), method_(method) {
  if (method == Method::rows) rows_.emplace(setup, RowPlan(setup, rows, cols, cells, generations));
  if (method != Method::tiles) return;
  const Plan plan(setup, rows, cols, generations,
                  rows * (cells == Cells::bytes ? cols : word_bytes(cols)));
  threads_ = plan.threads;
  tiles_ = make_bit_engine(setup, plan);
}

void BoardEngine::run(BoardView board, Progress& progress) {
  switch (method_) {
    case Method::steps:
      return run_steps(setup_, board, progress);
    case Method::rows:
      return rows_->run({board.data(), board.rows(), board.cols(), board.stride()}, progress);
    case Method::small:
      return run_small(setup_, board, progress);
    case Method::tiles:
      return run_tiles(board, progress);
  }
}

void BoardEngine::run(PackedBoard& board, Progress& progress) {
  if (method_ == Method::small) return run_small(setup_, bits_of(board), progress, [] {});
  if (method_ == Method::rows) return rows_->run(bits_of(board), progress);
  Team team(threads_);
  tiles_->run(bits_of(board), progress, team);
}

// Each row is packed into the first eighth of its own bytes.
void BoardEngine::run_tiles(BoardView board, Progress& progress) {
  Team team(threads_);
  const auto convert = [&](auto kernel) {
    team.run([&](std::size_t thread) {
      const std::size_t end = part_begin(board.rows(), team.size(), thread + 1);
      for (std::size_t r = part_begin(board.rows(), team.size(), thread); r < end; ++r) {
        kernel(&board(r, 0), &board(r, 0), board.cols());
      }
    });
  };
  const BitKernels& kernels = setup_.backend.kernels->bits;
  convert(kernels.pack);
  try {
    tiles_->run({board.data(), board.rows(), board.cols(), board.stride()}, progress, team);
  } catch (...) {
    convert(kernels.unpack);
    throw;
  }
  convert(kernels.unpack);
}

}  // namespace simdlife::detail
