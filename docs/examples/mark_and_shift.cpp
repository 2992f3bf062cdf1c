// One generation in place, in its two halves. `simdlife::step` does both in one sweep.
#include <array>
#include <cstdint>
#include <iostream>

#include <simdlife/simdlife.hpp>

namespace {

void print(simdlife::ConstBoardView board) {
  for (std::size_t r = 0; r < board.rows(); ++r) {
    for (const int cell : board.row(r)) std::cout << cell;
    std::cout << (r + 1 < board.rows() ? ' ' : '\n');
  }
}

}  // namespace

int main() {
  std::array<std::uint8_t, 12> cells{0, 1, 0, 0, 0, 1, 1, 1, 1, 0, 0, 0};
  const simdlife::BoardView board(cells, /*rows=*/4, /*cols=*/3);

  simdlife::mark(board);  // The bit of value 2 is the next state: 1 dies, 2 is born, 3 lives on.
  print(board);
  simdlife::shift(board);  // Each cell becomes that bit.
  print(board);
}
