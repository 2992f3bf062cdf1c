#include "request.hpp"

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "output.hpp"
#include "parser.hpp"

namespace simdlife::cli {
namespace {

// Where the help differs from that of `simdlife run`. An option with none is refused, or idle.
std::vector<Option> reworded(std::vector<Option> options) {
  const std::map<std::string, std::string> help{
      {"INPUT", "A binary PBM"},
      {"-o,--output", "Write a binary PBM here; it may be the input"},
      {"--format", "pbm, for an output with another extension"},
      {"--edge", "dead (the default), wrap, alive or mirror, or two as in dead,wrap"},
      {"--backend", "One that `simdlife info` lists"},
      {"--threads", "The most threads for each rank (default 1; 0: every core)"},
      {"--memory", "The most for a rank's band (default: half of what it may have)"},
      {"--stats", "Print a JSON summary; -o is then optional"},
      {"--add", ""},
      {"--crop", ""},
      {"--algorithm", ""},
      {"--input-format", ""},
      {"--until-repeat", ""},
      {"--until-settled", ""},
      {"--most-cells", ""},
      {"--watch", ""},
      {"--populations", ""},
      {"--scale", ""},
      {"--window", ""},
      {"--margin", ""},
      {"--live-colour,--live-color", ""},
      {"--dead-colour,--dead-color", ""},
      {"--fps,--frame-rate", ""},
      {"--every", ""}};
  for (Option& option : options) {
    if (const auto own = help.find(option.names); own != help.end()) option.help = own->second;
  }
  return options;
}

void check_applies(const RunArguments& run) {
  const auto refuse_if = [](bool given, const std::string& what) {
    if (given) throw std::invalid_argument(what + " does not work across ranks; use simdlife run");
  };
  refuse_if(run.until_repeat, "--until-repeat");
  refuse_if(run.until_settled, "--until-settled");
  refuse_if(!run.populations.empty(), "--populations");
  refuse_if(!run.additions.empty() || run.crop, "--add or --crop");
  refuse_if(run.watch, "--watch");
  refuse_if(run.read.infinite, "--edge infinite");
  refuse_if(run.read.strip.has_value(), "a strip");
  refuse_if(run.how.reference, "--backend reference");
  refuse_if(run.input == "-", "standard input");
  refuse_if(run.read.format.value_or(io::Format::pbm) != io::Format::pbm, "input other than PBM");
  refuse_if(named_format(run.output).value_or(io::Format::pbm) != io::Format::pbm,
            "output other than PBM");
  refuse_if(run.output.path.ends_with(".gz") || run.output.path.ends_with(".GZ"), "gzip");
  if (run.output.path == "-" && !run.stats) {
    throw std::invalid_argument("ranks cannot share standard output: give -o FILE.pbm or --stats");
  }
}

}  // namespace

Request parse_request(int argc, const char* const* argv) {
  CLI::App app("Advance a board that is spread over MPI ranks.", "simdlife-mpi");
  app.footer(
      "Start it as: mpirun -n N simdlife-mpi INPUT.pbm [OPTIONS]\n"
      "Every rank must be able to reach the input and the output.");
  RunFlags flags;
  flags.run.how.threads = 1;  // there is usually a rank for each core
  add(app, reworded(flags.options()));
  if (auto message = parse(app, argc, argv)) return *message;
  RunArguments run = flags.settled();
  check_applies(run);
  return run;
}

}  // namespace simdlife::cli
