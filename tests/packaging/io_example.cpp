// A user's program that links the installed simdlife::io.
#include <simdlife/io.hpp>
#include <simdlife/simdlife.hpp>
#include <sstream>

int main() {  // NOLINT(bugprone-exception-escape): that fails the test
  std::istringstream file("[[0,0,0],[1,1,1],[0,0,0]]");
  simdlife::io::Pattern pattern = simdlife::io::read(file);
  std::ostringstream picture;
  simdlife::io::write(pattern, picture, simdlife::io::Format::png);
  if (picture.str().substr(1, 3) != "PNG") {
    return 1;
  }
  simdlife::Plane plane = simdlife::io::to_plane(pattern);
  simdlife::evolve(plane, 2);
  pattern.cells = simdlife::io::to_runs(plane);
  simdlife::PackedBoard blinker = simdlife::io::to_board(pattern);
  simdlife::evolve(blinker, 1);
  return blinker.get(0, 1) && !blinker.get(1, 0) ? 0 : 1;
}
