#include "batch.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <string>

#include "output.hpp"
#include "progress_bar.hpp"
#include "signals.hpp"

namespace simdlife::cli {
namespace {

// evolve_batch reports no progress, so it runs in stretches, each long enough to repay its packing.
std::int64_t stretch(const io::Batch& batch, const RunArguments& run) {
  constexpr std::size_t updates = std::size_t{1} << 32;
  constexpr std::size_t least = 1024;
  const std::size_t cost = batch.cells.size() + 1024;
  return run.reference ? 1 : static_cast<std::int64_t>(std::max(updates / cost, least));
}

}  // namespace

void check_batch(const io::Batch& batch, const RunArguments& run) {
  const auto refuse_if = [](bool asked, const std::string& what) {
    if (asked) {
      throw std::invalid_argument(what + " cannot go with a batch of boards");
    }
  };
  const std::optional<io::Size>& size = run.read.size;
  refuse_if(run.infinite, "--edge infinite");
  refuse_if(run.until_repeat, "--until-repeat");
  refuse_if(run.watch, "--watch");
  refuse_if(size && (static_cast<std::size_t>(size->width) != batch.cols ||
                     static_cast<std::size_t>(size->height) != batch.rows),
            "another --size");
  refuse_if(run.writes_cells() && output_format(run.output, io::Format::npy) != io::Format::npy,
            "any output format but npy");
}

Summary advance_batch(io::Batch& batch, const RunArguments& run, const Options& options) {
  const BatchView boards = batch.view();
  ProgressBar bar("Running", run.generations);
  const auto start = std::chrono::steady_clock::now();
  for (std::int64_t done = 0; done < run.generations && !batch.cells.empty();) {
    const std::int64_t step = std::min(stretch(batch, run), run.generations - done);
    if (run.reference) {
      for (std::size_t board = 0; board < boards.count(); ++board) {
        reference::step(boards[board], options);
      }
    } else {
      evolve_batch(boards, step, options);
    }
    done += step;
    note_generation(done);
    bar.show(static_cast<double>(done) / static_cast<double>(run.generations));
  }
  Summary summary;
  summary.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  if (run.stats) {
    summary.population = population(ConstBoardView(batch.cells, 1, batch.cells.size()));
  }
  return summary;
}

}  // namespace simdlife::cli
