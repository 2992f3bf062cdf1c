// simdlife run.
#include <algorithm>
#include <chrono>
#include <filesystem>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <system_error>

#include <simdlife/io/output_file.hpp>
#include <simdlife/tuning.hpp>

#include "commands.hpp"
#include "output.hpp"
#include "populations.hpp"
#include "progress_bar.hpp"
#include "signals.hpp"
#include "summary.hpp"
#include "system.hpp"
#include "terminal.hpp"
#include "watch.hpp"

namespace simdlife::cli {
namespace {

// A word that is no file is a pattern's name, which has `rule` unless the options have one.
io::Universe open_input(const std::string& input, io::ReadOptions options, const Rule& rule = {}) {
  ProgressBar bar("Reading");
  options.on_progress = [&](double fraction) { bar.show(fraction); };
  try {
    return input == "-" ? io::Universe::open(std::cin, options)
                        : io::Universe::open(os::path_of(input), options);
  } catch (const std::system_error& error) {  // A missing file is bad input.
    if (error.code() != std::errc::no_such_file_or_directory ||
        input.find_first_of("./\\") != input.npos)
      throw std::invalid_argument(error.what());
    try {
      options.rule = options.rule.value_or(rule);
      return io::Universe::named(input, options);
    } catch (const std::invalid_argument& other) {
      if (!std::string_view(other.what()).starts_with("no pattern")) throw;
      throw std::invalid_argument(std::string(error.what()) + "; " + other.what());
    }
  }
}

io::Universe open_inputs(const RunArguments& run) {
  const auto warned = [](io::Universe universe, const std::string& input) {
    for (const std::string& warning : universe.warnings()) {
      say(std::string("simdlife: warning: ")
              .append(input == "-" ? "<input>" : input)
              .append(": ")
              .append(warning));
    }
    return universe;
  };
  io::Universe universe = warned(open_input(run.input, run.read), run.input);
  for (const auto& [input, shift] : run.additions) {
    const io::ReadOptions options{
        .rule = run.read.rule, .memory_limit = run.read.memory_limit, .infinite = true};
    const io::Universe other = warned(open_input(input, options, universe.rule()), input);
    try {
      universe = universe | other.moved(shift.x, shift.y);
    } catch (const std::logic_error& error) {
      throw std::invalid_argument(
          "--add " + input + ": " + error.what() +
          (other.rule() != universe.rule() ? "; --rule gives both one" : ""));
    }
  }
  return universe;
}

// A path that cannot be followed is refused when it is opened.
std::filesystem::path resolved(const std::string& name) {
  const std::filesystem::path path = std::filesystem::absolute(os::path_of(name));
  std::error_code error;
  const std::filesystem::path followed = std::filesystem::weakly_canonical(path, error);
  return error ? path : followed;
}

// The counts are written last, so they would take the place of the cells.
void check_populations(const RunArguments& run) {
  if (run.populations.empty() || run.populations == "-" ||
      io::OutputFile::is_stream(os::path_of(run.populations))) {
    return;
  }
  const auto is_also = [&](const std::string& other) {
    return other != "-" && resolved(other) == resolved(run.populations);
  };
  if (is_also(run.input) || std::ranges::any_of(run.additions, is_also, &Addition::input) ||
      is_also(run.output.path)) {
    throw std::invalid_argument("--populations needs a file of its own, not the input or output");
  }
}

void check_outputs(const RunArguments& run) {
  check_output(run.output);
  check_populations(run);
  for (const std::string& stream :
       {run.output.path, run.populations, std::string(run.stats ? "-" : "")}) {
    check_apart(run.output.path, stream);
    check_apart(run.populations, stream);
  }
}

void check_flags(const io::Universe& universe, const RunArguments& run) {
  if (run.until_settled && run.how.reference) {
    throw std::invalid_argument("--until-settled cannot go with --backend reference");
  }
  if (run.until_repeat || run.watch || run.until_settled) {
    const std::string flag = run.until_repeat ? "--until-repeat"
                             : run.watch      ? "--watch"
                                              : "--until-settled";
    if (universe.is_batch() && (run.until_repeat || run.watch))
      throw std::invalid_argument(flag + " cannot go with a batch of boards");
    if (universe.is_on_disk()) {
      throw std::invalid_argument(run.input + " exceeds --memory, so it runs from the disk, and " +
                                  flag + " cannot go with that");
    }
  }
  if (run.crop && (universe.is_batch() || universe.is_on_disk())) {
    throw std::invalid_argument("--crop cannot go with a batch of boards, or a board on the disk");
  }
  if (run.writes_cells()) universe.check_writable(destination(run.output), run.output.options);
}

// Calls `work(options)`, and tells the terminal and the handler of Ctrl-C how far it is. Growth
// that fails says how far it came.
template <class Work>
void attend(const io::Universe& universe, const RunArguments& run, ProgressBar bar, Work work) {
  io::RunOptions options = run.how;
  options.on_progress = [&](double fraction) {
    note_generation(universe.generation());
    bar.show(fraction);
    return true;
  };
  const auto stopped = [&](const std::string& cause) {
    return std::runtime_error("stopped at generation " + std::to_string(universe.generation()) +
                              ": " + cause);
  };
  try {
    note_generation(universe.generation());
    work(options);
    note_generation(universe.generation());
  } catch (const std::length_error& error) {
    throw stopped(std::string(error.what()) + " (see --memory)");
  } catch (const std::out_of_range& error) {
    throw stopped(error.what());
  }
}

RepeatSearch search(io::Universe& universe, const RunArguments& run) {
  RepeatSearch found;
  attend(universe, run, ProgressBar("Searching", run.generations),
         [&](const auto& how) { found = universe.evolve_until_repeat(run.generations, how); });
  return found;
}

Settling settle(io::Universe& universe, const RunArguments& run) {
  const std::int64_t start = universe.generation();
  Settling found;
  attend(universe, run, ProgressBar("Settling", run.generations), [&](const auto& how) {
    try {
      found.lifespan = universe.evolve_until_settled(run.generations, how);
    } catch (const TooManyCells& error) {
      found.cell_limit = error.limit();
    }
    if (universe.is_batch()) found.lifespans = universe.lifespans();
    if (!found.lifespan || universe.bounds() || universe.strip() || universe.is_batch()) return;
    if (const auto objects = universe.objects()) found.ash = tally(*objects);
  });
  found.generations = universe.generation() - start;
  return found;
}

// For --until-repeat or --until-settled. Returns the generations run.
std::int64_t run_until(io::Universe& universe, const RunArguments& run, Summary& summary) {
  if (run.until_repeat) return summary.search.emplace(search(universe, run)).generations;
  return summary.settling.emplace(settle(universe, run)).generations;
}

bool makes_gif(const RunArguments& run) {
  return run.writes_cells() && named_format(run.output) == io::Format::gif;
}

bool makes_film(const RunArguments& run) {
  return makes_gif(run) || (run.writes_cells() && run.output.options.all_frames);
}

// A stream has no limit, as its reader can stop it. A GIF has a lower one.
void check_count_of_lines(const RunArguments& run, std::int64_t generations) {
  constexpr std::int64_t most_lines = std::int64_t{1} << 30;
  if (run.populations == "-" || io::OutputFile::is_stream(os::path_of(run.populations)) ||
      makes_gif(run) || generations / std::max<std::int64_t>(run.how.every, 1) <= most_lines) {
    return;
  }
  throw std::invalid_argument(
      "a file of --populations may have 2^30 lines, so --every must be at least " +
      std::to_string((generations - 1) / most_lines + 1));
}

// Returns whether the output was written on the way, which frames and a board on the disk need.
bool advance(io::Universe& universe, std::int64_t generations, const RunArguments& run,
             std::optional<Populations>& counts, Results& results) {
  const bool writes = makes_film(run) || (run.writes_cells() && universe.is_on_disk());
  const char* label = run.watch ? "" : makes_gif(run) ? "Drawing" : "Running";
  attend(universe, run, ProgressBar(label, generations), [&](auto& how) {
    Watch watch;
    if (run.watch || counts) {
      how.on_frame = [&](const io::Universe& now) {
        if (counts) counts->add(now);
        if (run.watch) watch.show(now);
      };
    }
    writes
        ? universe.evolve_and_write(generations, results.open(run.output), how, run.output.options)
        : universe.evolve(generations, how);
  });
  return writes;
}

// Only after the run is it known whether a plane fits the format, so one that took long is kept.
void write_result(const io::Universe& universe, const RunArguments& run, Results& results,
                  bool took_long) {
  try {
    universe.write(results.open(run.output), run.output.options);
  } catch (const std::logic_error&) {
    if (!took_long || !universe.algorithm()) throw;
    const std::optional<std::string> path = os::private_file(".mc");
    if (!path) throw;
    universe.write(os::path_of(*path));
    say("simdlife: generation " + std::to_string(universe.generation()) + " is kept in " + *path);
    throw;
  }
}

std::string stats_of(const io::Universe& universe, const RunArguments& run, Backend backend,
                     Summary summary) {
  summary.generation = universe.generation();
  summary.population = universe.exact_population();
  summary.bounding_box = universe.bounding_box();
  summary.rule = universe.rule();
  summary.backend = run.how.reference ? "reference" : to_string(backend);
  return to_json(summary);
}

}  // namespace

void execute(const RunArguments& run) {
  const auto long_from = std::chrono::steady_clock::now() + std::chrono::seconds(2);
  static_cast<void>(Tuning::active());  // refuses a bad profile before the input is read
  const Backend backend = chosen_backend(run.how.backend);
  check_outputs(run);
  if (run.watch && !terminal::present()) {
    throw std::invalid_argument("--watch needs a terminal on standard error");
  }
  io::Universe universe = open_inputs(run);
  check_flags(universe, run);

  Results results;
  std::optional<Populations> counts;
  if (!run.populations.empty()) counts.emplace(run.populations, results);
  Summary summary;
  std::int64_t generations = run.generations;
  const bool searches = run.until_repeat || run.until_settled;
  if (searches && (run.watch || counts || makes_film(run))) {
    io::Universe copy = universe;  // Frames need the length first.
    generations = run_until(copy, run, summary);
  } else if (searches) {
    run_until(universe, run, summary);
    generations = 0;
  }
  if (counts) check_count_of_lines(run, generations);
  const bool written = advance(universe, generations, run, counts, results);
  if (summary.search) {
    std::cerr << "simdlife: "
              << describe(*summary.search, universe.generation(),
                          !universe.bounds() && universe.rule().is_classic())
              << '\n';
  }
  if (summary.settling) {
    std::cerr << "simdlife: "
              << describe(*summary.settling, universe.generation(), !universe.bounding_box())
              << '\n';
  }
  summary.algorithm = universe.algorithm();
  summary.seconds = universe.seconds();
  summary.skipped = universe.skipped();
  if (run.crop) universe = universe.cropped(*run.crop);
  if (run.writes_cells() && !written) {
    write_result(universe, run, results, std::chrono::steady_clock::now() >= long_from);
  }
  if (counts) counts->flush();
  const std::string report = run.stats ? stats_of(universe, run, backend, summary) : "";
  // Windows replaces no file that is open, as the input may still be.
  if (universe.is_on_disk()) universe = io::Universe(io::Pattern{});
  results.commit(report);
}

}  // namespace simdlife::cli
