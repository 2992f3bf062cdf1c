#include "options.hpp"

#include <stdexcept>

#include "output.hpp"
#include "values.hpp"

namespace simdlife::cli {

std::vector<Option> output_options(OutputArguments& output) {
  return {{"-o,--output", "FILE", "Write here, in the format of its extension",
           [&](Text text) { output.path = parse_path(text); }},
          {"--format", "F", "The output's format: " + io::writable_formats(),
           [&](Text text) { output.options.format = io::parse_format(text); }}};
}

std::vector<Option> RunFlags::options() {
  std::vector<Option> all{
      {"INPUT", "FILE", "The file to read, or - for standard input",
       [&](Text text) { run.input = parse_path(text); }, true},
      {"-g,--generations", "N", "How many, such as 1000, 1e12 or 2^40 (default 1; 0 converts)",
       [&](Text text) { generations_ = parse_generations(text); }},
      {"--rule", "R", "Such as B36/S23, B2-a/S12, tlife or Life:T80,60",
       [&](Text text) {
         const io::RuleAndBounds parts = io::parse_rule(text);
         run.read.rule = parts.rule;
         suffix_ = parts.bounds;
       }},
      {"--edge", "E", "dead or wrap for a board, or infinite for the plane",
       [&](Text text) {
         run.read.edge = parse_edge(text);
         run.read.infinite = !run.read.edge;
       }},
      {"--size", "WxH", "Centre the input on a board of this size",
       [&](Text text) { run.read.size = parse_size(text); }},
      {"--backend", "B", "One that `simdlife info` lists, such as avx2 or reference",
       [&](Text text) {
         run.how.reference = text == "reference";
         run.how.backend = run.how.reference ? Backend::scalar : parse_backend(text);
       }},
      {"--algorithm", "A", "For the plane: automatic (the default), tiles or hashlife",
       [&](Text text) { run.how.algorithm = io::parse_algorithm(text); }},
      {"--threads", "N", "The most threads to use (default, and 0: every core)",
       [&](Text text) { run.how.threads = parse_threads(text); }},
      {"--memory", "BYTES", "Such as 512M (default: half of what the process may have)",
       [&](Text text) { run.read.memory_limit = parse_memory(text); }},
      {"--input-format", "F", "The input's format (default: told from its content)",
       [&](Text text) { run.read.format = io::parse_format(text); }},
      {"--stats", "", "Print a JSON summary in the board's place", [&](Text) { run.stats = true; }},
      {"--until-repeat", "", "Stop at the first repeat within -g generations (default 10000)",
       [&](Text) { run.until_repeat = true; }},
      {"--watch", "", "Animate in the terminal (-g then defaults to 1000)",
       [&](Text) { run.watch = true; }},
      {"--populations", "FILE", "Write each generation's population here, as CSV",
       [&](Text text) { run.populations = parse_path(text); }},
      {"--scale", "N", "Pixels to a cell's side in a PNG or GIF, such as 4 or 1/8",
       [&](Text text) { run.output.options.scale = parse_scale(text); }},
      {"--every", "N",
       "Generations from one frame to the next, in a GIF, an npy, --watch or --populations",
       [&](Text text) { run.how.every = parse_every(text); }}};
  const std::vector<Option> output = output_options(run.output);
  all.insert(all.begin() + 2, output.begin(), output.end());
  return all;
}

RunArguments RunFlags::settled() const {
  RunArguments result = run;
  result.generations = generations_.value_or(run.until_repeat ? 10'000 : run.watch ? 1000 : 1);
  const std::optional<io::Format> format = named_format(run.output);
  if (run.output.options.scale && format != io::Format::png && format != io::Format::gif) {
    throw std::invalid_argument("--scale needs a picture: give -o FILE.png or -o FILE.gif");
  }
  // With --watch, --every paces the terminal, and an npy is the result alone.
  result.output.options.all_frames = run.how.every != 0 && format == io::Format::npy && !run.watch;
  if (run.how.every != 0 && format != io::Format::gif && format != io::Format::npy && !run.watch &&
      run.populations.empty()) {
    throw std::invalid_argument(
        "--every needs frames: give -o FILE.gif, -o FILE.npy, --watch or --populations");
  }
  if (run.populations == "-" && run.stats) {
    throw std::invalid_argument("--stats and --populations cannot share standard output");
  }
  if (run.read.infinite && run.read.size) {
    throw std::invalid_argument("--size cannot go with --edge infinite: the plane has no size");
  }
  if (suffix_ && !run.read.infinite) {
    result.read.size = run.read.size.value_or(io::Size{suffix_->area.width, suffix_->area.height});
    result.read.edge = run.read.edge.value_or(suffix_->edge);
  }
  return result;
}

}  // namespace simdlife::cli
