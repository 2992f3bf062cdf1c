#include "options.hpp"

#include <stdexcept>

#include "output.hpp"
#include "system.hpp"
#include "values.hpp"

namespace simdlife::cli {

std::vector<Option> output_options(OutputArguments& output) {
  return {{"-o,--output", "FILE", "Write here, in the format of its extension",
           [&](Text text) { output.path = parse_path(text); }},
          {"--format", "F", "The output's format: " + io::writable_formats(),
           [&](Text text) { output.options.format = io::parse_format(text); }}};
}

Option threads_option(int& threads) {
  return {"--threads", "N", "The most threads to use (default, and 0: every core)",
          [&](Text text) { threads = parse_threads(text); }};
}

std::vector<Option> RunFlags::picture_options() {
  io::WriteOptions& picture = run.output.options;
  std::vector<Option> all{
      {"--scale", "N", "Pixels to a cell's side in a PNG or GIF, such as 4 or 1/8",
       [&](Text text) { picture.scale = parse_scale(text); }},
      {"--window", "X,Y,W,H", "The cells that a picture shows, such as -40,-30,80,60",
       [&](Text text) { picture.window = parse_window(text); }},
      {"--margin", "N", "Empty cells round a picture's action (default: to suit it)",
       [&](Text text) { picture.margin = parse_margin(text); }},
      {"--live-colour,--live-color", "RRGGBB",
       "Of the live cells in a picture that is read or written, such as ffcc00 or black",
       [&](Text text) { run.read.live_colour = picture.live_colour = io::parse_colour(text); }},
      {"--dead-colour,--dead-color", "RRGGBB", "Of its dead cells",
       [&](Text text) { picture.dead_colour = io::parse_colour(text); }},
      {"--fps,--frame-rate", "N", "Frames a second in a GIF, up to 50",
       [&](Text text) { picture.frame_rate = parse_frame_rate(text); }}};
  for (Option& option : all) {
    option.take = [this, plain = option](Text text) {
      plain.take(text);
      if (!picture_flag_.empty() && plain.names.starts_with("--live")) return;
      picture_flag_ = plain.names.substr(0, plain.names.find(','));
    };
  }
  return all;
}

std::vector<Option> RunFlags::options() {
  std::vector<Option> all{
      {"INPUT", "FILE", "The file to read, - for standard input, or a name such as acorn",
       [&](Text text) { run.input = parse_path(text); }, true},
      {"-g,--generations", "N", "How many, such as 1000, 1e12 or 2^40 (default 1; 0 converts)",
       [&](Text text) { generations_ = parse_generations(text); }},
      {"--rule", "R", "Such as B36/S23, B2-a/S12, 345/2/4, Bosco or Life:T80,60",
       [&](Text text) { rule_ = io::parse_rule(text); }},
      {"--edge", "E", "dead, wrap, alive, mirror, or two as in dead,wrap; infinite for the plane",
       [&](Text text) {
         run.read.edge = parse_edge(text);
         run.read.infinite = !run.read.edge;
       }},
      {"--size", "WxH", "Centre the input on a board of this size",
       [&](Text text) { run.read.size = parse_size(text); }},
      {"--add", "FILE@X,Y",
       "Add a file's or a name's cells before the run, moved so far; repeatable",
       [&](Text text) { run.additions.push_back(parse_addition(text)); }, false, true},
      {"--crop", "X,Y,W,H", "Keep only these cells after the run",
       [&](Text text) { run.crop = parse_window(text); }},
      {"--backend", "B", "One that `simdlife info` lists, such as avx2 or reference",
       [&](Text text) {
         run.how.reference = text == "reference";
         run.how.backend = run.how.reference ? Backend::scalar : parse_backend(text);
       }},
      {"--algorithm", "A",
       "automatic (the default); dense for a board; tiles or hashlife for the plane",
       [&](Text text) { run.how.algorithm = io::parse_algorithm(text); }},
      threads_option(run.how.threads),
      {"--memory", "BYTES", "Such as 512M (default: half of what the process may have)",
       [&](Text text) { run.read.memory_limit = parse_memory(text); }},
      {"--input-format", "F", "The input's format (default: told from its content)",
       [&](Text text) { run.read.format = io::parse_format(text); }},
      {"--stats", "", "Print a JSON summary in the board's place", [&](Text) { run.stats = true; }},
      {"--until-repeat", "", "Stop at the first repeat within -g generations (default 10000)",
       [&](Text) { run.until_repeat = true; }},
      {"--until-settled", "", "Stop where only ash is left, and list it (-g defaults to 100000)",
       [&](Text) { run.until_settled = true; }},
      {"--most-cells", "N", "Where --until-settled gives up (default: from 250000, to suit)",
       [&](Text text) { run.how.most_cells = parse_most_cells(text); }},
      {"--watch", "", "Animate in the terminal (-g then defaults to 1000)",
       [&](Text) { run.watch = true; }},
      {"--populations", "FILE", "Write each generation's population here, as CSV",
       [&](Text text) { run.populations = parse_path(text); }},
      {"--every", "N",
       "Generations from one frame to the next, in a GIF, an npy, --watch or --populations",
       [&](Text text) { run.how.every = parse_every(text); }}};
  const std::vector<Option> output = output_options(run.output);
  all.insert(all.begin() + 2, output.begin(), output.end());
  const std::vector<Option> picture = picture_options();
  all.insert(all.end(), picture.begin(), picture.end());
  return all;
}

std::int64_t RunFlags::default_generations() const {
  if (run.until_settled) return 100'000;  // past the famous methuselahs, and any soup of a census
  if (run.until_repeat) return 10'000;
  return run.watch ? 1000 : 1;
}

RunArguments RunFlags::settled() const {
  RunArguments result = run;
  result.generations = generations_.value_or(default_generations());
  if (run.how.most_cells != 0 && !run.until_settled) {
    throw std::invalid_argument("--most-cells needs --until-settled");
  }
  if (run.until_repeat && run.until_settled) {
    throw std::invalid_argument("--until-repeat cannot go with --until-settled");
  }
  const std::optional<io::Format> format = named_format(run.output);
  if (run.output.options.frame_rate != 0 && format != io::Format::gif) {
    throw std::invalid_argument("--fps needs a GIF: give -o FILE.gif");
  }
  const bool may_read_png =
      run.read.format
          ? run.read.format == io::Format::png
          : run.input == "-" || io::format_of_extension(os::path_of(run.input)) == io::Format::png;
  if (!picture_flag_.empty() && format != io::Format::png && format != io::Format::gif &&
      !(may_read_png && picture_flag_ == "--live-colour")) {
    throw std::invalid_argument(picture_flag_ +
                                " needs a picture: give -o FILE.png or -o FILE.gif");
  }
  // With --watch, --every paces the terminal, and an npy is the result alone.
  result.output.options.all_frames = run.how.every != 0 && format == io::Format::npy && !run.watch;
  if (run.how.every != 0 && format != io::Format::gif && format != io::Format::npy && !run.watch &&
      run.populations.empty()) {
    throw std::invalid_argument(
        "--every needs frames: give -o FILE.gif, -o FILE.npy, --watch or --populations");
  }
  if (run.crop && (result.output.options.all_frames || format == io::Format::gif)) {
    throw std::invalid_argument(
        "--crop is for the last generation, not for frames; a GIF takes --window");
  }
  if (run.populations == "-" && run.stats) {
    throw std::invalid_argument("--stats and --populations cannot share standard output");
  }
  if (run.read.infinite && run.read.size) {
    throw std::invalid_argument("--size cannot go with --edge infinite: the plane has no size");
  }
  if (rule_) rule_->apply_to(result.read);
  return result;
}

}  // namespace simdlife::cli
