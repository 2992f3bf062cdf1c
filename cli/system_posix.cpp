#include <fcntl.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <system_error>
#include <thread>
#include <vector>

#include "system.hpp"

namespace simdlife::cli::os {

// A file would take the number of a closed stream, and get what is printed. The stand-in is open
// the wrong way round, so it fails as the closed one does.
void prepare_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(stream, F_GETFD) < 0)
      ::open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

bool is_terminal(Stream stream) { return ::isatty(stream) != 0; }

io::Size terminal_size() {
  winsize window{};
  ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
  return {window.ws_col, window.ws_row};
}

void write_error(std::string_view text) {
  while (!text.empty()) {
    const auto written = ::write(STDERR_FILENO, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      return;
    }
  }
}

bool are_one_file(const std::string& a, const std::string& b) {
  const auto look = [](const std::string& path, struct stat& file) {
    return (path == "-" ? ::fstat(STDOUT_FILENO, &file) : ::stat(path.c_str(), &file)) == 0;
  };
  struct stat first {};
  struct stat second {};
  return look(a, first) && look(b, second) && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

std::optional<std::string> private_file(const std::string& extension) {
  std::error_code error;
  std::string path = std::filesystem::temp_directory_path(error) / ("simdlife-XXXXXX" + extension);
  const int reserved = ::mkstemps(path.data(), static_cast<int>(extension.size()));
  if (reserved < 0) return std::nullopt;
  ::close(reserved);
  return path;
}

void watch_signals(bool alone, Answer answer) {
  // Limits and batch systems send those from SIGXCPU on. MPI may use the later ones.
  std::vector<int> wanted{SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU};
  if (alone) wanted.insert(wanted.end(), {SIGTSTP, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2});
  // A closed pipe or a file size limit then fails the write, and the temporary file is removed.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : wanted) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 &&
        action.sa_handler == SIG_DFL) {  // not under nohup
      sigaddset(&signals, signal);
    }
  }
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  try {
    std::thread([signals, answer] {
      for (int signal = 0; sigwait(&signals, &signal) == 0;) answer(signal, signal != SIGTSTP);
    }).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_SETMASK, &before, nullptr);  // the signals act as they do by default
  }
}

void take_default_action(int signal) {
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, signal);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
  static_cast<void>(std::raise(signal));
  pthread_sigmask(SIG_BLOCK, &one, nullptr);
}

// Whoever closes a removed file last waits while its blocks are freed, which on ext4 took 0.3 s a
// gigabyte. So a child keeps the files open until this process has gone.
void hasten_the_end() {
  std::array<int, 2> lifeline{};
  if (::pipe(lifeline.data()) != 0 || ::fork() != 0) return;
  for (const int other : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, lifeline[1]}) ::close(other);
  char nothing = 0;
  ::_exit(static_cast<int>(::read(lifeline[0], &nothing, 1)));
}

}  // namespace simdlife::cli::os
