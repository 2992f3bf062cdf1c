#include <simdlife/step.hpp>

#include <stdexcept>
#include <string>

#include "core/setup.hpp"
#include "step/reference.hpp"

namespace simdlife {
namespace {

using detail::Setup;
using Nested = std::vector<std::vector<int>>;

// The two kinds of board. `sweep(begin, end)` describes those rows and the two beside them.
struct ByteRows {
  BoardView board;
  const Setup& setup;
  const decltype(detail::Kernels::bytes)& kernels =
      detail::kernels_that_fit(setup.backend, board.cols()).bytes;

  [[nodiscard]] std::size_t rows() const { return board.rows(); }
  [[nodiscard]] std::size_t cols() const { return board.cols(); }
  [[nodiscard]] std::uint8_t* row(std::size_t r) const { return &board(r, 0); }
  [[nodiscard]] detail::ByteSweep sweep(std::size_t begin, std::size_t end,
                                        const std::uint8_t* above,
                                        const std::uint8_t* below) const {
    return {row(begin), end - begin, cols(), board.stride(), above, below, setup.wrap, setup.rule};
  }
};

struct IntRows {
  Nested& board;
  const Setup& setup;
  const decltype(detail::Kernels::ints)& kernels =
      detail::kernels_that_fit(setup.backend, cols() * sizeof(int)).ints;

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

template <class Rows>
void step_rows(const Rows& board) {
  if (!board.setup.wrap) return board.kernels.step(sweep_of(board, 0, board.rows()));
  // The last row of a torus needs the old first row, so that one stays encoded to the end.
  board.kernels.mark(sweep_of(board, 0, 1));
  if (board.rows() > 1) board.kernels.step(sweep_of(board, 1, board.rows()));
  board.kernels.shift(board.row(0), board.cols());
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

bool is_scalar(const Setup& setup) { return setup.backend.backend == Backend::scalar; }

}  // namespace

void step(BoardView board, const Options& options) {
  const Setup setup(options);
  if (board.empty()) return;
  if (is_scalar(setup)) return reference::step(board, options);
  step_rows(ByteRows{board, setup});
}

void mark(BoardView board, const Options& options) {
  const Setup setup(options);
  if (board.empty()) return;
  if (is_scalar(setup)) return scalar::mark(detail::grid_of(board), detail::laws_of(options));
  const ByteRows rows{board, setup};
  rows.kernels.mark(sweep_of(rows, 0, board.rows()));
}

void shift(BoardView board, const Options& options) {
  const Setup setup(options);
  if (board.empty()) return;
  if (is_scalar(setup)) return scalar::shift(detail::grid_of(board));
  const bool gapless = board.stride() == board.cols();
  const std::size_t rows = gapless ? 1 : board.rows();
  const std::size_t cols = gapless ? board.rows() * board.cols() : board.cols();
  const auto& kernels = detail::kernels_that_fit(setup.backend, cols).bytes;
  for (std::size_t r = 0; r < rows; ++r) kernels.shift(&board(r, 0), cols);
}

void game_of_life(Nested& board, const Options& options) {
  const Setup setup(options);
  check_cells(board);
  if (board.empty() || board.front().empty()) return;
  if (is_scalar(setup)) return scalar::step(board, detail::laws_of(options));
  step_rows(IntRows{board, setup});
}

}  // namespace simdlife
