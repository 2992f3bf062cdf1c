#include "signals.hpp"

#include <atomic>
#include <chrono>
#include <csignal>
#include <limits>
#include <string>
#include <thread>

#include <simdlife/io/output_file.hpp>

#include "system.hpp"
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

// One request may come twice: `timeout` signals both its child and the process group.
bool defers(int signal) {
  if (!deferring || (signal != SIGINT && signal != SIGTERM)) return false;
  static const auto first = std::chrono::steady_clock::now();
  deferred_signal = signal;
  return std::chrono::steady_clock::now() - first < std::chrono::seconds(1);
}

// `alone` is false for one of many ranks.
template <bool alone>
void answer(int signal, bool fatal) {
  if (defers(signal) || (fatal && !ends(Ending::by_signal))) return;
  if (fatal) io::OutputFile::abandon_all();
  const terminal::Pause pause;
  if (fatal && alone) {
    const std::int64_t generation = last_generation;
    os::write_error(
        "simdlife: interrupted" +
        (generation == not_running ? "" : " at generation " + std::to_string(generation)) +
        "; no file was changed\n");
    os::hasten_the_end();
  }
  os::take_default_action(signal);
}

}  // namespace

void handle_signals() { os::watch_signals(true, answer<true>); }

void handle_signals_of_rank() { os::watch_signals(false, answer<false>); }

void ignore_interruption() {
  // If not, the signal's thread is ending the process.
  while (!ends(Ending::by_commit)) std::this_thread::sleep_for(std::chrono::hours(1));
}

void note_generation(std::int64_t generation) { last_generation = generation; }

void defer_interruption() { deferring = true; }
bool interrupted() { return deferred_signal != 0; }
void end_as_interrupted() { os::take_default_action(deferred_signal); }

}  // namespace simdlife::cli
