#include "request.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "output.hpp"

namespace simdlife::cli {
namespace {

constexpr const char* mpi_help = R"(Advance a board that is spread over MPI ranks.
Usage: mpirun -n N simdlife-mpi INPUT.pbm [OPTIONS]

The input and output are binary PBM files that every rank can reach.

Options:
  -g,--generations N  How many generations (default 1)
  -o,--output FILE    Write here; it may be the input
  --stats             Print a JSON summary; -o is then optional
  --rule R            Such as B36/S23, HighLife or B3/S23:T80,60
  --edge E            dead (the default) or wrap
  --size WxH          Centre the input on a board of this size
  --backend B         One that `simdlife info` lists
  --threads N         The most threads for each rank (default 1; 0: every core)
  --memory BYTES      The most for a rank's band (default: half of what it may have)
  --format pbm        For an output with another extension
  --version
  -h,--help
)";

void check_applies(const RunArguments& run) {
  const auto refuse_if = [](bool given, const std::string& what) {
    if (given) throw std::invalid_argument(what + " does not work across ranks; use simdlife run");
  };
  refuse_if(run.until_repeat, "--until-repeat");
  refuse_if(run.watch, "--watch");
  refuse_if(run.infinite, "--edge infinite");
  refuse_if(run.reference, "--backend reference");
  refuse_if(run.input == "-", "standard input");
  refuse_if(run.read.format.value_or(io::Format::pbm) != io::Format::pbm, "input other than PBM");
  refuse_if(named_format(run.output).value_or(io::Format::pbm) != io::Format::pbm,
            "output other than PBM");
  if (run.output.path == "-" && !run.stats) {
    throw std::invalid_argument("ranks cannot share standard output: give -o FILE.pbm or --stats");
  }
}

}  // namespace

Request parse_request(int argc, const char* const* argv) {
  std::vector<const char*> words{"simdlife-mpi", "run"};
  words.insert(words.end(), argv + 1, argv + argc);
  const auto given = [&](std::string_view flag) {
    return std::ranges::any_of(
        words, [&](std::string_view word) { return word.substr(0, word.find('=')) == flag; });
  };
  if (given("--version")) return Message{std::string("simdlife-mpi ") + SIMDLIFE_VERSION + "\n"};

  Arguments arguments = parse_arguments(static_cast<int>(words.size()), words.data());
  auto* run = std::get_if<RunArguments>(&arguments);
  if (run == nullptr) return Message{mpi_help};
  check_applies(*run);
  if (!given("--threads")) run->threads = 1;  // there is usually a rank for each core
  return *run;
}

}  // namespace simdlife::cli
