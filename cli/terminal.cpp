#include "terminal.hpp"

#include <mutex>
#include <utility>

#include "system.hpp"

namespace simdlife::cli::terminal {
namespace {

std::recursive_mutex mutex;
std::string_view leave;  // empty while the terminal is as it was found

}  // namespace

bool present() { return os::is_terminal(os::standard_error); }

io::Size size() {
  const io::Size window = os::terminal_size();
  return window.width > 0 && window.height > 0 ? window : io::Size{80, 24};
}

void draw(const Mode& mode, std::string_view text) {
  const std::lock_guard lock(mutex);
  if (leave != mode.leave) {
    restore();
    os::write_error(mode.enter);
    leave = mode.leave;
  }
  os::write_error(text);
}

void restore() {
  const std::lock_guard lock(mutex);
  os::write_error(std::exchange(leave, {}));
}

Pause::Pause() {
  mutex.lock();
  restore();
}

Pause::~Pause() { mutex.unlock(); }

}  // namespace simdlife::cli::terminal
