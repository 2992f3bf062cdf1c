// Computing without the GIL, while still hearing Ctrl-C.
#pragma once

#include <nanobind/nanobind.h>

#include <chrono>
#include <functional>
#include <limits>

namespace simdlife::python {

/// Calls a function that may give up the GIL, as Python code and NumPy's loops do. Unlike
/// nanobind's own call, this is safe on a daemon thread while the interpreter exits.
nanobind::object call(nanobind::handle function, nanobind::handle first = {},
                      nanobind::handle second = {}, nanobind::handle third = {});

/// Releases the GIL for its lifetime, unless the work would take less time than that does.
class WithoutGil {
 public:
  explicit WithoutGil(double cell_updates = std::numeric_limits<double>::infinity());
  ~WithoutGil();
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;

  /// Runs Python's signal handlers if it is time to, and throws what they raise.
  void check_signals();

  /// That, as an `on_progress`. Empty for brief work, which is faster with none.
  [[nodiscard]] std::function<bool(double)> on_progress();

 private:
  using Clock = std::chrono::steady_clock;

  bool listens_;
  PyThreadState* thread_;  // Null if the GIL is kept.
  Clock::time_point last_check_{};
};

}  // namespace simdlife::python
