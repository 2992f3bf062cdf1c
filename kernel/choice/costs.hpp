// What each method should cost, and so which to take. All that chooses for a board is in here.
#pragma once

#include <array>

#include <simdlife/board.hpp>

#include "board/bit_rows.hpp"
#include "setup/setup.hpp"

namespace simdlife::detail {

/// The boards of a call.
struct Load {
  std::size_t rows;
  std::size_t cols;
  Cells cells = Cells::bytes;
  bool gapless = true;  ///< Does each row of bytes start where the one before it ends?
  bool mixed = false;   ///< Has each board a Life-like rule of its own?
  std::size_t boards = 1;

  [[nodiscard]] std::size_t board_bytes() const {
    return rows * (cells == Cells::bytes ? cols : word_bytes(cols));
  }

  friend bool operator==(const Load&, const Load&) = default;
};

inline Load load_of(ConstBoardView board) {
  return {board.rows(), board.cols(), Cells::bytes, board.stride() == board.cols()};
}
inline Load load_of(BatchView batch) {
  return {.rows = batch.rows(), .cols = batch.cols(), .boards = batch.count()};
}

/// Rough times in nanoseconds on one thread, good for choosing a method and pacing reports.
struct Cost {
  double once = 0;
  double each_generation = 0;

  [[nodiscard]] double total(std::int64_t generations) const {
    return once + each_generation * static_cast<double>(generations);
  }
};

inline constexpr std::array all_methods{Method::bands,  Method::decks,  Method::flat,
                                        Method::small,  Method::rows,   Method::panels,
                                        Method::folded, Method::eights, Method::groups};

bool can_run(Method method, const Setup& setup, const Load& load);

/// For a method that can run the load, and for runs of about so many generations.
Cost cost_of(Method method, const Setup& setup, const Load& load, std::int64_t generations = 1000);

/// The same, shared among the threads that the method would start.
Cost time_of(Method method, const Setup& setup, const Load& load, std::int64_t generations);

/// The profile's method if it can run the load; otherwise the one that should be quickest.
Method best_method(const Setup& setup, const Load& load, std::int64_t generations);

/// The same among those that take a board at a time, among `panels` and `folded`, and among `bands`
/// and `decks`.
Method best_for_one(const Setup& setup, const Load& load, std::int64_t generations);
Method best_for_panels(const Setup& setup, const Load& load);
Method best_for_steps(const Setup& setup, const Load& load);

/// Choosing a method would take a good part of a step of a board with no longer side than this.
inline constexpr std::size_t briefest_side = 128;

/// `best_for_steps`, with no sums where they would cost more than they save. A board that cannot
/// take the `decks` that this may give takes bands.
inline Method method_for_steps(const Setup& setup, ConstBoardView board) {
  if (board.stride() != board.cols() || board.cols() > widest_narrow_board) return Method::bands;
  if (board.rows() <= briefest_side && board.cols() <= briefest_side &&
      setup.knobs.method != Method::bands) {
    return Method::decks;
  }
  return best_for_steps(setup, load_of(board));
}

/// Does a call go straight to `step`, or on bits to `flat`?
inline bool is_brief(const Setup& setup, const Load& load, std::int64_t generations) {
  const bool bytes = load.cells == Cells::bytes;
  return (generations == 1 || generations == 2) && load.rows - 1 < briefest_side &&
         load.cols - 1 < (bytes ? briefest_side : 64) && (bytes || setup.rule.lookup == nullptr) &&
         setup.plain && setup.knobs.method == Method::automatic;
}

/// One generation of long rows of bytes never repays packing, nor the trials that would show it,
/// unless a table would be looked up a byte at a time.
inline bool packs_in_vain(Method method, const Setup& setup, const Load& load,
                          std::int64_t generations) {
  return generations == 1 && load.cells == Cells::bytes && load.cols > briefest_side &&
         (setup.rule.lookup == nullptr || setup.backend.kernels->shuffles) &&
         (method == Method::rows || method == Method::panels || method == Method::folded);
}

/// The nanoseconds of a visit to one of the plane's tiles.
double visit_cost(const Setup& setup);

/// How many threads are worth starting for so many nanoseconds of work.
std::size_t threads_for_work(const Setup& setup, double nanoseconds);

/// The nanoseconds of work that pay for starting one.
double thread_cost(const Setup& setup);

/// Which rules cost the same.
enum class Circuit { conway, compiled, switched, table };
Circuit circuit_kind(RuleMasks rule);

}  // namespace simdlife::detail
