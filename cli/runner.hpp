// Advances a state, and reports how far it is to the terminal and to the handler of Ctrl-C.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "state.hpp"

namespace simdlife::cli {

// The generations that an engine's `fraction` of `total` stands for.
std::int64_t part_of(std::int64_t total, double fraction);

struct Runner {
  Options options;
  std::int64_t first_generation = 0;  // of every state that it is given
  double seconds = 0;                 // of stepping, in the last call

  // Sees the state at that generation.
  using Visit = std::function<void(std::int64_t)>;

  void evolve(State& state, std::int64_t generations);
  RepeatSearch search(State& state, std::int64_t most);

  // Calls `visit` at the start, after every `every` generations, and at the end. An empty `label`
  // shows no progress bar.
  void evolve_in_steps(State& state, std::int64_t generations, std::int64_t every,
                       const std::string& label, const Visit& visit);
};

}  // namespace simdlife::cli
