// Lets a search that has no generations to count be stopped.
#pragma once

#include <cstddef>
#include <functional>

namespace simdlife::detail {

struct SearchStopped {};

class Pulse {
 public:
  /// Returns whether to go on. It may be empty.
  std::function<bool()> ask;

  /// Counts steps of some nanoseconds each, such as a cell or a box looked at. Throws
  /// SearchStopped.
  void add(std::size_t steps) {
    constexpr std::size_t steps_between_asks = 1 << 15;  // About a millisecond.
    if ((steps_ += steps) < steps_between_asks) return;
    steps_ = 0;
    if (ask && !ask()) throw SearchStopped{};
  }

 private:
  std::size_t steps_ = 0;
};

}  // namespace simdlife::detail
