// The infinite plane. Only the cells of the square that a pattern starts in are counted.
#include <memory>

#include "suite.hpp"

namespace simdlife::bench {
namespace {

void add_soup(Backend backend) {
  constexpr Size size{1024, 1024};
  constexpr std::int64_t generations = 5000;
  const Options options{.backend = backend, .algorithm = Algorithm::tiles};
  add({"plane", size.name(), to_string(backend), size.cells() * generations, 50e9},
      [=](benchmark::State& state, bool& checked) {
        // In one generation, nothing that leaves a window of the plane can come back into it.
        const auto through_plane = [&](BoardView board) {
          Plane plane;
          plane.paste(board);
          evolve(plane, 1, options);
          plane.copy_to(board);
        };
        if (!check(state, checked, size, 1, options, through_plane)) return;
        Plane start;
        start.paste(fresh_soup(size));
        time_calls(state, [&] {
          Plane plane = start;
          evolve(plane, generations, options);
        });
      });
}

// One glider beside so many blocks, a generation a call. Only the glider's cells are counted.
void add_glider(const std::string& workload, std::int64_t blocks) {
  constexpr int calls = 10'000;
  const auto plane = std::make_shared<Plane>();
  add({workload, "3x3", to_string(chosen_backend()), 9.0 * calls, 1e8},
      [=](benchmark::State& state, bool& ready) {
        if (!ready) {
          plane->paste(std::array<Run, 3>{{{1, 0, 1}, {2, 1, 1}, {0, 2, 3}}});
          for (std::int64_t i = 0; i < 2 * blocks; ++i) {
            plane->paste(Run{-10 - i / 2 % 1000 * 5, i / 2000 * 5 + i % 2, 2});
          }
          evolve(*plane, 100);
          ready = population(*plane) == static_cast<std::uint64_t>(5 + 4 * blocks);
          if (!ready) return fail(state);
        }
        time_calls(state, [&] {
          for (int i = 0; i < calls; ++i) evolve(*plane, 1);
        });
      });
}

// A screenful of a soup of some age, beside the generation that a viewer runs between two frames.
void add_window(const std::string& workload, std::int64_t age) {
  constexpr Size size{1920, 1080};
  constexpr int frames = 16;
  const auto aged = std::make_shared<Plane>();
  const auto soup_on = [=](Algorithm algorithm) {
    if (population(*aged) == 0) {
      aged->paste(fresh_soup(size));
      evolve(*aged, age, {.algorithm = Algorithm::tiles});
    }
    Plane plane = *aged;
    evolve(plane, 0, {.algorithm = algorithm});
    return plane;
  };
  add({workload, size.name(), "baseline", size.cells() * frames, 1e9},
      [=](benchmark::State& state, bool&) {
        constexpr Algorithm tiles = Algorithm::tiles;
        Plane plane;
        for ([[maybe_unused]] auto iteration : state) {
          state.PauseTiming();
          plane = soup_on(tiles);
          evolve(plane, 4, {.algorithm = tiles});  // Still tiles fall asleep.
          state.ResumeTiming();
          for (int i = 0; i < frames; ++i) evolve(plane, 1, {.algorithm = tiles});
        }
      });
  for (const Algorithm algorithm : {Algorithm::tiles, Algorithm::hashlife}) {
    add({workload, size.name(), algorithm == Algorithm::tiles ? "tiles" : "hashlife", size.cells(),
         5e9},
        [=](benchmark::State& state, bool&) {
          const Plane plane = soup_on(algorithm);
          const BoardView board = shared_board(size);
          time_calls(state, [&] { plane.copy_to(board); });
          std::uint64_t missing = 0;
          std::uint64_t inside = 0;
          plane.for_each_cell([&](Point cell) {
            const auto x = static_cast<std::size_t>(cell.x);
            const auto y = static_cast<std::size_t>(cell.y);
            if (x >= size.cols || y >= size.rows) return;
            ++(board(y, x) == 1 ? inside : missing);
          });
          if (missing != 0 || inside != population(board)) fail(state);
        });
  }
}

}  // namespace

void add_plane_benchmarks() {
  for (const Backend backend : supported_backends()) add_soup(backend);
  add_glider("glider", 0);
  add_glider("glider-and-million-blocks", 1'000'000);
  add_window("window", 0);
  add_window("window-ash", 20'000);
}

}  // namespace simdlife::bench
