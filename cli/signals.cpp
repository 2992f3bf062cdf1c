#include "signals.hpp"

#include <pthread.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <chrono>
#include <csignal>
#include <initializer_list>
#include <limits>
#include <string>
#include <system_error>
#include <thread>

#include <simdlife/io/output_file.hpp>

#include "terminal.hpp"

namespace simdlife::cli {
namespace {

constexpr std::int64_t not_running = std::numeric_limits<std::int64_t>::min();
std::atomic<std::int64_t> last_generation = not_running;
std::atomic<bool> deferring = false;
std::atomic<int> deferred_signal = 0;

// Whichever comes first, a signal or the commit, decides how the command ends.
enum class Ending { open, by_signal, by_commit };
std::atomic<Ending> ending = Ending::open;

bool ends(Ending way) {
  Ending before = Ending::open;
  return ending.compare_exchange_strong(before, way) || before == way;
}

// The shell must see the signal itself, or a script would go on to its next command.
void take_default_action(int signal) {
  sigset_t one;
  sigemptyset(&one);
  sigaddset(&one, signal);
  pthread_sigmask(SIG_UNBLOCK, &one, nullptr);
  static_cast<void>(std::raise(signal));
  pthread_sigmask(SIG_BLOCK, &one, nullptr);
}

// One request may come twice: `timeout` signals both its child and the process group.
bool defers(int signal) {
  if (!deferring || (signal != SIGINT && signal != SIGTERM)) return false;
  static const auto first = std::chrono::steady_clock::now();
  deferred_signal = signal;
  return std::chrono::steady_clock::now() - first < std::chrono::seconds(1);
}

// Whoever closes a removed file last waits while its blocks are freed, which on ext4 took 0.3 s a
// gigabyte. So a child keeps the files open until this process has gone.
void leave_files_to_a_child() {
  std::array<int, 2> lifeline{};
  if (::pipe(lifeline.data()) != 0 || ::fork() != 0) return;
  for (const int other : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO, lifeline[1]}) ::close(other);
  char nothing = 0;
  ::_exit(static_cast<int>(::read(lifeline[0], &nothing, 1)));
}

// `alone` is false for one of many ranks.
void serve(sigset_t signals, bool alone) {
  for (int signal = 0; sigwait(&signals, &signal) == 0;) {
    const bool fatal = signal != SIGTSTP;
    if (defers(signal) || (fatal && !ends(Ending::by_signal))) continue;
    if (fatal) io::OutputFile::abandon_all();
    const terminal::Pause pause;
    if (fatal && alone) {
      const std::int64_t generation = last_generation;
      terminal::write(
          "simdlife: interrupted" +
          (generation == not_running ? "" : " at generation " + std::to_string(generation)) +
          "; no file was changed\n");
      leave_files_to_a_child();
    }
    take_default_action(signal);
  }
}

void start_serving(std::initializer_list<int> wanted, bool alone) {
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
    std::thread(serve, signals, alone).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_SETMASK, &before, nullptr);  // the signals act as they do by default
  }
}

}  // namespace

// Limits and batch systems send those from SIGXCPU on.
void handle_signals() {
  start_serving(
      {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP, SIGXCPU, SIGALRM, SIGVTALRM, SIGUSR1, SIGUSR2},
      true);
}

void handle_signals_of_rank() { start_serving({SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}, false); }

void ignore_interruption() {
  while (!ends(Ending::by_commit)) ::pause();  // the signal's thread is ending the process
}

void note_generation(std::int64_t generation) { last_generation = generation; }

void defer_interruption() { deferring = true; }
bool interrupted() { return deferred_signal != 0; }
void end_as_interrupted() { take_default_action(deferred_signal); }

}  // namespace simdlife::cli
