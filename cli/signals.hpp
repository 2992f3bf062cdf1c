// Ctrl-C and the other signals that end or suspend the command.
#pragma once

#include <cstdint>

namespace simdlife::cli {

// From now on such a signal restores the terminal and, if it ends the command, removes unfinished
// files and says how far the run came. A thread of its own does that, so it waits for no engine,
// read or write. Call this before any other thread starts.
void handle_signals();

// The last whole generation, for that message.
void note_generation(std::int64_t generation);

// From now on Ctrl-C or SIGTERM only makes `interrupted` true, so that the command can print what
// it has and then call `end_as_interrupted`. Another, a second or more later, ends it at once.
void defer_interruption();
bool interrupted();
void end_as_interrupted();

}  // namespace simdlife::cli
