// Counting every generation, and a batch under two rules: each beside another way to do the work.
#include <cstdint>
#include <functional>
#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "suite.hpp"

namespace simdlife::bench {
namespace {

// Square soups, one under another.
struct Soups {
  std::size_t count;
  std::size_t side;
  std::int64_t generations;

  [[nodiscard]] std::size_t counts_each() const {
    return static_cast<std::size_t>(generations) + 1;
  }
  [[nodiscard]] Size size() const { return {side, side * count}; }
  [[nodiscard]] BatchView in(BoardView cells) const {
    return {{cells.data(), cells.rows() * cells.cols()}, cells.rows() / side, side, side};
  }
};

// Times `work` on new soups. `is_right` is asked once, and gets new soups too.
void add_on_soups(const std::string& workload, const std::string& contender, const Soups& soups,
                  const std::function<void(BoardView)>& work,
                  const std::function<bool(BoardView)>& is_right = {}) {
  const std::string board = (soups.count == 1 ? "" : std::to_string(soups.count) + "x") +
                            Size{soups.side, soups.side}.name();
  const double cells = soups.size().cells() * static_cast<double>(soups.generations);
  add({workload, board, contender, cells, 10e9}, [=](benchmark::State& state, bool& checked) {
    checked = checked || !is_right || is_right(fresh_soup(soups.size()));
    if (!checked) return fail(state);
    time_calls(state, [&, start = fresh_soup(soups.size())] { work(start); });
  });
}

void add_populations(const std::string& workload, const Soups& soups, const Options& options) {
  const auto counts =
      std::make_shared<std::vector<std::uint64_t>>(soups.count * soups.counts_each());
  const auto count = [=](BoardView start) {
    if (soups.count == 1) return populations(start, *counts, options);
    populations_batch(soups.in(start), *counts, 1, options);
  };
  add_on_soups(workload, "automatic", soups, count, [=](BoardView start) {
    count(start);
    for (std::size_t g = 0; g < soups.counts_each(); ++g) {
      for (const std::size_t i : {std::size_t{0}, soups.count - 1}) {
        if ((*counts)[i * soups.counts_each() + g] != population(soups.in(start)[i])) return false;
      }
      step(soups.in(start)[0], options);
      if (soups.count > 1) step(soups.in(start)[soups.count - 1], options);
    }
    return true;
  });
}

void add_populations_beside_evolve(const Soups& soups) {
  add_populations("populations", soups, {});
  add_on_soups("populations", "baseline", soups, [=](BoardView cells) {
    soups.count > 1 ? evolve_batch(soups.in(cells), soups.generations)
                    : evolve(cells, soups.generations, {.algorithm = Algorithm::dense});
  });
}

void add_populations_beside_frames(const Soups& soups, const Options& options) {
  add_populations("populations-isotropic", soups, options);
  const std::size_t frame_count = soups.count * soups.counts_each();
  const std::size_t frame_cells = soups.side * soups.side;
  const auto frames = std::make_shared<std::vector<std::uint8_t>>(frame_count * frame_cells);
  add_on_soups("populations-isotropic", "baseline", soups, [=](BoardView start) {
    trajectory(soups.in(start), BatchView(*frames, frame_count, soups.side, soups.side), 1,
               options);
    for (std::size_t i = 0; i < frame_count; ++i) {
      const std::uint8_t* frame = frames->data() + i * frame_cells;
      const unsigned sum = std::accumulate(frame, frame + frame_cells, 0U);
      benchmark::DoNotOptimize(sum);
    }
  });
}

// The boards take turns under the two rules. The baseline is given them already sorted.
void add_two_rules(const Soups& soups, const Rule& first, const Rule& second) {
  std::vector<Rule> rules(soups.count, first);
  for (std::size_t i = 1; i < soups.count; i += 2) rules[i] = second;
  const auto together = [=](BoardView cells) {
    evolve_batch(soups.in(cells), soups.generations, rules);
  };
  add_on_soups("rules", "automatic", soups, together, [=](BoardView cells) {
    Board expected(cells);
    together(cells);
    for (std::size_t i = 0; i < soups.count; ++i) {
      for (std::int64_t g = 0; g < soups.generations; ++g) {
        step(soups.in(expected)[i], {.rule = rules[i]});
      }
    }
    return expected == Board(cells);
  });
  add_on_soups("rules", "baseline", soups, [=](BoardView cells) {
    const std::size_t half = cells.rows() * cells.cols() / 2;
    const auto boards_from = [&](std::size_t offset) {
      return BatchView({cells.data() + offset, half}, soups.count / 2, soups.side, soups.side);
    };
    evolve_batch(boards_from(0), soups.generations, {.rule = first});
    evolve_batch(boards_from(half), soups.generations, {.rule = second});
  });
}

}  // namespace

void add_populations_benchmarks() {
  add_populations_beside_evolve({1, 1024, 1000});
  add_populations_beside_evolve({10'000, 32, 100});
  const Soups tiny{1000, 8, 100};
  add_populations_beside_frames(tiny, {.rule = Rule::parse("B2-a/S12")});
  add_two_rules(tiny, Rule::parse("B3/S23"), Rule::parse("HighLife"));
}

}  // namespace simdlife::bench
