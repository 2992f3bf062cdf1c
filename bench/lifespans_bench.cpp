// Finding the lifespans of small tori, beside running each for its lifespan once that is known.
#include <vector>

#include "suite.hpp"

namespace simdlife::bench {
namespace {

constexpr std::size_t tori = 10'000;
constexpr std::size_t torus_side = 32;
constexpr Size all_tori{torus_side, torus_side* tori};
constexpr std::int64_t longest_life = 100'000;

BatchView batch_of_tori(BoardView cells) {
  return {{cells.data(), all_tori.rows * all_tori.cols}, tori, torus_side, torus_side};
}

// One in a hundred is held against the search for a single board.
bool lifespans_are_right(BatchView batch, std::span<const std::int64_t> counts,
                         const Options& options) {
  for (std::size_t i = 0; i < tori; i += 100) {
    Board board(batch[i]);
    if (evolve_until_settled(board, longest_life, options) != counts[i]) return false;
  }
  return true;
}

// The lifespans are not known yet, so the cells counted are those of one generation.
void add_lifespans(const std::string& workload, int threads) {
  const Options options{.edge = Edge::wrap, .threads = threads};
  const auto name = [&](const std::string& contender) {
    return Case{workload, "10000x32x32", contender, all_tori.cells(), 1e8};
  };
  add(name("automatic"), [=](benchmark::State& state, bool& checked) {
    const BatchView batch = batch_of_tori(fresh_soup(all_tori));
    std::vector<std::int64_t> counts(tori);
    time_calls(state, [&] { lifespans(batch, longest_life, counts, options); });
    checked = checked || lifespans_are_right(batch, counts, options);
    if (!checked) fail(state);
  });
  // A batch takes as long over ash as over soups, so it need not be refilled.
  add(name("baseline"), [=](benchmark::State& state, bool&) {
    const BatchView batch = batch_of_tori(fresh_soup(all_tori));
    std::vector<std::int64_t> counts(tori);
    lifespans(batch, longest_life, counts, options);
    time_calls(state, [&] { evolve_batch(batch, counts, options); });
  });
}

}  // namespace

void add_lifespans_benchmarks() {
  add_lifespans("lifespans", 1);
  add_lifespans("lifespans-threads", 2);
}

}  // namespace simdlife::bench
