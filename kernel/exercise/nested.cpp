// The original exercise's board: nested vectors of int.
#include <stdexcept>
#include <string>

#include <simdlife/step.hpp>

#include "isas.inc"
#include "step/slabs.hpp"

namespace simdlife {
namespace detail {

#define SIMDLIFE_ENTER_INTS(isa) table.of[isa##_number] = &isa##_ints;
constinit ByIsa<IntKernels> int_kernels = [] {
  ByIsa<IntKernels> table{};
  SIMDLIFE_BUILT_ISAS(SIMDLIFE_ENTER_INTS)
  return table;
}();

namespace {

using Nested = std::vector<std::vector<int>>;

struct IntRows {
  Nested& board;
  const Setup& setup;
  const IntKernels& kernels = kernels_that_fit(setup.backend, cols() * sizeof(int)).ints();

  void step(const IntSweep& sweep) const { kernels.step(sweep); }
  [[nodiscard]] std::size_t rows() const { return board.size(); }
  [[nodiscard]] std::size_t cols() const { return board.front().size(); }
  [[nodiscard]] int* row(std::size_t r) const { return board[r].data(); }
  [[nodiscard]] IntSweep sweep(std::size_t begin, std::size_t end, const int* above,
                               const int* below) const {
    const auto row_at = [](void* rows, std::size_t r) {
      return (*static_cast<Nested*>(rows))[r].data();
    };
    return {row_at,
            &board,
            begin,
            end - begin,
            cols(),
            above,
            below,
            beyond_of(setup.edges.left_right),
            setup.edges.top_bottom == Edge::alive,
            setup.rule};
  }
};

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

}  // namespace
}  // namespace detail

void game_of_life(detail::Nested& board, const Options& options) {
  const detail::Setup setup(options);
  detail::check_cells(board);
  if (board.empty() || board.front().empty()) return;
  const detail::Alone alone;
  sweep_slabs(detail::IntRows{board, setup}, detail::Pass::step, alone);
}

}  // namespace simdlife
