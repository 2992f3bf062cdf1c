// The kernels, called as a driver would, with a page that faults beside every buffer.
#include "methods.hpp"
#include "vector/narrow_kernel.hpp"

namespace simdlife::test {
namespace {

SIMDLIFE_FOR_EACH_BACKEND(Bounds);

const detail::Kernels& kernels_of(Backend backend) {
  return *detail::backend_entry(backend).kernels;
}

/// Every row starts just after a page that faults, or ends just before one.
struct GuardedRows : GuardedBoard {
  GuardedRows(ConstBoardView cells, bool at_end)
      : GuardedBoard(cells, {.gap = 2 * page_size() - cells.cols(), .at_end = at_end}) {
    guard_gaps();
  }
};

/// The bytes of packed rows of whole words.
Board packed_rows(ConstBoardView cells) {
  Board bits(cells.rows(), detail::word_bytes(cells.cols()));
  for (std::size_t r = 0; r < cells.rows(); ++r) {
    for (std::size_t c = 0; c < cells.cols(); ++c) {
      bits(r, c / 8) |= static_cast<std::uint8_t>(cells(r, c) % 2 << c % 8);
    }
  }
  return bits;
}

Board filled(std::size_t rows, std::size_t cols, std::uint8_t value) {
  Board board(rows, cols);
  std::fill_n(board.data(), rows * cols, value);
  return board;
}

ConstBoardView part(const Board& board, std::size_t first, std::size_t count) {
  return {{board.data() + first * board.cols(), count * board.cols()}, count, board.cols()};
}

/// Eight trials: each edge and kind of rule, against the page before and the page after.
template <class Check>
void for_each_variant(std::size_t rows, std::size_t cols, Backend backend, Check check) {
  std::mt19937_64 random(rows << 20 | cols);
  for (std::size_t variant = 0; variant < 8 && !testing::Test::HasFailure(); ++variant) {
    Trial trial(rows, cols, backend, random());
    set_laws(trial.options, variant, random);
    trial.placement = {.at_end = variant >= 4};
    check(trial, detail::Setup(trial.options));
  }
}

TEST_P(Bounds, HoldForPackingRows) {
  const detail::Kernels& kernels = kernels_of(GetParam());
  const std::size_t least = GetParam() == Backend::scalar ? 1 : kernels.vector_bytes;
  for (std::size_t cols = least; cols <= 330; cols += effort(1, 7)) {
    for (const bool at_end : {false, true}) {
      const Trial trial(3, cols, GetParam(), 2 * cols + at_end);
      const Board expected = packed_rows(trial.cells);
      const GuardedRows cells(trial.cells, at_end);
      const GuardedBoard bits(filled(3, expected.cols(), 0xff), {.at_end = at_end});
      const detail::Packing job{
          cells.view().data(), 3, cols, cells.view().stride(), bits.view().data(), expected.cols()};
      kernels.bits().pack_rows(job);
      ASSERT_TRUE(same_cells(bits.view(), expected)) << trial;
      ASSERT_TRUE(same_cells(cells.view(), trial.cells)) << trial;
      paste(filled(3, cols, 0xff), cells.view(), 0, 0);
      kernels.bits().unpack_rows(job);
      ASSERT_TRUE(same_cells(cells.view(), reference_result(trial.cells, 0, {}))) << trial;
      ASSERT_TRUE(bits.untouched_outside()) << trial;
    }
  }
}

TEST_P(Bounds, HoldForTheRowKernel) {
  const detail::Kernels& kernels = kernels_of(GetParam());
  for (std::size_t words = kernels.vector_bytes / 8; words <= 26; words += effort(1, 3)) {
    const std::size_t rows = 1 + words % 10;
    const std::size_t cols = 64 * words - words * 9 % 64;
    for_each_variant(rows + 2, cols, GetParam(), [&](const Trial& trial, const auto& setup) {
      const Board start = packed_rows(trial.cells);
      Board expected = packed_rows(reference_result(trial.cells, 1, trial.options));
      for (const std::size_t r : {std::size_t{0}, rows + 1}) {
        std::ranges::copy(start.row(r), &expected(r, 0));
      }
      const GuardedRows guarded(start, trial.placement.at_end);
      const GuardedBoard sums(Board(4, detail::round_up(8 * words, kernels.vector_bytes)),
                              trial.placement);
      const BoardView bits = guarded.view();
      kernels.bits().sweep_rows({.first = &bits(1, 0),
                                 .count = rows,
                                 .cols = cols,
                                 .stride = bits.stride(),
                                 .above = bits.data(),
                                 .below = &bits(rows + 1, 0),
                                 .sums = sums.view().data(),
                                 .ahead = words % 2 * page_size(),
                                 .wrap = setup.wraps_cols(),
                                 .rule = setup.rule});
      ASSERT_TRUE(same_cells(bits, expected)) << trial;
    });
  }
}

// In two sweeps, of which the second goes on from the first. Every buffer has pages of its own.
TEST_P(Bounds, HoldForTheColumnKernel) {
  const detail::Kernels& kernels = kernels_of(GetParam());
  for (std::size_t rows = kernels.vector_bytes / 8; rows <= 34; rows += effort(1, 5)) {
    const std::size_t cols = 64 - rows * 9 % 64;
    for_each_variant(2 * rows + 2, cols, GetParam(), [&](const Trial& trial, const auto& setup) {
      const Board start = packed_rows(trial.cells);
      const Board expected = packed_rows(reference_result(trial.cells, 1, trial.options));
      const GuardedBoard above(part(start, 0, 1), trial.placement);
      const GuardedBoard sums(Board(1, 8), trial.placement);
      for (const std::size_t first : {std::size_t{1}, rows + 1}) {
        const GuardedBoard bits(part(start, first, rows), trial.placement);
        const GuardedBoard below(part(start, first + rows, 1), trial.placement);
        kernels.bits().sweep_column({.first = bits.view().data(),
                                     .count = rows,
                                     .cols = cols,
                                     .stride = 8,
                                     .above = first == 1 ? above.view().data() : nullptr,
                                     .below = below.view().data(),
                                     .sums = sums.view().data(),
                                     .ahead = 0,
                                     .wrap = setup.wraps_cols(),
                                     .rule = setup.rule});
        ASSERT_TRUE(same_cells(bits.view(), part(expected, first, rows))) << trial;
        ASSERT_TRUE(same_cells(below.view(), part(start, first + rows, 1))) << trial;
        ASSERT_TRUE(bits.untouched_outside() && sums.untouched_outside()) << trial;
      }
    });
  }
}

// Every place in a row at which the last vector can start, and the tallest board.
TEST_P(Bounds, HoldForAFlatStep) {
  for (const std::size_t cols : {1U, 64U, 65U, 100U, 128U, 129U, 191U, 192U}) {
    for (const std::size_t rows : {1U, 2U, 3U, 4U, 5U, 6U, 7U, 8U, 9U, 10U, 43U, 256U}) {
      ASSERT_TRUE(detail::fits_flat(rows, cols));
      for_each_variant(rows, cols, GetParam(), [&](const Trial& trial, const auto& setup) {
        const GuardedBoard bits(packed_rows(trial.cells), trial.placement);
        detail::step_flat(setup, {bits.view().data(), rows, cols, detail::word_bytes(cols)});
        const Board expected = reference_result(trial.cells, 1, trial.options);
        ASSERT_TRUE(same_cells(bits.view(), packed_rows(expected))) << trial;
        ASSERT_TRUE(bits.untouched_outside()) << trial;
      });
    }
  }
}

TEST_P(Bounds, HoldForTheSmallKernel) {
  for (const std::size_t cols : {3U, 32U, 64U, 100U, 191U, 256U}) {
    for (const std::size_t rows : {1U, 2U, 7U, 17U, 47U, 65U, 256U}) {
      ASSERT_TRUE(detail::is_small(rows, cols));
      for_each_variant(rows, cols, GetParam(), [&](const Trial& trial, const auto& setup) {
        const GuardedBoard bits(packed_rows(trial.cells), trial.placement);
        kernels_of(GetParam())
            .bits()
            .small({bits.view().data(), rows, cols, 2, setup.rule, setup.wraps_cols()});
        const Board expected = reference_result(trial.cells, 2, trial.options);
        ASSERT_TRUE(same_cells(bits.view(), packed_rows(expected))) << trial;
        ASSERT_TRUE(bits.untouched_outside()) << trial;
      });
    }
  }
}

// The rows above and below have pages of their own. The heights start at the least allowed.
TEST_P(Bounds, HoldForTheNarrowKernel) {
  const detail::Kernels& kernels = kernels_of(GetParam());
  for (std::size_t cols = 1; cols <= detail::widest_narrow_board; cols += effort(3, 51)) {
    const std::size_t least = 8 * detail::divide_up(kernels.vector_bytes, cols);
    for (const std::size_t rows : {least, least + 2 + cols % 7, 20000 / cols + least}) {
      for_each_variant(rows + 2, cols, GetParam(), [&](const Trial& trial, const auto& setup) {
        const GuardedBoard above(part(trial.cells, 0, 1), trial.placement);
        const GuardedBoard cells(part(trial.cells, 1, rows), trial.placement);
        const GuardedBoard below(part(trial.cells, rows + 1, 1), trial.placement);
        kernels.narrow({cells.view().data(), rows, cols, cols, above.view().data(),
                        below.view().data(), detail::beyond_of(setup.edges.left_right), false,
                        setup.rule});
        const Board expected = reference_result(trial.cells, 1, trial.options);
        ASSERT_TRUE(same_cells(cells.view(), part(expected, 1, rows))) << trial;
        ASSERT_TRUE(cells.untouched_outside()) << trial;
      });
    }
  }
}

// The kernel keeps its scratch on the stack, where no page can guard it.
TEST(NarrowKernel, StaysWithinItsScratch) {
  using Isa = detail::Word<8>;
  using Decks = detail::Decks<Isa, detail::AnyRule<Isa>>;
  constexpr std::size_t cols = detail::widest_narrow_board;
  constexpr std::size_t rows = 8 * (detail::largest_stacked_board / cols - 1);
  for_each_variant(rows, cols, Backend::scalar, [&](const Trial& trial, const auto& setup) {
    const GuardedBoard scratch(Board(1, Decks::scratch_bytes), trial.placement);
    ASSERT_TRUE(gives(trial, reference_result(trial.cells, 1, trial.options), [&](BoardView all) {
      const detail::ByteSweep sweep{all.data(),
                                    rows,
                                    cols,
                                    cols,
                                    setup.wraps_rows() ? &all(rows - 1, 0) : nullptr,
                                    setup.wraps_rows() ? all.data() : nullptr,
                                    detail::beyond_of(setup.edges.left_right),
                                    false,
                                    setup.rule};
      const detail::AnyRule<Isa> circuit(setup.rule);
      Decks(sweep, circuit, scratch.view().data()).sweep(sweep);
    }));
  });
}

TEST_P(Bounds, HoldForEightBoardsToADeck) {
  const detail::Kernels& kernels = kernels_of(GetParam());
  for (std::size_t cols = 1; cols <= detail::widest_narrow_board; cols += effort(15, 85)) {
    for (const std::size_t rows :
         {detail::divide_up(kernels.vector_bytes, cols), detail::largest_stacked_board / cols}) {
      for_each_variant(16, rows * cols, GetParam(), [&](const Trial& trial, const auto& setup) {
        Board expected = reference_result(trial.cells, 0, {});
        for (std::size_t i = 0; i < 16; ++i) {
          reference::step(BoardView(expected.row(i), rows, cols), trial.options);
        }
        ASSERT_TRUE(gives(trial, expected, [&](BoardView all) {
          detail::ByteSweep sweep{all.data(),
                                  rows,
                                  cols,
                                  cols,
                                  nullptr,
                                  nullptr,
                                  detail::beyond_of(setup.edges.left_right),
                                  false,
                                  setup.rule};
          sweep.eights = 2;
          kernels.narrow(sweep);
        }));
      });
    }
  }
}

TEST_P(Bounds, HoldForSlicingABatch) {
  const detail::Kernels& kernels = kernels_of(GetParam());
  for (std::size_t cells = kernels.vector_bytes; cells <= 200; cells += effort(1, 17)) {
    for (const bool at_end : {false, true}) {
      const Trial trial(64, cells, GetParam(), 2 * cells + at_end);
      const GuardedRows boards(trial.cells, at_end);
      const GuardedBoard words(filled(cells, 8, 0xff), {.gap = cells % 8 * 8, .at_end = at_end});
      Board transposed(cells, 64);
      std::array<std::uint8_t*, 64> starts{};
      for (std::size_t board = 0; board < 64; ++board) {
        starts[board] = &boards.view()(board, 0);
        for (std::size_t c = 0; c < cells; ++c) transposed(c, board) = trial.cells(board, c);
      }
      const detail::Slicing job{starts.data(), cells, words.view().data(), words.view().stride(),
                                0};
      kernels.bits().slice(job);
      ASSERT_TRUE(same_cells(words.view(), packed_rows(transposed))) << trial;
      paste(filled(64, cells, 0xff), boards.view(), 0, 0);
      kernels.bits().unslice(job);
      ASSERT_TRUE(same_cells(boards.view(), reference_result(trial.cells, 0, {}))) << trial;
      ASSERT_TRUE(words.untouched_outside()) << trial;
    }
  }
}

TEST_P(Bounds, KeepEachMethodOutOfTheGapsBetweenRows) {
  for (std::size_t cols = 1; cols <= 600; cols += effort(5, 85)) {
    for_each_variant(9, cols, GetParam(), [&](const Trial& trial, const auto&) {
      const Board expected = reference_result(trial.cells, 3, trial.options);
      for (const Method method : all_methods) {
        if (!takes(method, Cells::bytes, trial)) continue;
        const GuardedRows board(trial.cells, trial.placement.at_end);
        evolve_by(method, board.view(), 3, trial.options);
        ASSERT_TRUE(same_cells(board.view(), expected)) << name_of(method) << ", " << trial;
      }
    });
  }
}

}  // namespace
}  // namespace simdlife::test
