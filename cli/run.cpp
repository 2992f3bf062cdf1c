// simdlife run.
#include <iostream>
#include <limits>
#include <stdexcept>
#include <system_error>
#include <utility>

#include <simdlife/tuning.hpp>

#include "animation.hpp"
#include "batch.hpp"
#include "cells.hpp"
#include "commands.hpp"
#include "formats.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "pictures/pictures.hpp"
#include "runner.hpp"
#include "signals.hpp"
#include "state.hpp"
#include "streaming.hpp"
#include "summary.hpp"
#include "terminal.hpp"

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

Options options_for(const io::Pattern& pattern, const RunArguments& run) {
  return {.rule = pattern.rule,
          .edge = run.edge.value_or(pattern.bounds ? pattern.bounds->edge : Edge::dead),
          .backend = run.backend,
          .threads = run.threads,
          .memory_limit = io::detail::memory_limit_or_default(run.read.memory_limit)};
}

// Whether the run needs no engine.
bool converts(const RunArguments& run) {
  return run.generations == 0 && !run.until_repeat && !run.watch;
}

Summary inspect(const io::Pattern& pattern, const RunArguments& run) {
  Summary summary;
  if (run.stats) {
    summary.population = io::detail::live_count(pattern);
    summary.bounding_box = io::detail::live_box(pattern);
  }
  return summary;
}

// Leaves the new generation in `pattern`, and its cells too if they are still to be written.
Summary advance(io::Pattern& pattern, const RunArguments& run) {
  if (pattern.generation > std::numeric_limits<std::int64_t>::max() - run.generations) {
    throw std::invalid_argument("-g: the generation would pass 2^63 - 1");
  }
  if (run.scale && pattern.bounds) {
    io::detail::picture_frame(pattern.bounds->area, run.scale);  // refuses a bad one before the run
  }
  Runner runner{options_for(pattern, run), pattern.generation};
  const auto state = make_state(pattern, run);

  Summary summary;
  const bool animated = run.watch || makes_gif(run);
  if (run.until_repeat) {
    // An animation needs its length first, so a copy runs ahead.
    summary.search = animated ? runner.search(*state->clone(), run.generations)
                              : runner.search(*state, run.generations);
  }
  const std::int64_t generations = summary.search ? summary.search->generations : run.generations;
  if (animated) {
    animate(*state, generations, runner, run);
  } else if (!run.until_repeat) {
    runner.evolve(*state, generations);
  }
  pattern.generation += generations;
  summary.seconds = runner.seconds;

  if (run.stats) {
    summary.population = state->population();
    summary.bounding_box = state->bounding_box();
  }
  if (run.writes_cells() && !makes_gif(run)) {
    state->move_into(pattern);
  }
  return summary;
}

Summary compute(io::Pattern& pattern, const RunArguments& run) {
  note_generation(pattern.generation);
  if (auto* batch = std::get_if<io::Batch>(&pattern.cells)) {
    check_batch(*batch, run);
    Summary summary = advance_batch(*batch, run, options_for(pattern, run));
    pattern.generation += run.generations;
    return summary;
  }
  set_edge(pattern, run);
  return converts(run) ? inspect(pattern, run) : advance(pattern, run);
}

void write_cells(io::Pattern& pattern, const RunArguments& run) {
  const io::Format format = output_format(run.output, pattern.format);
  if (format == io::Format::png || format == io::Format::gif) {
    const io::detail::Canvas canvas = io::detail::draw(pattern, run.scale);
    write_output(run.output, [&](io::detail::Sink& sink) {
      (format == io::Format::png ? io::detail::write_png : io::detail::write_gif)(canvas, sink);
    });
    return;
  }
  // The writer would make this board itself, but knows nothing of --memory.
  if (io::detail::is_grid(format) && std::holds_alternative<io::Runs>(pattern.cells)) {
    pattern.cells = io::to_board(pattern, run.read.memory_limit);
  }
  write_output(pattern, run.output, pattern.format);
}

Summary run_in_memory(const RunArguments& run) {
  io::Pattern pattern = read_input(run);
  Summary summary = compute(pattern, run);
  summary.generation = pattern.generation;
  summary.rule = pattern.rule;
  if (summary.search) {
    std::cerr << "simdlife: " << describe(*summary.search, summary.generation) << '\n';
  }
  const bool recorded = makes_gif(run) && !converts(run);
  if (run.writes_cells() && !recorded) {
    write_cells(pattern, run);
  }
  return summary;
}

}  // namespace

void execute(const RunArguments& run) {
  static_cast<void>(Tuning::active());  // refuses a bad profile before the input is read
  const Backend backend = chosen_backend(run.backend);
  check_output(run.output);
  if (run.watch && !terminal::present()) {
    throw std::invalid_argument("--watch needs a terminal on standard error");
  }
  const std::optional<Summary> streamed = stream_if_large(run);
  Summary summary = streamed ? *streamed : run_in_memory(run);
  summary.backend = run.reference ? "reference" : to_string(backend);
  if (run.stats) {
    print(to_json(summary));
  }
}

}  // namespace simdlife::cli
