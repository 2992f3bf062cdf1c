// universe_run FILE GENERATIONS: a user's program on io::Universe.
#include <iostream>
#include <string>

#include <simdlife/io.hpp>

int main(int /*argc*/, char** argv) {
  auto universe = simdlife::io::Universe::open(argv[1]);
  universe.evolve(std::stoll(argv[2]));
  universe.write(std::cout, {.format = simdlife::io::Format::rle});
}
