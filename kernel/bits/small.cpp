// A board of up to 64 x 64, in the layout of vector/small_kernel.hpp.
#include <array>
#include <cstring>

#include "bits/bit_engine.hpp"

namespace simdlife::detail {
namespace {

class SmallEngine : public BitEngine {
 public:
  SmallEngine(const Setup& setup, const Plan& plan)
      : kernels_(*setup.backend.kernels),
        generation_cost_(tile_cost(setup, plan.rows, plan.cols).each_generation) {
    // On a torus, a ghost of the last row comes first, and one of the first last.
    const std::size_t first = setup.wrap ? 1 : 0;
    const std::size_t lanes = kernels_.vector_bytes / 8;
    const std::size_t vectors = round_up(divide_up(plan.rows + 2 * first, lanes), 2);
    std::array<std::uint8_t, most_words> word_of_place{};
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (std::size_t i = 0; i < vectors; ++i) {
        word_of_place[lane * vectors + i] = static_cast<std::uint8_t>(i * lanes + lane);
      }
    }
    const std::uint64_t all = ~std::uint64_t{0};
    std::uint64_t columns = 0;
    copy_bits(bytes_of(all), 0, bytes_of(columns), 0, plan.cols);
    for (std::size_t r = 0; r < plan.rows; ++r) {
      word_of_row_[r] = word_of_place[first + r];
      inside_[word_of_row_[r]] = columns;
    }
    run_ = {.rows = rows_.data(),
            .inside = inside_.data(),
            .vectors = vectors,
            .last_col = static_cast<int>(plan.cols - 1),
            .generations = 0,
            .rule = setup.rule,
            .wrap = setup.wrap,
            .ghost = {word_of_place[0], word_of_place[plan.rows + first]},
            .source = {word_of_row_[plan.rows - 1], word_of_row_[0]}};
  }

  // The board is up to date at every report, so nothing is lost if one throws.
  void run(BitRows board, Progress& progress) override {
    for (std::size_t r = 0; r < board.rows; ++r) {
      std::uint64_t& row = rows_[word_of_row_[r]];
      std::memcpy(&row, board.row(r), board.row_bytes());
      row &= inside_[word_of_row_[r]];
    }
    while (progress.running()) {
      run_.generations = progress.next_stretch(generation_cost_);
      kernels_.small(run_);
      for (std::size_t r = 0; r < board.rows; ++r) {
        std::memcpy(board.row(r), &rows_[word_of_row_[r]], board.row_bytes());
      }
      progress.advance(run_.generations);
    }
  }

 private:
  // The rows and two ghosts, in an even number of the widest vectors.
  static constexpr std::size_t most_words = round_up(small_side + 2, 16);

  static std::uint8_t* bytes_of(std::uint64_t& word) {
    return reinterpret_cast<std::uint8_t*>(&word);
  }
  static const std::uint8_t* bytes_of(const std::uint64_t& word) {
    return reinterpret_cast<const std::uint8_t*>(&word);
  }

  alignas(cache_line) std::array<std::uint64_t, most_words> rows_{};
  alignas(cache_line) std::array<std::uint64_t, most_words> inside_{};
  std::array<std::uint8_t, small_side> word_of_row_{};
  const Kernels& kernels_;
  double generation_cost_;
  SmallRun run_{};
};

}  // namespace

std::unique_ptr<BitEngine> make_small_engine(const Setup& setup, const Plan& plan) {
  return std::make_unique<SmallEngine>(setup, plan);
}

}  // namespace simdlife::detail
