#include <algorithm>
#include <stdexcept>
#include <string>

#include <simdlife/ash.hpp>

#include "analysis/board_settling.hpp"
#include "core/setup.hpp"

namespace simdlife {

void lifespans(BatchView boards, std::int64_t most, std::span<std::int64_t> counts,
               const Options& options) {
  detail::check_generations(most);
  const detail::Setup setup(options);
  if (counts.size() != boards.count()) {
    throw std::invalid_argument("the batch has " + std::to_string(boards.count()) +
                                " boards, but there are " + std::to_string(counts.size()) +
                                " counts");
  }
  std::ranges::fill(counts, -1);
  Options quiet = options;
  quiet.on_progress = nullptr;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    counts[i] = detail::start_of_cycle(PackedBoard(boards[i], setup.backend.backend), most, quiet)
                    .value_or(-1);
    const double done = static_cast<double>(i + 1) / static_cast<double>(counts.size());
    if (options.on_progress && !options.on_progress(done)) return;
  }
}

}  // namespace simdlife
