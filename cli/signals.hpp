// Ctrl-C and the other signals that end or suspend the command.
#pragma once

#include <cstdint>

namespace simdlife::cli {

// From now on such a signal restores the terminal and, if it ends the command, removes unfinished
// files and says how far the run came. A thread of its own does that, so it waits for no engine,
// read or write. Call this before any other thread starts.
void handle_signals();

// The same for one of many ranks: it says nothing, and leaves to MPI the signals that it may use.
void handle_signals_of_rank();

// From now on a signal does not end the command, which is about to put its files in place. So one
// that ends by a signal has changed no file.
void ignore_interruption();

// The last whole generation, for that message.
void note_generation(std::int64_t generation);

// From now on Ctrl-C or SIGTERM only makes `interrupted` true, so that the command can print what
// it has and then call `end_as_interrupted`. Another, a second or more later, ends it at once.
void defer_interruption();
bool interrupted();
void end_as_interrupted();

}  // namespace simdlife::cli
