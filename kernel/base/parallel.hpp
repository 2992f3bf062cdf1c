#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace simdlife::detail {

/// Threads that last for one call of the library, and run its passes together. None outlives the
/// call, so there is nothing to stop at exit and nothing that a forked child would miss.
class Party {
 public:
  /// The caller is one of the `size` members. If the system has no more threads to give, it also
  /// does the tasks of those that are missing, so this cannot fail halfway through a board.
  explicit Party(std::size_t size) noexcept;
  Party(const Party&) = delete;
  Party& operator=(const Party&) = delete;
  ~Party();

  [[nodiscard]] std::size_t size() const { return size_; }

  /// Calls `task(0)` to `task(size() - 1)`, each always on the same member, and waits for them.
  /// The last is the caller's. Tasks must neither throw nor wait for one another.
  template <class Task>
  void run(const Task& task) {
    if (size_ == 1) return task(0);
    run([](const void* own, std::size_t index) { (*static_cast<const Task*>(own))(index); }, &task);
  }

 private:
  using Call = void (*)(const void* task, std::size_t index);

  void run(Call call, const void* task);
  void serve(std::size_t index);
  template <class Ready>
  void await(Ready ready);
  void announce();

  std::size_t size_;
  Call call_ = nullptr;  // Null tells the workers to leave.
  const void* task_ = nullptr;
  std::atomic<std::uint64_t> passes_begun_ = 0;
  std::atomic<std::size_t> working_ = 0;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<std::thread> workers_;
};

/// One pass of a party.
template <class Task>
void in_parallel(std::size_t count, const Task& task) {
  count == 1 ? task(0) : Party(count).run(task);
}

/// The same for tasks that may throw. That clears `going`, and is thrown again when all have ended.
template <class Task>
void in_parallel(std::size_t count, std::atomic<bool>& going, const Task& task) {
  std::exception_ptr error;
  std::mutex mutex;
  in_parallel(count, [&](std::size_t member) {
    try {
      task(member);
    } catch (...) {
      going = false;
      const std::scoped_lock lock(mutex);
      error = std::current_exception();
    }
  });
  if (error) std::rethrow_exception(error);
}

}  // namespace simdlife::detail
