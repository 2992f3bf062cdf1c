// The only file that includes CLI11, which is slow to compile.
#include "arguments.hpp"

#include <functional>
#include <stdexcept>
#include <utility>

#include <CLI/CLI.hpp>

#include "formats.hpp"
#include "output.hpp"
#include "rule_text.hpp"
#include "values.hpp"

namespace simdlife::cli {
namespace {

using Text = const std::string&;

constexpr const char* run_examples = R"(Examples:
  simdlife run gun.rle -g 120                    print generation 120
  simdlife run glider.rle --until-repeat         find the period and displacement
  simdlife run gun.rle -g 300 --watch            animate in the terminal
  simdlife run gun.rle -g 120 -o gun.gif         draw the run
  simdlife run gun.rle -g 120 -o gun.png --scale 4
  simdlife run board.json -g 10 --edge wrap -o next.json
  simdlife run board.json -g 0 -o board.rle      convert
  simdlife soup --size 512x512 | simdlife run - -g 1000 --stats)";

constexpr const char* soup_examples = R"(Examples:
  simdlife soup --size 512x512 -o soup.rle
  simdlife soup --size 25x25 --density 0.3 --seed 7 --format json
  simdlife soup --size 64x64 -o soup.png)";

constexpr const char* tune_examples = R"(Examples:
  simdlife tune -o my-cpu.txt
  SIMDLIFE_TUNING=my-cpu.txt simdlife run board.json -g 1000)";

// Adds an option whose value `take` converts. An error in that names the option.
CLI::Option* add(CLI::App& command, Text names, Text value, Text help,
                 std::function<void(Text)> take) {
  const auto named = [flag = names.substr(0, names.find(',')), take = std::move(take)](Text text) {
    try {
      take(text);
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument(flag + ": " + error.what());
    }
  };
  return command.add_option_function<std::string>(names, named, help)->type_name(value);
}

void add_output(CLI::App& command, OutputArguments& output) {
  add(command, "-o,--output", "FILE", "Write here, in the format of its extension",
      [&](Text text) { output.path = parse_path(text); });
  add(command, "--format", "F",
      "The output's format: " + io::detail::format_names(io::detail::Use::write),
      [&](Text text) { output.format = io::detail::parse_format(text); });
}

// Settles the options that depend on each other, in whichever order they came.
void settle_run(RunArguments& run, const CLI::App& command,
                const std::optional<io::Bounds>& suffix) {
  if (run.until_repeat && command.count("-g") == 0) {
    run.generations = 10'000;
  } else if (run.watch && command.count("-g") == 0) {
    run.generations = 1000;
  }
  const std::optional<io::Format> format = named_format(run.output);
  if (run.scale && format != io::Format::png && format != io::Format::gif) {
    throw std::invalid_argument("--scale needs a picture: give -o FILE.png or -o FILE.gif");
  }
  if (run.every && format != io::Format::gif && !run.watch) {
    throw std::invalid_argument("--every needs an animation: give -o FILE.gif or --watch");
  }
  if (run.infinite && run.read.size) {
    throw std::invalid_argument("--size cannot go with --edge infinite: the plane has no size");
  }
  if (suffix && !run.infinite) {
    run.read.size = run.read.size.value_or(io::Size{suffix->area.width, suffix->area.height});
    run.edge = run.edge.value_or(suffix->edge);
  }
}

// `suffix` takes the bounded grid of --rule.
CLI::App* add_run(CLI::App& app, RunArguments& run, std::optional<io::Bounds>& suffix) {
  CLI::App& command = *app.add_subcommand("run", "Advance a board or pattern");
  add(command, "INPUT", "FILE", "The file to read, or - for standard input", [&](Text text) {
    run.input = parse_path(text);
  })->required();
  add(command, "-g,--generations", "N", "How many generations (default 1; 0 converts)",
      [&](Text text) { run.generations = parse_generations(text); });
  add(command, "--rule", "R", "Such as B36/S23, HighLife or B3/S23:T80,60", [&](Text text) {
    const io::detail::RuleText parts = io::detail::split_rule(text);
    run.read.rule = Rule::parse(parts.rule);
    suffix = parts.bounds;
  });
  add(command, "--edge", "E", "dead or wrap for a board, or infinite for the plane",
      [&](Text text) {
        run.edge = parse_edge(text);
        run.infinite = !run.edge;
      });
  add(command, "--size", "WxH", "Centre the input on a board of this size",
      [&](Text text) { run.read.size = parse_size(text); });
  add(command, "--backend", "B", "One that `simdlife info` lists, such as avx2 or reference",
      [&](Text text) {
        run.reference = text == "reference";
        run.backend = run.reference ? Backend::scalar : parse_backend(text);
      });
  add(command, "--threads", "N", "The most threads to use (default, and 0: every core)",
      [&](Text text) { run.threads = parse_threads(text); });
  add(command, "--memory", "BYTES", "Such as 512M (default: half of what the process may have)",
      [&](Text text) { run.read.memory_limit = parse_memory(text); });
  add_output(command, run.output);
  add(command, "--input-format", "F", "The input's format (default: told from its content)",
      [&](Text text) { run.read.format = io::detail::parse_format(text); });
  command.add_flag("--stats", run.stats, "Print a JSON summary in the board's place");
  command.add_flag("--until-repeat", run.until_repeat,
                   "Stop at the first repeat within -g generations (default 10000)");
  command.add_flag("--watch", run.watch, "Animate in the terminal (-g then defaults to 1000)");
  add(command, "--scale", "N", "Pixels to a cell's side in a PNG or GIF, such as 4 or 1/8",
      [&](Text text) { run.scale = parse_scale(text); });
  add(command, "--every", "N", "Generations from one frame to the next, in a GIF or --watch",
      [&](Text text) { run.every = parse_every(text); });
  command.footer(run_examples);
  return &command;
}

CLI::App* add_soup(CLI::App& app, SoupArguments& soup) {
  CLI::App& command = *app.add_subcommand("soup", "Make a random board");
  add(command, "--size", "WxH", "The board's width and height", [&](Text text) {
    soup.size = parse_size(text);
  })->required();
  add(command, "--density", "P", "The chance that a cell is alive (default 0.5)",
      [&](Text text) { soup.density = parse_density(text); });
  add(command, "--seed", "N", "The same seed gives the same soup (default 0)",
      [&](Text text) { soup.seed = parse_seed(text); });
  add_output(command, soup.output);
  command.footer(soup_examples);
  return &command;
}

CLI::App* add_tune(CLI::App& app, TuneArguments& tune) {
  CLI::App& command = *app.add_subcommand("tune", "Measure this CPU and write a tuning profile");
  add(command, "-o,--output", "FILE", "Write here (default " + tune.path + ")",
      [&](Text text) { tune.path = parse_path(text); });
  add(command, "--seconds", "N", "About how long to measure (default 30)",
      [&](Text text) { tune.seconds = parse_seconds(text); });
  command.footer(tune_examples);
  return &command;
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  CLI::App app("Conway's Game of Life and its relatives, on SIMD.", "simdlife");
  app.set_version_flag("--version", std::string("simdlife ") + SIMDLIFE_VERSION);
  app.require_subcommand(0, 1);
  RunArguments run;
  std::optional<io::Bounds> suffix;
  SoupArguments soup;
  TuneArguments tune;
  const CLI::App* run_command = add_run(app, run, suffix);
  const CLI::App* soup_command = add_soup(app, soup);
  const CLI::App* info_command =
      app.add_subcommand("info", "Show the CPU, the back ends and the tuning");
  const CLI::App* bench_command =
      app.add_subcommand("bench", "Time the reference loop and each back end");
  const CLI::App* tune_command = add_tune(app, tune);
  app.footer(run_examples);

  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    return Message{std::string(version.what()) + "\n"};
  } catch (const CLI::CallForHelp&) {
    return Message{app.help()};
  } catch (const CLI::ParseError& error) {
    throw std::invalid_argument(std::string(error.what()) + " (see simdlife --help)");
  }

  if (run_command->parsed()) {
    settle_run(run, *run_command, suffix);
    return run;
  }
  if (soup_command->parsed()) {
    return soup;
  }
  if (info_command->parsed()) {
    return InfoArguments{};
  }
  if (bench_command->parsed()) {
    return BenchArguments{};
  }
  if (tune_command->parsed()) {
    return tune;
  }
  throw std::invalid_argument(
      "a command is needed: run, soup, info, bench or tune (see simdlife --help)");
}

}  // namespace simdlife::cli
