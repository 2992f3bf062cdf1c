#include "arguments.hpp"

#include <stdexcept>

#include "parser.hpp"
#include "values.hpp"

namespace simdlife::cli {
namespace {

constexpr const char* run_examples = R"(Examples:
  simdlife run gun.rle -g 120                    print generation 120
  simdlife run gun.rle -g 1e12 -o far.mc         go far, and keep it as a tree
  simdlife run glider.rle --until-repeat         find the period and displacement
  simdlife run acorn.rle --until-settled         find the lifespan and the ash
  simdlife run "Gosper gun" --add eater@40,26 -g 300
  simdlife run gun.rle -g 300 --watch            animate in the terminal
  simdlife run gun.rle -g 120 -o gun.gif         draw the run
  simdlife run gun.rle -g 120 -o gun.png --scale 4
  simdlife run board.json -g 10 --edge wrap -o next.json
  simdlife run board.json -g 0 -o board.rle      convert
  simdlife soup --size 512x512 | simdlife run - -g 1000 --stats)";

constexpr const char* soup_examples = R"(Examples:
  simdlife soup --size 512x512 -o soup.rle
  simdlife soup --size 25x25 --density 0.3 --seed 7 --format json
  simdlife soup --size 25x25 --count 1000 -o boards.npy
  simdlife soup --size 64x64 -o soup.png)";

constexpr const char* census_examples = R"(Examples:
  simdlife census --soups 100000
  simdlife census --soups 1e6 --seed 7 --rule HighLife --json)";

constexpr const char* tune_examples = R"(Examples:
  simdlife tune -o my-cpu.txt
  SIMDLIFE_TUNING=my-cpu.txt simdlife run board.json -g 1000)";

CLI::App* add_run(CLI::App& app, RunFlags& flags) {
  CLI::App& command = *app.add_subcommand("run", "Advance a board or pattern");
  add(command, flags.options());
  command.footer(run_examples);
  return &command;
}

CLI::App* add_soup(CLI::App& app, SoupArguments& soup) {
  CLI::App& command = *app.add_subcommand("soup", "Make a random board");
  add(command, {{"--size", "WxH", "The board's width and height",
                 [&](Text text) { soup.size = parse_size(text); }},
                {"--symmetry", "S", "Make a census's soup, such as D2_+1, in place of --size",
                 [&](Text text) { soup.symmetry = text; }},
                {"--density", "P", "The chance that a cell is alive (default 0.5)",
                 [&](Text text) { soup.density = parse_density(text); }},
                {"--seed", "N", "The same seed gives the same soup (default 0)",
                 [&](Text text) { soup.seed = parse_seed(text); }},
                {"--count", "N", "Make a batch of this many boards, as an npy",
                 [&](Text text) { soup.output.options.boards = parse_count(text); }}});
  add(command, output_options(soup.output));
  command.footer(soup_examples);
  return &command;
}

CLI::App* add_census(CLI::App& app, CensusArguments& census) {
  CLI::App& command = *app.add_subcommand("census", "Count the objects that 16x16 soups leave");
  add(command,
      {{"--soups", "N", "How many, such as 100000 or 1e6; Ctrl-C prints those so far",
        [&](Text text) { census.soups = parse_soups(text); }, true},
       {"--seed", "N", "The same seed gives the same soups (default 0)",
        [&](Text text) { census.seed = parse_seed(text); }},
       {"--rule", "R", "One under which soups settle, such as B36/S23 or tlife",
        [&](Text text) { census.options.rule = parse_plane_rule(text); }},
       {"--symmetry", "S", "Catagolue's name for that of the soups, such as D2_+1 (default C1)",
        [&](Text text) { census.search.symmetry = text; }},
       {"-g,--generations", "N", "Where a soup counts as unsettled (default 60000)",
        [&](Text text) { census.search.most_generations = parse_generations(text); }},
       {"--most-cells", "N", "The same for its population (default 20000)",
        [&](Text text) { census.search.most_cells = parse_most_cells(text); }},
       threads_option(census.options.threads),
       {"--backend", "B", "One that `simdlife info` lists as supported",
        [&](Text text) { census.options.backend = parse_backend(text); }},
       {"--json", "", "Print JSON in the tables' place", [&](Text) { census.json = true; }}});
  command.footer(census_examples);
  return &command;
}

CLI::App* add_bench(CLI::App& app, BenchArguments& bench) {
  CLI::App& command = *app.add_subcommand("bench", "Time each back end beside two plain loops");
  add(command, {{"--size", "WxH", "The soup's width and height (default 512x512)",
                 [&](Text text) { bench.size = parse_size(text, BenchArguments::longest_side); }},
                {"--rule", "R", "Any rule (default: Conway's)",
                 [&](Text text) { bench.rule = parse_plane_rule(text); }}});
  return &command;
}

CLI::App* add_tune(CLI::App& app, TuneArguments& tune) {
  CLI::App& command = *app.add_subcommand("tune", "Measure this CPU and write a tuning profile");
  add(command, {{"-o,--output", "FILE", "Write here (default " + tune.path + ")",
                 [&](Text text) { tune.path = parse_path(text); }},
                {"--seconds", "N", "About how long to measure (default 30)",
                 [&](Text text) { tune.seconds = parse_seconds(text); }}});
  command.footer(tune_examples);
  return &command;
}

}  // namespace

Arguments parse_arguments(int argc, const char* const* argv) {
  CLI::App app("Conway's Game of Life and its relatives, on SIMD.", "simdlife");
  app.require_subcommand(0, 1);
  RunFlags run;
  SoupArguments soup;
  CensusArguments census;
  BenchArguments bench;
  TuneArguments tune;
  const CLI::App* run_command = add_run(app, run);
  const CLI::App* soup_command = add_soup(app, soup);
  const CLI::App* census_command = add_census(app, census);
  const CLI::App* info_command =
      app.add_subcommand("info", "Show the CPU, the back ends and the tuning");
  const CLI::App* bench_command = add_bench(app, bench);
  const CLI::App* tune_command = add_tune(app, tune);
  app.footer(run_examples);

  if (auto message = parse(app, argc, argv)) return *message;
  if (run_command->parsed()) {
    return run.settled();
  }
  if (soup_command->parsed()) {
    if (soup.symmetry.empty() && soup.size.width == 0)
      throw std::invalid_argument("--size is required (see simdlife --help)");
    if (!soup.symmetry.empty() && soup_command->count("--size") + soup_command->count("--density") +
                                          soup_command->count("--count") !=
                                      0)
      throw std::invalid_argument("--symmetry cannot go with --size, --density or --count");
    return soup;
  }
  if (census_command->parsed()) {
    return census;
  }
  if (info_command->parsed()) {
    return InfoArguments{};
  }
  if (bench_command->parsed()) {
    return bench;
  }
  if (tune_command->parsed()) {
    return tune;
  }
  throw std::invalid_argument(
      "a command is needed: run, soup, census, info, bench or tune (see simdlife --help)");
}

}  // namespace simdlife::cli
