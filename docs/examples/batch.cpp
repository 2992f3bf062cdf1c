// Many small boards at once: which of 10,000 soups lives longest?
#include <algorithm>
#include <cstdint>
#include <iostream>
#include <vector>

#include <simdlife/simdlife.hpp>

int main() {
  constexpr std::size_t count = 10'000;
  constexpr std::size_t side = 16;
  std::vector<std::uint8_t> cells(count * side * side);
  const simdlife::BatchView soups(cells, count, side, side);
  for (std::size_t i = 0; i < count; ++i) simdlife::fill_random(soups[i], 0.5, /*seed=*/i);

  std::vector<std::int64_t> lives(count);
  simdlife::lifespans(soups, /*most=*/5'000, lives);
  const auto longest = static_cast<std::size_t>(std::ranges::max_element(lives) - lives.begin());

  simdlife::evolve_batch(soups, lives[longest]);
  std::cout << "seed " << longest << " settles at generation " << lives[longest] << " with "
            << population(soups[longest]) << " cells\n";
}
