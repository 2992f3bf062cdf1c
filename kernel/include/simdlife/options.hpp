#pragma once

#include <cstddef>
#include <functional>

#include <simdlife/backend.hpp>
#include <simdlife/edges.hpp>
#include <simdlife/rule.hpp>

namespace simdlife {

class Tuning;

/// How cells are run. They are the same whichever it is.
enum class Algorithm {
  automatic,  ///< Whichever is quicker, as found on the way. It may change more than once.
  tiles,      ///< On the plane, every changing cell is computed: for chaos.
  hashlife,   ///< On the plane, a square that was met before is looked up: for regular patterns.
  dense,      ///< On a board, every cell is computed, however still. The plane refuses it.
};

/// How to run, as in `step(board, {.rule = Rule::parse("B36/S23"), .edge = Edge::wrap})`.
/// Only `rule` and `edge` change the cells. New members are added at the end.
struct Options {
  Rule rule{};
  Edges edge = Edge::dead;
  Backend backend = Backend::automatic;

  /// The most threads to use; 0 is every core that this process may use. Small boards use fewer.
  int threads = 1;

  /// Null: the process's profile, or else the defaults.
  const Tuning* tuning = nullptr;

  /// In bytes, for the plane, row stores and the search for a repeat; 0 is the default.
  std::size_t memory_limit = 0;

  /// Called now and then by `evolve` and its kin, on the calling thread, with the fraction done.
  /// Returning false stops the run at a whole generation.
  std::function<bool(double)> on_progress{};

  Algorithm algorithm = Algorithm::automatic;  ///< Boards heed only `dense`.
};

/// The back end that a call with these options runs on. Throws as that call would.
[[nodiscard]] Backend chosen_backend(const Options& options);

/// `requested`, or for 0 half of what the process may have: the least of the machine's memory, its
/// control group's and its resource limits.
[[nodiscard]] std::size_t memory_limit_or_default(std::size_t requested);

}  // namespace simdlife
