// configured PROFILE BACKEND
//
// Succeeds if the library has this profile built in, and no vector back end but this one, and if
// that is right on boards both narrower and wider than its vectors.
#include <algorithm>
#include <iostream>

#include <simdlife/simdlife.hpp>

namespace {

bool agrees_with_reference(simdlife::Backend backend, std::size_t cols) {
  simdlife::Board expected(20, cols);
  fill_random(expected, 0.5, cols);
  simdlife::Board board = expected;
  step(board, {.backend = backend});
  evolve(board, 30, {.backend = backend});
  for (int g = 0; g < 31; ++g) simdlife::reference::step(expected);
  return std::equal(board.data(), board.data() + board.rows() * cols, expected.data());
}

int fail(const char* cause) {
  std::cerr << cause << '\n';
  return 1;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace simdlife;
  if (argc != 3) return fail("usage: configured PROFILE BACKEND");
  if (Tuning::active() != Tuning::load(argv[1])) return fail("the profile is not built in");
  const Backend wanted = parse_backend(argv[2]);
  if (compiled_backends().back() != wanted || compiled_backends().size() > 2) {
    return fail("the back ends are not those asked for");
  }
  for (std::size_t cols = 1; cols < 300; ++cols) {
    if (!agrees_with_reference(supported_backends().back(), cols)) return fail("a cell is wrong");
  }
}
