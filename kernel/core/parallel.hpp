#pragma once

#include <cstddef>
#include <exception>
#include <thread>
#include <vector>

namespace simdlife::detail {

/// Calls `task(0)` to `task(count - 1)`, each on a thread of its own, and waits for them.
///
/// Tasks must neither throw nor wait for one another. So this cannot fail halfway through a board:
/// if the system has no more threads to give, the caller does the remaining tasks itself.
template <class Task>
void in_parallel(std::size_t count, const Task& task) {
  if (count == 1) return task(0);
  std::vector<std::thread> threads;
  std::size_t started = 0;
  try {
    threads.reserve(count - 1);
    for (; started + 1 < count; ++started)
      threads.emplace_back([&task, started] { task(started); });
  } catch (const std::exception&) {
    // The loop below takes over.
  }
  for (std::size_t index = started; index < count; ++index) task(index);
  for (std::thread& thread : threads) thread.join();
}

}  // namespace simdlife::detail
