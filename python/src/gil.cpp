#include "gil.hpp"

#include <thread>

namespace simdlife::python {
namespace {

namespace nb = nanobind;

constexpr double least_updates_to_release = 1 << 14;
constexpr double least_updates_to_listen = 1 << 26;

// A check waits up to 5 ms for the GIL, if another thread is using it.
constexpr std::chrono::milliseconds between_checks{50};

// Before 3.14, an interpreter that is exiting ends a daemon thread that wants the GIL by unwinding
// its stack, which aborts the process at a noexcept frame. Like later versions, wait for the exit.
template <class Function>
[[gnu::noinline]] void unless_exiting(Function function) {
  struct WaitIfUnwound {
    bool unwound = true;
    ~WaitIfUnwound() {
      if (!unwound) return;
      for (;;) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  } guard;
  function();
  guard.unwound = false;
}

// No other thread runs signal handlers.
bool on_main_thread() {
  const nb::object main = call(nb::module_::import_("threading").attr("main_thread"));
  const nb::object ident =
      call(nb::module_::import_("builtins").attr("getattr"), main, nb::str("ident"));
  return nb::cast<unsigned long>(ident) == PyThread_get_thread_ident();
}

}  // namespace

nb::object call(nb::handle function, nb::handle first, nb::handle second, nb::handle third) {
  PyObject* result = nullptr;
  unless_exiting([&] {
    result = PyObject_CallFunctionObjArgs(function.ptr(), first.ptr(), second.ptr(), third.ptr(),
                                          nullptr);
  });
  if (result == nullptr) throw nb::python_error();
  return nb::steal(result);
}

WithoutGil::WithoutGil(double cell_updates)
    : listens_(cell_updates >= least_updates_to_listen && on_main_thread()),
      thread_(cell_updates >= least_updates_to_release ? PyEval_SaveThread() : nullptr) {
  if (listens_) last_check_ = Clock::now();
}

WithoutGil::~WithoutGil() {
  if (thread_ != nullptr) unless_exiting([this] { PyEval_RestoreThread(thread_); });
}

void WithoutGil::check_signals() {
  if (!listens_ || Clock::now() - last_check_ < between_checks) return;
  const nb::gil_scoped_acquire gil;
  if (PyErr_CheckSignals() != 0) throw nb::python_error();
  last_check_ = Clock::now();
}

std::function<bool(double)> WithoutGil::on_progress() {
  if (!listens_) return {};
  return [this](double /*fraction*/) {
    check_signals();
    return true;
  };
}

}  // namespace simdlife::python
