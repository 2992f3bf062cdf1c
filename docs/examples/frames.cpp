// A frame loop: a glider crosses a torus, and is drawn every four generations.
#include <array>
#include <cstdint>
#include <iostream>
#include <vector>

#include <simdlife/simdlife.hpp>

int main() {
  simdlife::Board board(5, 12);
  board(0, 1) = board(1, 2) = board(2, 0) = board(2, 1) = board(2, 2) = 1;
  const simdlife::Options torus{.edge = simdlife::Edge::wrap};
  constexpr std::array<std::uint32_t, 2> palette{0xff10141c, 0xfff0f6fc};
  std::vector<std::uint32_t> pixels(board.rows() * board.cols());  // A window would show these.

  for (int frame = 0; frame < 4; ++frame) {
    if (frame > 0) simdlife::evolve(board, 4, torus);
    simdlife::render(board, palette, pixels, board.cols());
    std::cout << "generation " << 4 * frame << '\n';
    for (std::size_t i = 0; i < pixels.size(); ++i) {
      std::cout << (pixels[i] == palette[1] ? 'O' : '.')
                << ((i + 1) % board.cols() == 0 ? "\n" : "");
    }
  }
}
