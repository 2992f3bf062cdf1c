#include "evolve/fading.hpp"

#include <bit>
#include <cstring>

#include "vector/state_kernels.hpp"

namespace simdlife::detail {
namespace {

std::size_t digits_for(int states) {
  return static_cast<std::size_t>(std::bit_width(static_cast<unsigned>(states - 1)));
}

}  // namespace

FadingPanel::FadingPanel(const Setup& setup, PanelShape shape, int states)
    : kernels_(*setup.backend.kernels),
      shape_(shape),
      states_(static_cast<unsigned>(states)),
      panel_(setup, shape.rows, shape.cols),
      digits_(digits_for(states), Panel::memory_for(setup, shape.rows, shape.cols)),
      row_(1, shape.cols + cache_line) {}

std::size_t FadingPanel::memory_for(const Setup& setup, PanelShape shape, int states) {
  return (1 + digits_for(states)) * Panel::memory_for(setup, shape.rows, shape.cols);
}

void FadingPanel::load(ConstBoardView board) {
  const StateKernels& states = kernels_.states;
  for (std::size_t digit = 0; digit <= digits_.rows(); ++digit) {
    const bool alive = digit == digits_.rows();
    panel_.load(shape_, [&](std::size_t r, std::uint8_t* bits) {
      alive ? states.find_alive(&board(r, 0), row_.data(), board.cols(), states_)
            : states.count_down(&board(r, 0), row_.data(), board.cols(), states_,
                                static_cast<int>(digit));
      kernels_.bits().pack(row_.data(), bits, board.cols());
    });
    if (!alive) std::memcpy(plane(digit), panel_.cells(), panel_.bytes());
  }
  // A live edge was all ones in every digit.
  for (std::size_t digit = 0; shape_.top_bottom == Edge::alive && digit < digits_.rows(); ++digit) {
    if (((states_ - 1) >> digit & 1) != 0) continue;
    std::ranges::transform(
        std::span(plane(digit), panel_.bytes()), std::span(panel_.cells(), panel_.bytes()),
        plane(digit),
        [](unsigned own, unsigned live) { return static_cast<std::uint8_t>(own & ~live); });
  }
}

void FadingPanel::store(BoardView board) {
  const StateKernels& states = kernels_.states;
  for (std::size_t digit = digits_.rows(); digit-- > 0;) {
    std::memcpy(panel_.cells(), plane(digit), panel_.bytes());
    panel_.store(0, board.rows(), [&](std::size_t r, const std::uint8_t* bits) {
      std::uint8_t* const cells = &board(r, 0);
      const bool highest = digit + 1 == digits_.rows();
      kernels_.bits().unpack(bits, highest ? cells : row_.data(), board.cols());
      if (!highest) states.add_digit(cells, row_.data(), board.cols());
      if (digit == 0) states.count_down(cells, cells, board.cols(), states_, 0);
    });
  }
}

void FadingPanel::run(BoardView board, Progress& progress) {
  constexpr double ns_a_byte = 0.05;
  while (progress.running()) {
    load(board);
    const std::int64_t generations =
        progress.reports()
            ? progress.next_stretch(50 + ns_a_byte *
                                             static_cast<double>(panel_.bytes() * digits_.rows()))
            : progress.left();
    for (std::int64_t i = 0; i < generations; ++i) {
      panel_.advance(1);
      kernels_.states.fade(
          {panel_.cells(), digits_.data(), panel_.bytes(), digits_.rows(), states_ - 1});
    }
    store(board);
    progress.advance(generations);
  }
}

}  // namespace simdlife::detail
