#include <atomic>
#include <stdexcept>
#include <string>

#include <simdlife/ash.hpp>

#include "base/parallel.hpp"
#include "setup/setup.hpp"

namespace simdlife {

void lifespans_on_plane(ConstBatchView seeds, std::int64_t most, std::span<std::int64_t> counts,
                        const Options& options) {
  detail::check_generations(most);
  if (counts.size() != seeds.count()) {
    throw std::invalid_argument("the batch has " + std::to_string(seeds.count()) +
                                " boards, but there are " + std::to_string(counts.size()) +
                                " counts");
  }
  const std::size_t threads =
      detail::Setup(options).threads_for(static_cast<double>(seeds.count()), 1);
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> going = true;
  detail::in_parallel(threads, going, [&](std::size_t thread) {
    std::size_t i = 0;
    Options own = options;
    own.threads = 1;
    own.memory_limit = memory_limit_or_default(options.memory_limit) / threads;
    own.on_progress = [&](double /*part*/) {
      if (thread + 1 == threads && options.on_progress && going &&
          !options.on_progress(static_cast<double>(i) / static_cast<double>(counts.size())))
        going = false;
      return going.load();
    };
    while (going && (i = next++) < counts.size()) {
      Plane plane;
      plane.paste(seeds[i]);
      try {
        counts[i] = evolve_until_settled(plane, most, own).value_or(-1);
      } catch (const TooManyCells&) {
        counts[i] = -1;
      }
    }
  });
}

}  // namespace simdlife
