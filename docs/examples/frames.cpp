// A frame loop: a glider crosses a torus, and is drawn every four generations.
#include <iostream>

#include <simdlife/simdlife.hpp>

int main() {
  simdlife::Board board(5, 12);
  board(0, 1) = board(1, 2) = board(2, 0) = board(2, 1) = board(2, 2) = 1;
  const simdlife::Options torus{.edge = simdlife::Edge::wrap};

  for (int frame = 0; frame < 4; ++frame) {
    if (frame > 0) simdlife::evolve(board, 4, torus);
    std::cout << "generation " << 4 * frame << '\n';
    for (std::size_t r = 0; r < board.rows(); ++r) {
      for (const auto cell : board.row(r)) std::cout << (cell != 0 ? 'O' : '.');
      std::cout << '\n';
    }
  }
}
