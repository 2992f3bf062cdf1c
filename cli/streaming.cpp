#include "streaming.hpp"

#include <chrono>
#include <stdexcept>

#include "formats.hpp"
#include "grids/grid_file.hpp"
#include "limits.hpp"
#include "output.hpp"
#include "output_file.hpp"
#include "progress_bar.hpp"
#include "runner.hpp"
#include "signals.hpp"

namespace simdlife::cli {
namespace {

using io::detail::GridFile;

void check_streaming(const RunArguments& run, const GridFile& input, io::Format format) {
  const auto refuse_if = [&](bool asked, const std::string& what) {
    if (asked) {
      throw std::invalid_argument(run.input + " exceeds --memory, so it runs from the disk, and " +
                                  what + " cannot go with that");
    }
  };
  const std::optional<io::Size>& size = run.read.size;
  refuse_if(run.infinite, "--edge infinite");
  refuse_if(run.until_repeat, "--until-repeat");
  refuse_if(run.watch, "--watch");
  refuse_if(run.reference, "--backend reference");
  refuse_if(size && (size->width != input.size().width || size->height != input.size().height),
            "another --size");
  refuse_if(run.writes_cells() && io::detail::codec_of(format).write_blocks == nullptr,
            "an output format other than pbm, npy, csv, json and rle");
}

double advance(GridFile& input, GridFile& result, const RunArguments& run, Options options) {
  ProgressBar bar("Running", run.generations);
  options.on_progress = [&](double fraction) {
    // Within a pass, the rows are at two generations.
    if (result.written_to_the_end()) note_generation(part_of(run.generations, fraction));
    bar.show(fraction);
    return true;
  };
  const auto start = std::chrono::steady_clock::now();
  try {
    evolve(input, result, run.generations, options);
  } catch (const RowStoreError& error) {
    std::rethrow_if_nested(
        error);  // The half-written file is thrown away, so only the cause counts.
    throw;
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

std::optional<Summary> stream_if_large(const RunArguments& run) {
  const std::size_t memory_limit = io::detail::memory_limit_or_default(run.read.memory_limit);
  const auto input = run.input == "-" ? nullptr : GridFile::open_if_larger(run.input, memory_limit);
  if (!input || run.read.format.value_or(input->format()) != input->format()) return std::nullopt;
  const io::Format format = output_format(run.output, input->format());
  check_streaming(run, *input, format);
  note_generation(0);

  // The passes run in the output's temporary file if they can, and otherwise in a scratch file.
  std::optional<io::detail::OutputFile> output;
  if (run.output.path != "-" && (format == io::Format::pbm || format == io::Format::npy) &&
      !io::detail::OutputFile::is_stream(run.output.path)) {
    output.emplace(run.output.path);
  }
  const Options options{.rule = run.read.rule.value_or(Rule()),
                        .edge = run.edge.value_or(Edge::dead),
                        .backend = run.backend,
                        .threads = run.threads,
                        .memory_limit = memory_limit};
  Summary summary{.generation = run.generations, .rule = options.rule};
  std::unique_ptr<GridFile> result;
  if (output || run.generations != 0) {
    result = output ? GridFile::create(output->descriptor(), run.output.path, format, input->size())
                    : GridFile::scratch(input->size());
    summary.seconds = advance(*input, *result, run, options);
  }
  note_generation(run.generations);

  const io::detail::Blocks cells = (result ? result : input)->blocks();
  if (run.stats) {
    const io::detail::Census census = io::detail::take_census(cells);
    summary.population = census.population;
    summary.bounding_box = census.box;
  }
  if (output) {
    output->commit();
  } else if (run.writes_cells()) {
    const io::Bounds bounds{{0, 0, cells.size.width, cells.size.height}, options.edge};
    const io::Pattern head{.bounds = bounds, .rule = options.rule, .generation = run.generations};
    write_output(run.output, [&](io::detail::Sink& sink) {
      io::detail::codec_of(format).write_blocks(head, cells, sink);
    });
  }
  return summary;
}

}  // namespace simdlife::cli
