#include "terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <utility>

namespace simdlife::cli::terminal {
namespace {

std::recursive_mutex mutex;
std::string_view leave;  // empty while the terminal is as it was found

}  // namespace

bool present() { return ::isatty(STDERR_FILENO) != 0; }

io::Size size() {
  winsize window{};
  if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 ||
      window.ws_row == 0) {
    return {80, 24};
  }
  return {window.ws_col, window.ws_row};
}

void draw(const Mode& mode, std::string_view text) {
  const std::lock_guard lock(mutex);
  if (leave != mode.leave) {
    restore();
    write(mode.enter);
    leave = mode.leave;
  }
  write(text);
}

void restore() {
  const std::lock_guard lock(mutex);
  write(std::exchange(leave, {}));
}

Pause::Pause() {
  mutex.lock();
  restore();
}

Pause::~Pause() { mutex.unlock(); }

void write(std::string_view text) {
  while (!text.empty()) {
    const auto written = ::write(STDERR_FILENO, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      return;
    }
  }
}

}  // namespace simdlife::cli::terminal
