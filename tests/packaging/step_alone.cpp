#include <simdlife/simdlife.hpp>

int main() {
  simdlife::Board board(100, 100);
  simdlife::fill_random(board, 0.5, 1);
  const auto before = population(board);
  simdlife::step(board);
  return population(board) < before ? 0 : 1;
}
