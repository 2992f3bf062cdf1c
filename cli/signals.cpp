#include "signals.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <limits>
#include <string>
#include <system_error>
#include <thread>

#include <simdlife/output_file.hpp>

#include "terminal.hpp"

namespace simdlife::cli {
namespace {

constexpr std::int64_t not_running = std::numeric_limits<std::int64_t>::min();
std::atomic<std::int64_t> last_generation = not_running;
std::atomic<bool> deferring = false;
std::atomic<int> deferred_signal = 0;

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

void serve(sigset_t signals) {
  for (int signal = 0; sigwait(&signals, &signal) == 0;) {
    if (defers(signal)) continue;
    const bool ends = signal != SIGTSTP;
    const bool written = ends && OutputFile::abandon_all();
    const terminal::Pause pause;
    if (ends) {
      const std::int64_t generation = last_generation;
      terminal::write(
          "simdlife: interrupted" +
          (generation == not_running ? "" : " at generation " + std::to_string(generation)) +
          (written ? "; the output file is complete\n" : "; no file was changed\n"));
    }
    take_default_action(signal);
  }
}

}  // namespace

void handle_signals() {
  // A closed pipe or a file size limit then fails the write, and the temporary file is removed.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));

  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP}) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) {  // as by nohup
      sigaddset(&signals, signal);
    }
  }
  sigset_t before;
  pthread_sigmask(SIG_BLOCK, &signals, &before);
  try {
    std::thread(serve, signals).detach();
  } catch (const std::system_error&) {
    pthread_sigmask(SIG_SETMASK, &before, nullptr);  // the signals act as they do by default
  }
}

void note_generation(std::int64_t generation) { last_generation = generation; }

void defer_interruption() { deferring = true; }
bool interrupted() { return deferred_signal != 0; }
void end_as_interrupted() { take_default_action(deferred_signal); }

}  // namespace simdlife::cli
