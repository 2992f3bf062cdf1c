// simdlife run.
#include <chrono>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <simdlife/tuning.hpp>

#include "cells.hpp"
#include "commands.hpp"
#include "formats.hpp"
#include "output.hpp"
#include "state.hpp"
#include "summary.hpp"

namespace simdlife::cli {
namespace {

io::Pattern read_input(const RunArguments& run) {
  const bool piped = run.input == "-";
  try {
    io::Pattern pattern = piped ? io::read(std::cin, run.read) : io::read(run.input, run.read);
    for (const std::string& warning : pattern.warnings) {
      std::cerr << "simdlife: warning: " << (piped ? "<input>" : run.input) << ": " << warning
                << '\n';
    }
    return pattern;
  } catch (const std::system_error& error) {
    throw std::invalid_argument(error.what());  // a missing file is bad input
  }
}

// Applies --edge.
void set_edge(io::Pattern& pattern, const RunArguments& run) {
  if (run.infinite) {
    if (std::holds_alternative<PackedBoard>(pattern.cells)) {
      io::Runs runs;  // keep their positions without the bounds
      io::detail::for_each_run(pattern, [&](Run live) { runs.append(live); });
      pattern.cells = std::move(runs);
    }
    pattern.bounds.reset();
  } else if (run.edge) {
    if (!pattern.bounds) {
      throw std::invalid_argument(
          "--edge: the pattern has no board size: give one with --size WxH");
    }
    pattern.bounds->edge = *run.edge;
  }
}

bool writes_cells(const RunArguments& run) { return !run.stats || run.output.path != "-"; }

// For -g 0, which needs no engine.
Summary inspect(const io::Pattern& pattern, const RunArguments& run) {
  Summary summary;
  if (run.stats) {
    summary.population = io::detail::live_count(pattern);
    summary.bounding_box = io::detail::live_box(pattern);
  }
  return summary;
}

// Leaves the new generation in `pattern`, and its cells too if they are to be written.
Summary advance(io::Pattern& pattern, const RunArguments& run) {
  if (pattern.generation > std::numeric_limits<std::int64_t>::max() - run.generations) {
    throw std::invalid_argument("-g: the generation would pass 2^63 - 1");
  }
  const Options options{.rule = pattern.rule,
                        .edge = pattern.bounds ? pattern.bounds->edge : Edge::dead,
                        .backend = run.backend,
                        .threads = run.threads,
                        .memory_limit = run.read.memory_limit};
  const auto state = make_state(pattern, run);

  Summary summary;
  const auto start = std::chrono::steady_clock::now();
  if (run.until_repeat) {
    summary.search = state->evolve_until_repeat(run.generations, options);
    pattern.generation += summary.search->generations;
  } else {
    pattern.generation += state->evolve(run.generations, options);
  }
  summary.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

  if (run.stats) {
    summary.population = state->population();
    summary.bounding_box = state->bounding_box();
  }
  if (writes_cells(run)) {
    state->move_into(pattern);
  }
  return summary;
}

void write_cells(io::Pattern& pattern, const RunArguments& run) {
  // The writer would make this board itself, but knows nothing of --memory.
  if (io::detail::is_grid(output_format(run.output, pattern.format)) &&
      std::holds_alternative<io::Runs>(pattern.cells)) {
    pattern.cells = io::to_board(pattern, run.read.memory_limit);
  }
  write_output(pattern, run.output, pattern.format);
}

}  // namespace

void execute(const RunArguments& run) {
  static_cast<void>(Tuning::active());  // refuses a bad profile before the input is read
  const Backend backend = chosen_backend(run.backend);
  check_output(run.output);
  io::Pattern pattern = read_input(run);
  set_edge(pattern, run);

  Summary summary =
      run.generations == 0 && !run.until_repeat ? inspect(pattern, run) : advance(pattern, run);
  summary.generation = pattern.generation;
  summary.rule = pattern.rule;
  summary.backend = run.reference ? "reference" : to_string(backend);

  if (summary.search) {
    std::cerr << "simdlife: " << describe(*summary.search, summary.generation) << '\n';
  }
  if (writes_cells(run)) {
    write_cells(pattern, run);
  }
  if (run.stats) {
    print(to_json(summary));
  }
}

}  // namespace simdlife::cli
