#include "base/parallel.hpp"

#include <chrono>
#include <exception>

namespace simdlife::detail {

Party::Party(std::size_t size) noexcept : size_(size) {
  try {
    workers_.reserve(size - 1);
    while (workers_.size() + 1 < size) workers_.emplace_back(&Party::serve, this, workers_.size());
  } catch (const std::exception&) {
    // `run` takes over.
  }
}

Party::~Party() {
  if (workers_.empty()) return;
  call_ = nullptr;
  ++passes_begun_;
  announce();
  for (std::thread& worker : workers_) worker.join();
}

// Waking a core that sleeps can take longer than a pass, above all in a virtual machine. So a
// member first looks again and again, giving way each time to any thread that needs its core.
template <class Ready>
void Party::await(Ready ready) {
  using Clock = std::chrono::steady_clock;
  for (const auto end = Clock::now() + std::chrono::milliseconds(1); Clock::now() < end;) {
    for (int look = 0; look < 1000; ++look) {
      if (ready()) return;
    }
    std::this_thread::yield();
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, ready);
}

// Taking the lock shows that nobody is between a last look and sleep.
void Party::announce() {
  { const std::lock_guard lock(mutex_); }
  changed_.notify_all();
}

void Party::run(Call call, const void* task) {
  call_ = call;
  task_ = task;
  working_ = workers_.size();
  ++passes_begun_;
  announce();
  for (std::size_t index = workers_.size(); index < size_; ++index) call(task, index);
  await([&] { return working_ == 0; });
}

void Party::serve(std::size_t index) {
  for (std::uint64_t passes_done = 0;; ++passes_done) {
    await([&] { return passes_begun_ != passes_done; });
    if (call_ == nullptr) return;
    call_(task_, index);
    if (--working_ == 0) announce();
  }
}

}  // namespace simdlife::detail
