#include "step/step.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include <simdlife/step.hpp>

#include "base/parallel.hpp"
#include "choice/costs.hpp"
#include "choice/geometry.hpp"

namespace simdlife {
namespace {

using detail::Setup;
using Nested = std::vector<std::vector<int>>;

// The two kinds of board.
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
    return {row(begin), end - begin, cols(),     board.stride(),       above,
            below,      setup.wrap,  setup.rule, setup.knobs.band_rows};
  }
};

struct IntRows {
  Nested& board;
  const Setup& setup;
  const decltype(detail::Kernels::ints)& kernels =
      detail::kernels_that_fit(setup.backend, cols() * sizeof(int)).ints;

  void step(const detail::IntSweep& sweep) const { kernels.step(sweep); }
  [[nodiscard]] std::size_t rows() const { return board.size(); }
  [[nodiscard]] std::size_t cols() const { return board.front().size(); }
  [[nodiscard]] int* row(std::size_t r) const { return board[r].data(); }
  [[nodiscard]] detail::IntSweep sweep(std::size_t begin, std::size_t end, const int* above,
                                       const int* below) const {
    const auto row_at = [](void* rows, std::size_t r) {
      return (*static_cast<Nested*>(rows))[r].data();
    };
    return {row_at, &board, begin, end - begin, cols(), above, below, setup.wrap, setup.rule};
  }
};

template <class Rows>
auto sweep_of(const Rows& board, std::size_t begin, std::size_t end) {
  const bool wrap = board.setup.wrap;
  const std::size_t rows = board.rows();
  return board.sweep(begin, end,
                     begin > 0 ? board.row(begin - 1) : (wrap ? board.row(rows - 1) : nullptr),
                     end < rows ? board.row(end) : (wrap ? board.row(0) : nullptr));
}

enum class Pass { mark, step };

/// A party of one, which costs nothing to make.
struct Alone {
  static constexpr std::size_t size() { return 1; }
  static void run(const auto& task) { task(0); }
};

// Each thread takes a slab of rows. The first row of a slab is a seam: it is marked beforehand,
// only read while the threads run, and shifted afterwards. On a torus, so is row 0.
template <class Rows, class Party>
void sweep_slabs(const Rows& board, Pass pass, Party& party) {
  const auto kernel = [&](const auto& sweep) {
    pass == Pass::step ? board.step(sweep) : board.kernels.mark(sweep);
  };
  const std::size_t slabs = party.size();
  if (slabs == 1 && !board.setup.wrap) return kernel(sweep_of(board, 0, board.rows()));
  const auto seam = [&](std::size_t slab) { return detail::part_begin(board.rows(), slabs, slab); };
  for (std::size_t slab = 0; slab < slabs; ++slab) {
    board.kernels.mark(sweep_of(board, seam(slab), seam(slab) + 1));
  }
  party.run([&](std::size_t slab) {
    if (seam(slab) + 1 < seam(slab + 1)) kernel(sweep_of(board, seam(slab) + 1, seam(slab + 1)));
  });
  if (pass == Pass::mark) return;
  for (std::size_t slab = 0; slab < slabs; ++slab) {
    board.kernels.shift(board.row(seam(slab)), board.cols());
  }
}

void check_cells(const Nested& board) {
  for (std::size_t r = 0; r < board.size(); ++r) {
    const std::vector<int>& row = board[r];
    if (row.size() != board.front().size()) {
      throw std::invalid_argument("the rows are ragged: row " + std::to_string(r) + " has " +
                                  std::to_string(row.size()) + " cells, and row 0 has " +
                                  std::to_string(board.front().size()));
    }
    int all_bits = 0;  // No early exit, so that this loop is vectorised.
    for (const int cell : row) all_bits |= cell;
    if ((all_bits & ~1) == 0) continue;
    std::size_t col = 0;
    while ((row[col] & ~1) == 0) ++col;
    throw std::invalid_argument("a cell must be 0 or 1, but the one in row " + std::to_string(r) +
                                ", column " + std::to_string(col) + " is " +
                                std::to_string(row[col]));
  }
}

std::size_t step_threads(ConstBoardView board, const Setup& setup) {
  if (setup.threads == 1) return 1;
  const auto cells = static_cast<double>(board.rows() * board.cols());
  return std::min(board.rows(),
                  setup.threads_for(cells, static_cast<double>(setup.knobs.thread_cells)));
}

void sweep_bytes(BoardView cells, const Setup& setup, Pass pass, std::int64_t times,
                 bool in_decks = false) {
  const ByteRows board{cells, setup, in_decks};
  const auto repeat = [&](auto&& party) {
    for (; times > 0; --times) sweep_slabs(board, pass, party);
  };
  if (const std::size_t threads = step_threads(cells, setup); threads > 1) {
    return repeat(detail::Party(threads));
  }
  const detail::Kernels* narrow = board.narrow(cells.rows());
  if (narrow == nullptr) return repeat(Alone{});
  // This kernel needs no seam.
  for (const auto whole = sweep_of(board, 0, cells.rows()); times > 0; --times) {
    narrow->narrow(whole);
  }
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

void detail::game_of_life(Nested& board, const Setup& setup) {
  check_cells(board);
  if (board.empty() || board.front().empty()) return;
  const Alone alone;
  sweep_slabs(IntRows{board, setup}, Pass::step, alone);
}

void step(BoardView board, const Options& options) { detail::step(board, Setup(options)); }
void mark(BoardView board, const Options& options) { detail::mark(board, Setup(options)); }
void shift(BoardView board, const Options& options) { detail::shift(board, Setup(options)); }

void game_of_life(Nested& board, const Options& options) {
  detail::game_of_life(board, Setup(options));
}

}  // namespace simdlife
