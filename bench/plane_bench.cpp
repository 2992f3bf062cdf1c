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

}  // namespace

void add_plane_benchmarks() {
  for (const Backend backend : supported_backends()) add_soup(backend);
  add_glider("glider", 0);
  add_glider("glider-and-million-blocks", 1'000'000);
}

}  // namespace simdlife::bench
