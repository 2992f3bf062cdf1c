// A program of a user's, for any target: it holds each back end to the reference and, if asked,
// times it.
//
//   targets [SECONDS]     prints "call back-end Gcell/s" for a soup of 512 x 512
#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <stdexcept>
#include <string>

#include <simdlife/simdlife.hpp>

namespace {

using namespace simdlife;

constexpr std::int64_t many = 100;

void run(Board& board, Backend backend, std::int64_t generations) {
  if (generations == 1) return step(board, {.backend = backend});
  evolve(board, generations, {.backend = backend, .algorithm = Algorithm::dense});
}

// Of the fastest of many samples.
double speed(Board board, Backend backend, std::int64_t generations, double seconds) {
  using Clock = std::chrono::steady_clock;
  using Seconds = std::chrono::duration<double>;
  const std::int64_t calls = 2 * many / generations;
  double least = seconds;
  for (const auto start = Clock::now(); Seconds(Clock::now() - start).count() < seconds;) {
    const auto before = Clock::now();
    for (std::int64_t call = 0; call < calls; ++call) run(board, backend, generations);
    least = std::min(least, Seconds(Clock::now() - before).count());
  }
  return static_cast<double>(board.rows() * board.cols() * 2 * many) / least / 1e9;
}

// An exception must find its way out of a DLL, or through WebAssembly.
bool refuses_a_bad_rule() {
  try {
    static_cast<void>(Rule::parse("B9"));
  } catch (const std::invalid_argument&) {
    return true;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  Board soup(512, 512);
  fill_random(soup, 0.5, 1);
  for (const std::int64_t generations : {std::int64_t{1}, many}) {
    Board expected = soup;
    for (std::int64_t done = 0; done < generations; ++done) reference::step(expected);
    for (const Backend backend : supported_backends()) {
      Board board = soup;
      run(board, backend, generations);
      std::printf("%s %s ", generations == 1 ? "step" : "evolve", to_string(backend).c_str());
      if (board != expected) {
        std::puts("differs from the reference");
        return 1;
      }
      if (argc > 1) {
        std::printf("%.2f\n", speed(soup, backend, generations, std::stod(argv[1])));
      } else {
        std::puts("agrees");
      }
    }
  }
  return refuses_a_bad_rule() ? 0 : 1;
}
